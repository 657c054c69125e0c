package io.holdfast.read.paste;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.knowledge.EvidenceKnowledge;
import io.holdfast.knowledge.HealthKnowledge;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row of a table of any kind. It can earn a pass only if it shows its object healthy and at
 * rest.
 */
record ObjectRow(
    Subject subject, CellSignals signals, @Nullable Age age, Map<String, String> known, int line)
    implements PrintedRow {
  static ObjectRow of(
      Subject subject, Map<String, String> cells, EvidenceKnowledge knowledge, int line) {
    CellSignals signals = CellSignals.ofRow(subject.kind(), cells);
    Map<String, String> details = new TreeMap<>(Map.of(DetailKeys.PARTIAL, "true"));
    signals
        .firstUnsettled()
        .ifPresent(
            signal ->
                details.put(
                    DetailKeys.FRAGMENT,
                    "its row shows "
                        + signal
                        + "="
                        + signals.value(signal)
                        + ", and not why or for how long"));
    if (Stream.of(subject.namespace(), subject.kind().info().group())
        .anyMatch(knowledge.openShiftNames().asPredicate())) {
      details.put(DetailKeys.OPENSHIFT, "true");
    }
    if (subject.is(Kind.NODE) && !cells.getOrDefault("ROLES", "").matches("|<none>")) {
      details.put(DetailKeys.ROLES, cells.getOrDefault("ROLES", ""));
    }
    return new ObjectRow(subject, signals, Age.of(cells.getOrDefault("AGE", "")), details, line);
  }

  @Override
  public boolean continues(PrintedRow earlier) {
    return age != null && earlier instanceof ObjectRow other && age.follows(other.age);
  }

  @Override
  public Duration since(PrintedRow earlier) {
    return age != null && earlier instanceof ObjectRow other && other.age != null
        ? age.since(other.age)
        : Duration.ZERO;
  }

  @Override
  public List<SignalValue> values(Instant at) {
    Instant created =
        age != null && Ticks.fits(at.minus(age.length())) ? at.minus(age.length()) : null;
    List<SignalValue> values = new ArrayList<>();
    signals
        .states()
        .forEach(
            (signal, state) ->
                values.add(
                    new SignalValue(
                        signal,
                        withYouth(signal, state),
                        signals.holdsSinceCreation(signal) ? created : null,
                        line)));
    return values;
  }

  /**
   * A new object that is not ready yet has not failed. Its row lacks the conditions that would say
   * so.
   */
  private State withYouth(String signal, State state) {
    HealthKnowledge knowledge = HealthKnowledge.builtIn();
    boolean young = age != null && age.length().compareTo(knowledge.unreadyForAtMost()) < 0;
    return young
            && state.value().equals(Names.FALSE)
            && knowledge.isBad(signal, Names.FALSE)
            && state.reasonOrEmpty().isEmpty()
            && !knowledge.isFailedState(state.messageOrEmpty())
        ? new State(Names.FALSE, "Starting", state.message())
        : state;
  }

  @Override
  public Map<String, String> details() {
    return new TreeMap<>(known);
  }
}
