package io.holdfast.read.paste;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.Identity;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Observation.UpdateEntry;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.objects.ObjectReader;
import io.holdfast.read.syntax.GoString;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.recording.Facts;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the summaries of a cluster that the installer and {@code oc adm must-gather} print, and
 * rows of one condition that jq printed.
 */
final class InstallerSummaries {
  private static final String NAME = "(" + ResourceNames.NAME + ")";
  private static final Pattern INSTALLER =
      Pattern.compile(
          "Cluster operator "
              + NAME
              + " (\\w++) is (True|False|Unknown) with ((?:[^\\s:]|::)*+):? ?(.*+)");
  private static final Pattern GAVE_UP =
      Pattern.compile(
          "failed to initialize the cluster: Cluster operators? ([a-z0-9, -]+?) (?:is|are) (not"
              + " available|degraded)");
  private static final Pattern OPERATOR =
      Pattern.compile(
          "clusteroperator/"
              + NAME
              + " is (not available|degraded|progressing|not upgradeable)(?::| because|(?= \\()|$)"
              + " ?(.*+)");
  private static final Pattern VERSION =
      Pattern.compile(
          "ClusterVersion: (?:Stable at \"(?<stable>[^\"]++)\"|(?:Updating to|Installing)"
              + " \"(?<to>[^\"]++)\"(?: from \"(?<from>[^\"]++)\")?(?: for (?<age>[^:]++))?:?"
              + " ?(?<message>.*+))");
  private static final Pattern LENGTH =
      Pattern.compile("(?:About )?(\\d{1,4}|an?) (second|minute|hour|day|week|month|year)s?");
  private static final Pattern ID = Pattern.compile("ClusterID: ([0-9a-f-]{36})");
  private static final Pattern OTHER =
      Pattern.compile(
          "ClusterOperators:|ClientVersion:|All healthy and stable|^\\[must-gather[^\\]]*+\\]"
              + " (?:OUT|POD)");
  private static final Pattern JQ_ROW =
      Pattern.compile("\\s*+(?:(\\d\\S++) ++)?(True|False|Unknown) ++" + NAME + "\\s*+");
  private static final Map<String, String> CONDITION_BY_PHRASE =
      Map.of(
          "not available", "Available=False",
          "degraded", "Degraded=True",
          "progressing", "Progressing=True",
          "not upgradeable", "Upgradeable=False");
  private static final Map<String, Long> UNIT_SECONDS =
      Map.of(
          "second", 1L,
          "minute", 60L,
          "hour", 3600L,
          "day", 86_400L,
          "week", 604_800L,
          "month", 2_592_000L,
          "year", 31_536_000L);

  private final EvidenceBuilder builder;
  private final Map<Subject, Map<String, SignalValue>> states = new LinkedHashMap<>();
  private final List<Observation> versionFacts = new ArrayList<>();
  private int lastLine = -1;

  InstallerSummaries(EvidenceBuilder builder) {
    this.builder = builder;
  }

  boolean line(PasteLine line, OcCommand command) {
    String text = line.text();
    int number = line.number();
    Matcher found = INSTALLER.matcher(text);
    if (text.contains("Cluster operator ") && found.find()) {
      GoString quoted = text.contains("msg=\"") ? GoString.at('"' + found.group(5), 0) : null;
      State state =
          new State(
              found.group(3), found.group(4), quoted == null ? found.group(5) : quoted.text());
      add(Subject.operator(found.group(1)), new SignalValue(found.group(2), state, null, number));
    } else if (text.contains("failed to initialize") && found.usePattern(GAVE_UP).find()) {
      Stream.of(found.group(1).split("[, ]++", -1))
          .filter(name -> !name.isEmpty())
          .forEach(name -> addPhrase(name, found.group(2), "", number));
    } else if (text.contains("clusteroperator/") && found.usePattern(OPERATOR).find()) {
      addPhrase(found.group(1), found.group(2), found.group(3), number);
    } else if (text.contains("ClusterVersion: ") && found.usePattern(VERSION).find()) {
      version(found, number);
    } else if (text.contains("ClusterID: ") && found.usePattern(ID).find()) {
      builder.add(new Identity(Identity.CLUSTER, found.group(1), builder.source(number)));
    } else if (!command.condition().isEmpty()
        && command.kind().filter(kind -> !kind.info().secret()).isPresent()
        && found.usePattern(JQ_ROW).matches()) {
      Instant since = found.group(1) == null ? null : Timestamps.tryParse(found.group(1));
      SignalValue value =
          new SignalValue(command.condition(), State.of(found.group(2)), since, number);
      Subject subject =
          ObjectReader.subject(command.kind().get(), command.namespace(), found.group(3));
      Snapshot row = snapshot(subject, List.of(value), since);
      builder.add(
          subject.kind().info().ownReader()
              ? row
              : row.withDetail(DetailKeys.FRAGMENT, "only one of its conditions is shown"));
    } else {
      return OTHER.matcher(text).find();
    }
    return true;
  }

