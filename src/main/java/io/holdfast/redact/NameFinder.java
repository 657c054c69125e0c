package io.holdfast.redact;

import io.holdfast.evidence.Observation;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.knowledge.RedactionKnowledge;
import io.holdfast.knowledge.RedactionKnowledge.Form;
import io.holdfast.knowledge.RedactionKnowledge.Sensitive;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds the names of nodes, clusters and hosts, and adds them to the stand-ins. */
final class NameFinder {
  /** A run of the characters that names consist of. */
  static final Pattern WORD = Pattern.compile("[A-Za-z0-9](?:[A-Za-z0-9.-]*[A-Za-z0-9])?");

  /** The longest name that DNS and Kubernetes allow. */
  static final int LONGEST_NAME = 253;

  private static final int SHORTEST_NAME = 3;
  private static final Pattern EXTENSIONS =
      Pattern.compile(
          "(\\.(ya?ml|json|txt|log|md|csv|html|xml|tar|tgz|gz|xz|zst|zip|crt|key|pem))++$");

  /** A version such as 4.18.0-0.ci.test, or a name in source code such as time.Local. */
  private static final Pattern NO_HOST =
      Pattern.compile("v?\\d++\\.\\d++\\.\\d++-.*+|\\w++\\.[A-Z][a-z]++");

  private static final Pattern NODE_AND_PORT = Pattern.compile("([a-z][a-z0-9.-]*+)(?::\\d++)?");
  private static final Pattern RANDOM_SUFFIX = Pattern.compile("-[a-z0-9]{5}$");

  private final RedactionKnowledge knowledge = RedactionKnowledge.builtIn();
  private final Set<String> topLevelDomains = new HashSet<>(knowledge.topLevelDomains());
  private final Set<String> commonWords = new HashSet<>(knowledge.commonWords());
  private final StandIns standIns;

  NameFinder(StandIns standIns) {
    this.standIns = standIns;
    for (String operator : OpenShiftKnowledge.builtIn().operators().keySet()) {
      commonWords.add(operator);
      commonWords.addAll(List.of(operator.split("-", -1)));
    }
  }

  /** Adds the names that a part of a report or of the evidence holds in fields of their own. */
  void findInFields(Object part) {
    if (part instanceof Subject subject && subject.is(Kind.NODE)) {
      add(subject.name(), Sensitive.NODE);
    } else if (part instanceof Observation.NodeStep step) {
      add(step.node(), Sensitive.NODE);
    } else if (part instanceof Observation.PodStep step) {
      add(step.node(), Sensitive.NODE);
    } else if (part instanceof Observation.Occurrence occurrence) {
      knowledge.nodeLabels().stream()
          .map(label -> NODE_AND_PORT.matcher(occurrence.labels().getOrDefault(label, "")))
          .filter(Matcher::matches)
          .forEach(value -> add(value.group(1), Sensitive.NODE));
    } else if (part instanceof Observation.Identity identity) {
      switch (identity.of()) {
        case Observation.Identity.CLUSTER ->
            standIns.add(identity.id().toLowerCase(Locale.ROOT), Sensitive.UUID);
        case Observation.Identity.INFRASTRUCTURE_NAME -> addInfrastructure(identity.id());
        default -> {}
      }
    }
  }

  /** Adds the names that the words around them give away. */
  void findByContext(String text) {
    for (Form form : knowledge.names()) {
      form.pattern()
          .matcher(text)
          .results()
          .flatMap(found -> Stream.of(found.group(1).split(", ?", -1)))
          .forEach(name -> add(withoutExtensions(name), form.as()));
    }
  }

  /** Adds the words that have the form of a node's name or of a host's. */
  void findByForm(String text) {
    Matcher words = WORD.matcher(text);
    while (words.find()) {
      String word = words.group();
      if (word.length() <= LONGEST_NAME
          && !StringUtils.isAlpha(word)
          && !NO_HOST.matcher(word).matches()) {
        findInWord(withoutExtensions(word));
      }
    }
  }

