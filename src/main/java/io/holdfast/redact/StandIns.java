package io.holdfast.redact;

import static java.util.Objects.requireNonNull;

import io.holdfast.knowledge.RedactionKnowledge.Sensitive;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * The texts that are to be replaced, and the stand-in of each. A stand-in is a number and not a
 * digest, since the digest of an address can be reversed by trying all addresses.
 */
final class StandIns {
  private static final Pattern STAND_IN =
      Pattern.compile(
          "((master-|worker-)?node|cluster|address|id|token)-\\d++|host-\\d++\\.example|user-\\d++@mail\\.example|mail\\.example|00000000-0000-0000-0000-\\d{12}");

  private static final int SHORTEST_LITERAL = 8;

  private final Map<String, Sensitive> types = new HashMap<>();
  private final Map<String, String> standIns = new HashMap<>();

  /** For a node's short name, or its name without dots, its full name. */
  private final Map<String, String> aliases = new HashMap<>();

  /** Numbered in sorted order, so that the order of the inputs does not matter. */
  private final SortedSet<String> unnumbered = new TreeSet<>();

  /**
   * The texts that are replaced even inside a word, longest first, and the text that each stands
   * for.
   */
  private final SortedMap<String, String> literals =
      new TreeMap<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  private final Map<String, Integer> lastNumbers = new HashMap<>();

  /** A text that has the form of a stand-in stays, so redacting twice changes nothing. */
  void add(String text, Sensitive type) {
    if (types.putIfAbsent(text, type) == null) {
      if (hasForm(text)) {
        keep(text);
      } else {
        unnumbered.add(text);
        if (type == Sensitive.TOKEN && !StringUtils.isAlpha(text)) {
          addLiteral(text, text);
        }
      }
    }
  }

  static boolean hasForm(String text) {
    return STAND_IN.matcher(text).matches();
  }

  /** A shorter text could be a part of anything, and is left. */
  void addLiteral(String literal, String text) {
    if (literal.length() >= SHORTEST_LITERAL) {
      literals.putIfAbsent(literal, text);
    }
  }

  String withLiterals(String text) {
    String rest = text;
    for (Map.Entry<String, String> literal : literals.entrySet()) {
      if (rest.contains(literal.getKey())) {
        rest = rest.replace(literal.getKey(), of(literal.getValue()));
      }
    }
    return rest;
  }

  void keep(String text) {
    standIns.putIfAbsent(text, text);
  }

  /** Gives another form of a node's name the stand-in of its full name. */
  void addAlias(String alias, String name) {
    if (!standIns.containsKey(alias)) {
      types.put(alias, Sensitive.NODE);
      unnumbered.remove(alias);
      aliases.merge(alias, name, ObjectUtils::min);
    }
  }

  boolean has(String text) {
    return types.containsKey(text) || standIns.containsKey(text);
  }

  boolean isNode(String text) {
    return types.get(text) == Sensitive.NODE;
  }

  boolean isKept(String text) {
    return text.equals(standIns.get(text));
  }

  /** Whether it is replaced wherever it stands. A secret that is a plain word is not. */
  boolean isName(String text) {
    return has(text) && (types.get(text) != Sensitive.TOKEN || !StringUtils.isAlpha(text));
  }

  Map<String, Sensitive> types() {
    return Collections.unmodifiableMap(types);
  }

  String of(String text) {
    unnumbered.forEach(one -> standIns.put(one, next(one)));
    unnumbered.clear();
    return requireNonNull(standIns.get(aliases.getOrDefault(text, text)));
  }

  private String next(String text) {
    String template =
        switch (requireNonNull(types.get(text))) {
          case NODE ->
              text.contains("master")
                  ? "master-node-%d"
                  : text.contains("worker") ? "worker-node-%d" : "node-%d";
          case CLUSTER -> "cluster-%d";
          case HOST -> "host-%d.example";
          case ADDRESS -> "address-%d";
          case UUID -> "00000000-0000-0000-0000-%012d";
          case ID -> "id-%d";
          case EMAIL -> "user-%d@mail.example";
          case TOKEN -> "token-%d";
        };
    String standIn;
    do {
      standIn = String.format(Locale.ROOT, template, lastNumbers.merge(template, 1, Integer::sum));
    } while (has(standIn));
    return standIn;
  }
}