  /** Returns whether the line continues the message of the previous line. */
  boolean continues(PasteLine line) {
    if (line.number() == lastLine + 1
        && line.text().matches("\\s*+\\w+(Available|Degraded|Progressing|Upgradeable): .*+")) {
      lastLine++;
    }
    return lastLine == line.number();
  }

  private void addPhrase(String operator, String phrase, String message, int line) {
    String[] condition = requireNonNull(CONDITION_BY_PHRASE.get(phrase)).split("=", 2);
    Subject subject = Subject.operator(operator);
    if (!message.isEmpty() || !states.getOrDefault(subject, Map.of()).containsKey(condition[0])) {
      State state = new State(condition[1], null, message.isEmpty() ? null : message);
      add(subject, new SignalValue(condition[0], state, null, line));
    }
  }

  private void add(Subject subject, SignalValue value) {
    states.computeIfAbsent(subject, s -> new LinkedHashMap<>()).put(value.signal(), value);
    lastLine = value.line();
  }

  /** must-gather prints its summary twice, and the later one counts. */
  private void version(Matcher found, int line) {
    if (states.containsKey(Subject.CLUSTER_VERSION)) {
      states.clear();
      versionFacts.clear();
    }
    FileLocation source = builder.source(line);
    boolean stable = found.group("stable") != null;
    Matcher length = LENGTH.matcher(Objects.toString(found.group("age"), ""));
    Instant since =
        !length.matches()
            ? null
            : TimePrecision.NOW.minusSeconds(
                (length.group(1).startsWith("a") ? 1 : Long.parseLong(length.group(1)))
                    * requireNonNull(UNIT_SECONDS.get(length.group(2))));
    since = since != null && Ticks.fits(since) ? since : null;
    State state = new State(stable ? Names.FALSE : Names.TRUE, null, found.group("message"));
    add(Subject.CLUSTER_VERSION, new SignalValue(Names.PROGRESSING, state, since, line));
    versionFacts.add(new Fact(Facts.TO_VERSION, found.group(stable ? "stable" : "to"), source));
    if (found.group("from") != null) {
      versionFacts.add(new Fact(Facts.FROM_VERSION, found.group("from"), source));
    } else if (found.group().contains("Installing \"")) {
      Instant started = Objects.requireNonNullElse(since, TimePrecision.NOW);
      versionFacts.add(new UpdateEntry(found.group("to"), false, started, null, source));
    }
  }

  void finish() {
    states.forEach(
        (subject, values) ->
            addRelative(snapshot(subject, List.copyOf(values.values()), TimePrecision.NOW)));
    versionFacts.forEach(this::addRelative);
  }

  private void addRelative(Observation observation) {
    builder.part(TimePrecision.RELATIVE).add(observation);
  }

  private Snapshot snapshot(Subject subject, List<SignalValue> values, @Nullable Instant newest) {
    Map<String, String> details = Map.of(DetailKeys.PARTIAL, "true");
    FileLocation source = builder.source(values.get(0).line());
    return new Snapshot(subject, values, null, newest, null, null, details, source);
  }
}