  private void findInWord(String word) {
    String name = after(knowledge.podPrefix(), word.toLowerCase(Locale.ROOT));
    if (standIns.has(name) || endsInNode(name)) {
      return;
    }
    if (knowledge.nodeName().matcher(name).matches()) {
      add(name, Sensitive.NODE);
      return;
    }
    // A folder's name may go on after a host's: api.prod.example.com-2026, must-gather.local.123.
    for (int end = word.length();
        end > 0;
        end = Math.max(word.lastIndexOf('-', end - 1), word.lastIndexOf('.', end - 1))) {
      String host = word.substring(0, end).toLowerCase(Locale.ROOT);
      boolean goesOnAsName =
          end + 1 < word.length()
              && Character.isLetter(word.charAt(end + 1))
              && (word.charAt(end) == '.' || !host.matches(".*\\.(com|net|org)"));
      if (!goesOnAsName && topLevelDomains.contains(StringUtils.substringAfterLast(host, "."))) {
        add(host, Sensitive.HOST);
        return;
      }
    }
  }

  /** Whether it is a name such as a static pod's, which ends in a known node's. */
  private boolean endsInNode(String name) {
    for (int at = name.indexOf('-'); at >= 0; at = name.indexOf('-', at + 1)) {
      if (standIns.isNode(name.substring(at + 1)) && name.lastIndexOf('.', at) < 0) {
        return true;
      }
    }
    return false;
  }

  void add(String text, Sensitive type) {
    String name = text.toLowerCase(Locale.ROOT);
    if (standIns.has(name) || !isDistinct(name)) {
      return;
    }
    if (knowledge.publicNames().matcher(name).matches()) {
      standIns.keep(name);
    } else if (type == Sensitive.HOST) {
      addHost(name);
    } else {
      standIns.add(name, type);
      if (type == Sensitive.NODE) {
        addPartsOfNode(name);
      }
    }
  }

  private boolean isDistinct(String name) {
    return name.length() >= SHORTEST_NAME
        && !commonWords.contains(name)
        && !StringUtils.isNumeric(name);
  }

  private void addHost(String name) {
    String domain = after(knowledge.servicePrefix(), name);
    boolean ofCluster = !domain.equals(name) && domain.contains(".");
    standIns.add(ofCluster ? domain : name, Sensitive.HOST);
    String clusterDomain = ofCluster ? domain : StringUtils.substringAfter(name, ".apps.");
    if (StringUtils.countMatches(clusterDomain, '.') > 1) {
      add(StringUtils.substringBefore(clusterDomain, "."), Sensitive.CLUSTER);
    }
    addDomainOf(ofCluster ? domain : "");
  }

  private void addPartsOfNode(String name) {
    String shortName = StringUtils.substringBefore(name, ".");
    for (String alias : List.of(shortName, name.replace(".", ""))) {
      if (!alias.equals(name) && isDistinct(alias)) {
        standIns.addAlias(alias, name);
      }
    }
    if (name.contains(".") || name.contains("-")) {
      // etcd has each node's name in the names of environment variables.
      standIns.addLiteral(name.replaceAll("[.-]", "_"), name);
    }
    Matcher machine = knowledge.nodeName().matcher(name);
    if (machine.matches() && machine.group(1) != null) {
      addInfrastructure(machine.group(1));
    }
    addDomainOf(name);
  }

  /** A private network may have a top-level domain of its own. */
  private void addDomainOf(String name) {
    String last = StringUtils.substringAfterLast(name, ".");
    if (StringUtils.isAlpha(last) && isDistinct(last)) {
      topLevelDomains.add(last);
    }
  }

  /** The installer makes this name from the cluster's name and five random characters. */
  private void addInfrastructure(String name) {
    add(name, Sensitive.CLUSTER);
    add(RANDOM_SUFFIX.matcher(name).replaceFirst(""), Sensitive.CLUSTER);
  }

  private static String withoutExtensions(String name) {
    return EXTENSIONS.matcher(name).replaceFirst("");
  }

  private static String after(Pattern prefix, String name) {
    Matcher found = prefix.matcher(name);
    return found.lookingAt() ? name.substring(found.end()) : name;
  }
}
