package io.holdfast.redact;

import io.holdfast.evidence.Observation;
import io.holdfast.knowledge.RedactionKnowledge;
import io.holdfast.knowledge.RedactionKnowledge.Form;
import io.holdfast.knowledge.RedactionKnowledge.Sensitive;
import io.holdfast.timeline.State;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Replaces names, addresses and secrets. One redactor gives a text the same stand-in everywhere.
 */
public final class Redactor {
  /** A line break or the like that a message quotes. A name may follow it with no space. */
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\[nrt]|\\\\u00\\p{XDigit}{2}|%[23]\\p{XDigit}");

  /** The word on either side of the dots with which a message was shortened. */
  private static final Pattern CUT_WORD =
      Pattern.compile(
          "(?<![\\w.:@~-])(\\w[\\w.:@~-]{0,252}?)(?= ?(?:\\.\\.\\.|…))|(?<=\\.\\.\\. ?|…"
              + " ?)(\\w[\\w.:@~-]*+)");

  private static final Pattern PART_OF_NAME = Pattern.compile("[.:@~-]|[a-z]\\d");

  private final StandIns standIns = new StandIns();
  private final NameFinder names = new NameFinder(standIns);
  private final Set<String> searched = new HashSet<>();

  /**
   * Searches evidence or a report. What one part shows to be a name is then replaced in every
   * other, and the stand-ins do not depend on which parts are printed.
   */
  public synchronized void learn(Object evidence) {
    SortedSet<String> texts = new TreeSet<>();
    new RecordMapper(
            text -> {
              if (searched.add(text)) {
                texts.add(text);
              }
              return text;
            },
            part -> {
              names.findInFields(part);
              // A label's name may show that its value is a secret.
              if (part instanceof Observation.Occurrence alert) {
                alert.labels().forEach((key, value) -> texts.add(key + "=" + value));
              }
            })
        .copy(evidence);
    List<String> pieces =
        texts.stream()
            .map(
                text ->
                    withValues(
                        text,
                        (value, type) -> {
                          standIns.add(value, type);
                          return " ";
                        }))
            .flatMap(ESCAPE::splitAsStream)
            .toList();
    pieces.forEach(names::findByContext);
    pieces.forEach(names::findByForm);
  }

  /** Takes over the names and the secrets from the redactor of one run of many. */
  public synchronized void learnNamesOf(Redactor run) {
    run.standIns
        .types()
        .forEach(
            (name, type) -> {
              if (type == Sensitive.NODE || type == Sensitive.CLUSTER || type == Sensitive.HOST) {
                names.add(name, type);
              } else if (type == Sensitive.TOKEN) {
                standIns.add(name, type);
              }
            });
  }

  /** Returns a redacted copy of a text, or of a tree of records and collections. */
  public <T> T redact(T report) {
    return redact(report, Map.of());
  }

  /** The same, with given replacements for some whole texts. */
  public synchronized <T> T redact(T report, Map<String, String> given) {
    learn(report);
    Map<String, String> redacted = new HashMap<>(given);
    return new RecordMapper(text -> redacted.computeIfAbsent(text, this::text), part -> {})
        .copy(report);
  }

  private String text(String text) {
    String rest =
        withValues(
            text,
            (value, type) -> {
              standIns.add(value, type);
              return standIns.of(value);
            });
    rest =
        betweenEscapes(
            standIns.withLiterals(rest),
            piece -> replace(NameFinder.WORD, piece, word -> withNames(word.group())));
    if (rest.contains("...") || rest.contains("…")) {
      rest = replace(CUT_WORD, rest, word -> mayBePartOfName(word.group()) ? "" : word.group());
    }
    // A message of the greatest length was cut, perhaps in the middle of a name.
    return State.truncate(text + " ").length() == text.length()
        ? rest.substring(0, rest.lastIndexOf(' ') + 1)
        : rest;
  }

  private boolean mayBePartOfName(String word) {
    return !standIns.has(word)
        && !StandIns.hasForm(word)
        && (PART_OF_NAME.matcher(word).find()
            || (word.length() > 3
                && standIns.types().keySet().stream()
                    .anyMatch(name -> name.startsWith(word) || name.endsWith(word))));
  }

  /** Replaces what is found by its form. Secrets go first, since they may contain anything. */
  private static String withValues(String text, BiFunction<String, Sensitive, String> standIn) {
    String rest = text;
    for (Form form : RedactionKnowledge.builtIn().values()) {
      boolean secret = form.as() == Sensitive.TOKEN;
      UnaryOperator<String> replacing =
          piece ->
              replace(
                  form.pattern(),
                  piece,
                  found ->
                      piece.substring(found.start(), found.start(1))
                          + standIn.apply(
                              secret ? found.group(1) : found.group(1).toLowerCase(Locale.ROOT),
                              form.as())
                          + piece.substring(found.end(1), found.end()));
      rest = secret ? replacing.apply(rest) : betweenEscapes(rest, replacing);
    }
    return rest;
  }

  /** Replaces the longest known name at each dot or hyphen of a word. */
  private String withNames(String word) {
    // A name that is a plain word is matched in lower case only: a node "ready" is not the
    // condition.
    String lower = StringUtils.isAlpha(word) ? word : word.toLowerCase(Locale.ROOT);
    StringBuilder result = new StringBuilder();
    int start = 0;
    while (start < word.length()) {
      int end = endOfName(lower, start);
      if (end > start) {
        result.append(
            standIns.isKept(lower.substring(start, end))
                ? word.substring(start, end)
                : standIns.of(lower.substring(start, end)));
      } else {
        while (!isBoundary(word, end)) {
          end++;
        }
        result.append(word, start, end);
      }
      start = end + 1;
      result.append(word, end, Math.min(start, word.length()));
    }
    return result.toString();
  }

  /**
   * The end of the longest known name that begins at {@code start}, which it returns if there is
   * none.
   */
  private int endOfName(String word, int start) {
    int end = Math.min(word.length(), start + NameFinder.LONGEST_NAME);
    while (end > start && !(isBoundary(word, end) && standIns.isName(word.substring(start, end)))) {
      end--;
    }
    return end;
  }

  private static boolean isBoundary(String word, int at) {
    return at == word.length() || word.charAt(at) == '.' || word.charAt(at) == '-';
  }

  private static String betweenEscapes(String text, UnaryOperator<String> change) {
    StringBuilder result = new StringBuilder();
    int start = 0;
    for (Matcher escape = ESCAPE.matcher(text); escape.find(); start = escape.end()) {
      result.append(change.apply(text.substring(start, escape.start()))).append(escape.group());
    }
    return result.append(change.apply(text.substring(start))).toString();
  }

  private static String replace(
      Pattern pattern, String text, Function<MatchResult, String> replacement) {
    return pattern
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(replacement.apply(found)));
  }
}
