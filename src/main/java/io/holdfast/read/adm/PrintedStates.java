package io.holdfast.read.adm;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.HealthKnowledge;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one output says of each object. Its times are ages, counted back from when it was printed.
 */
final class PrintedStates {
  private final EvidenceBuilder builder;
  private final Map<Subject, Map<String, SignalValue>> values = new LinkedHashMap<>();
  private final Map<Subject, Map<String, String>> details = new HashMap<>();
  private final Map<String, Fact> facts = new TreeMap<>();

  PrintedStates(EvidenceBuilder builder) {
    this.builder = builder;
  }

  /**
   * The time that lies a length such as 1h4m41s back; null for "-" and "now", which oc prints if it
   * has no time.
   */
  static @Nullable Instant ago(String length) {
    Duration parsed = length(length);
    return parsed == null ? null : TimePrecision.NOW.minus(parsed);
  }

  static @Nullable Duration length(String text) {
    return text.matches("(?=.)(\\d{1,5}h)?(\\d{1,4}m)?(\\d{1,4}(\\.\\d{1,9})?s)?")
        ? Duration.parse("PT" + text)
        : null;
  }

  void set(Subject subject, String signal, State state, @Nullable Instant since, int line) {
    values
        .computeIfAbsent(subject, any -> new LinkedHashMap<>())
        .put(signal, new SignalValue(signal, state, since, line));
  }

  void setIfUnknown(Subject subject, String signal, State state, int line) {
    if (get(subject, signal).isEmpty()) {
      set(subject, signal, state, null, line);
    }
  }

  Optional<SignalValue> get(Subject subject, String signal) {
    return Optional.ofNullable(values.getOrDefault(subject, Map.of()).get(signal));
  }

  List<Subject> subjects(Kind kind) {
    return values.keySet().stream().filter(subject -> subject.is(kind)).toList();
  }

  /** An empty text changes nothing. */
  void setDetail(Subject subject, String key, String text) {
    if (!text.isEmpty()) {
      details.computeIfAbsent(subject, any -> new TreeMap<>()).put(key, State.truncate(text));
    }
  }

  String detail(Subject subject, String key) {
    return details.getOrDefault(subject, Map.of()).getOrDefault(key, "");
  }

  void setFact(String key, String value, int line) {
    facts.put(key, new Fact(key, value, builder.source(line)));
  }

  /** Of several outputs in one paste, the last shows the last state. */
  void clear() {
    values.values().stream()
        .flatMap(bySignal -> bySignal.values().stream())
        .filter(value -> HealthKnowledge.builtIn().isBad(value.signal(), value.state().value()))
        .findFirst()
        .ifPresent(
            bad ->
                builder.warn(
                    Warning.Code.NO_TIME,
                    bad.line(),
                    "this output shows "
                        + bad.signal()
                        + "="
                        + bad.state().value()
                        + ", and only the later one was judged"));
    values.clear();
    details.clear();
    facts.clear();
  }

  /**
   * {@code restBelow} gives the time since which a table below a line shows ClusterVersion at rest.
   */
  void finish(IntFunction<Optional<Instant>> restBelow) {
    Optional<Instant> ended =
        get(Subject.CLUSTER_VERSION, Names.PROGRESSING)
            .filter(value -> value.state().value().equals(Names.TRUE))
            .flatMap(value -> restBelow.apply(value.line()))
            .map(rest -> rest.minusSeconds(1));
    values.forEach(
        (subject, bySignal) -> {
          List<SignalValue> readings = List.copyOf(bySignal.values());
          Map<String, String> all = new TreeMap<>(details.getOrDefault(subject, Map.of()));
          all.put(DetailKeys.PARTIAL, "true");
          all.put(DetailKeys.OPENSHIFT, "true");
          Snapshot snapshot =
              new Snapshot(
                  subject,
                  readings,
                  null,
                  TimePrecision.NOW,
                  null,
                  null,
                  all,
                  builder.source(readings.get(0).line()));
          builder
              .part(TimePrecision.RELATIVE)
              .add(
                  ended
                      .filter(any -> subject.is(Kind.CLUSTER_VERSION))
                      .map(
                          end ->
                              snapshot
                                  .retimed(
                                      time -> end.plus(Duration.between(TimePrecision.NOW, time)))
                                  .takenAt(end))
                      .orElse(snapshot));
        });
    facts.values().forEach(builder::add);
  }
}
