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
 * The lines in which the installer and {@code oc adm must-gather} sum a cluster up, and rows that
 * jq made of one condition.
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
  private static final Pattern OF_JQ =
      Pattern.compile("\\s*+(?:(\\d\\S++) ++)?(True|False|Unknown) ++" + NAME + "\\s*+");
  private static final Map<String, String> MEANS =
      Map.of(
          "not available",
          "Available=False",
          "degraded",
          "Degraded=True",
          "progressing",
          "Progressing=True",
          "not upgradeable",
          "Upgradeable=False");
  private static final Map<String, Long> SECONDS =
      Map.of(
          "second",
          1L,
          "minute",
          60L,
          "hour",
          3600L,
          "day",
          86_400L,
          "week",
          604_800L,
          "month",
          2_592_000L,
          "year",
          31_536_000L);

  private final EvidenceBuilder findings;
  private final Map<Subject, Map<String, SignalValue>> states = new LinkedHashMap<>();
  private final List<Observation> ofVersion = new ArrayList<>();
  private int lastLine = -1;

  InstallerSummaries(EvidenceBuilder findings) {
    this.findings = findings;
  }

  boolean line(PasteLine line, OcCommand command) {
    String text = line.text();
    int number = line.number();
    Matcher found = INSTALLER.matcher(text);
    if (text.contains("Cluster operator ") && found.find()) {
      GoString quoted = text.contains("msg=\"") ? GoString.at('"' + found.group(5), 0) : null;
      add(
          Subject.operator(found.group(1)),
          new SignalValue(
              found.group(2),
              new State(
                  found.group(3), found.group(4), quoted == null ? found.group(5) : quoted.text()),
              null,
              number));
    } else if (text.contains("failed to initialize") && found.usePattern(GAVE_UP).find()) {
      Stream.of(found.group(1).split("[, ]++", -1))
          .filter(name -> !name.isEmpty())
          .forEach(name -> meant(name, found.group(2), "", number));
    } else if (text.contains("clusteroperator/") && found.usePattern(OPERATOR).find()) {
      meant(found.group(1), found.group(2), found.group(3), number);
    } else if (text.contains("ClusterVersion: ") && found.usePattern(VERSION).find()) {
      version(found, number);
    } else if (text.contains("ClusterID: ") && found.usePattern(ID).find()) {
      findings.add(new Identity(Identity.CLUSTER, found.group(1), findings.source(number)));
    } else if (!command.condition().isEmpty()
        && command.kind().isPresent()
        && found.usePattern(OF_JQ).matches()) {
      Instant since = found.group(1) == null ? null : Timestamps.tryParse(found.group(1));
      findings.add(
          snapshot(
              Subject.of(command.kind().get(), found.group(3)),
              List.of(
                  new SignalValue(command.condition(), State.of(found.group(2)), since, number)),
              since));
    } else {
      return OTHER.matcher(text).find();
    }
    return true;
  }

  /** Returns whether the line is more of the message in the line before. */
  boolean goesOn(PasteLine line) {
    lastLine =
        line.number() == lastLine + 1
                && line.text().matches("\\s*+\\w+(Available|Degraded|Progressing|Upgradeable): .*+")
            ? line.number()
            : lastLine;
    return lastLine == line.number();
  }

  private void meant(String operator, String words, String message, int line) {
    String[] state = requireNonNull(MEANS.get(words)).split("=", 2);
    Map<String, SignalValue> known = states.getOrDefault(Subject.operator(operator), Map.of());
    if (!message.isEmpty() || !known.containsKey(state[0])) {
      add(
          Subject.operator(operator),
          new SignalValue(
              state[0], new State(state[1], null, message.isEmpty() ? null : message), null, line));
    }
  }

  private void add(Subject subject, SignalValue reading) {
    states.computeIfAbsent(subject, s -> new LinkedHashMap<>()).put(reading.signal(), reading);
    lastLine = reading.line();
  }

  /** must-gather prints its summary twice, and the later one counts. */
  private void version(Matcher found, int line) {
    if (states.containsKey(Subject.CLUSTER_VERSION)) {
      states.clear();
      ofVersion.clear();
    }
    FileLocation source = findings.source(line);
    boolean stable = found.group("stable") != null;
    Matcher length = LENGTH.matcher(Objects.toString(found.group("age"), ""));
    Instant since =
        !length.matches()
            ? null
            : TimePrecision.NOW.minusSeconds(
                (length.group(1).startsWith("a") ? 1 : Long.parseLong(length.group(1)))
                    * requireNonNull(SECONDS.get(length.group(2))));
    since = since != null && Ticks.fits(since) ? since : null;
    add(
        Subject.CLUSTER_VERSION,
        new SignalValue(
            Names.PROGRESSING,
            new State(stable ? Names.FALSE : Names.TRUE, null, found.group("message")),
            since,
            line));
    ofVersion.add(new Fact(Facts.TO_VERSION, found.group(stable ? "stable" : "to"), source));
    if (found.group("from") != null) {
      ofVersion.add(new Fact(Facts.FROM_VERSION, found.group("from"), source));
    } else if (found.group().contains("Installing \"")) {
      ofVersion.add(
          new UpdateEntry(
              found.group("to"),
              false,
              Objects.requireNonNullElse(since, TimePrecision.NOW),
              null,
              source));
    }
  }

  void finish() {
    states.forEach(
        (subject, readings) ->
            findings
                .part(TimePrecision.RELATIVE)
                .add(snapshot(subject, List.copyOf(readings.values()), TimePrecision.NOW)));
    ofVersion.forEach(one -> findings.part(TimePrecision.RELATIVE).add(one));
  }

  private Snapshot snapshot(Subject subject, List<SignalValue> readings, @Nullable Instant newest) {
    return new Snapshot(
        subject,
        readings,
        null,
        newest,
        null,
        null,
        Map.of(DetailKeys.PARTIAL, "true"),
        findings.source(readings.get(0).line()));
  }
}
