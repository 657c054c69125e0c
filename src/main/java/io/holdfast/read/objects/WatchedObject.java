package io.holdfast.read.objects;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Lifecycle;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One object, for as long as a watch followed it without a break. */
final class WatchedObject {
  private final EvidenceBuilder findings;
  private final Snapshot first;
  private final Instant start;
  private final Map<String, List<Step>> signals = new TreeMap<>();
  private Snapshot last;
  private boolean deleted;
  private boolean closed;

  /** {@code previous} is null if the value stays, and only its reason or message is new. */
  private record Step(State state, @Nullable String previous, Instant at, int line) {}

  /** {@code reborn} says that an earlier object of this name was deleted. */
  WatchedObject(EvidenceBuilder findings, Snapshot first, Instant at, boolean reborn) {
    this.findings = findings;
    this.first = first;
    this.last = first;
    this.start = at;
    if (reborn) {
      findings.add(new Lifecycle(first.subject(), true, at, first.source()));
    }
    first
        .readings()
        .forEach(
            r ->
                signals.put(
                    r.signal(), new ArrayList<>(List.of(new Step(r.state(), null, at, r.line())))));
  }

  static String value(Snapshot snapshot, String signal) {
    return snapshot.valueOf(signal).map(reading -> reading.state().value()).orElse(Names.ABSENT);
  }

  boolean isDeleted() {
    return deleted;
  }

  /** Without wrappers, a watch shows a deletion only as the object's last version. */
  boolean wasTerminating() {
    return !first.equals(last) && last.details().containsKey(DetailKeys.TERMINATING);
  }

  Instant newest() {
    return Objects.requireNonNullElse(last.newest(), start);
  }

  /** The object's next version, which was seen no earlier than {@code clock}. */
  void next(Snapshot now, Instant clock) {
    now.readings()
        .forEach(
            reading ->
                signals.computeIfAbsent(
                    reading.signal(),
                    name ->
                        new ArrayList<>(
                            List.of(
                                new Step(
                                    State.of(Names.ABSENT), null, start, first.source().line())))));
    signals.forEach(
        (signal, steps) -> {
          SignalValue reading =
              now.valueOf(signal)
                  .orElse(
                      new SignalValue(signal, State.of(Names.ABSENT), null, now.source().line()));
          State before = steps.get(steps.size() - 1).state();
          if (!before.value().equals(reading.state().value())) {
            steps.add(
                new Step(
                    reading.state(),
                    before.value(),
                    timeOf(reading, steps, clock),
                    reading.line()));
          } else if (isNews(before, reading.state())) {
            steps.add(new Step(reading.state(), null, clock, reading.line()));
          }
        });
    last = now;
  }

  /** Operators reword their messages all the time. ClusterVersion's says whom it waits on. */
  private boolean isNews(State before, State now) {
    return first.subject().equals(Subject.CLUSTER_VERSION)
        ? !before.equals(now)
        : !Objects.equals(before.reason(), now.reason());
  }

  /** A watch can lag by minutes, so the transition time is better, if the operator has moved it. */
  private Instant timeOf(SignalValue reading, List<Step> steps, Instant clock) {
    Instant since = reading.since();
    Instant before = last.valueOf(reading.signal()).map(SignalValue::since).orElse(null);
    Instant changed =
        steps.stream()
            .filter(step -> step.previous() != null)
            .map(Step::at)
            .reduce((a, b) -> b)
            .orElse(null);
    boolean stale =
        since == null
            || (before != null && since.isBefore(before))
            || (since.equals(before) && since.isBefore(start));
    return requireNonNull(Timestamps.later(changed, stale ? clock : since));
  }

  void delete(Instant at) {
    if (!deleted) {
      findings.add(new Lifecycle(first.subject(), false, at, last.source()));
    }
    deleted = true;
    close(at, true);
  }

  /** Adds all that was seen. {@code superseded} says that the last version is not the capture's. */
  void close(Instant end, boolean superseded) {
    if (closed) {
      return;
    }
    closed = true;
    Instant earliest = start;
    for (Map.Entry<String, List<Step>> signal : signals.entrySet()) {
      Deque<Change> changes = new ArrayDeque<>();
      List<Step> steps = signal.getValue();
      Instant until = requireNonNull(Timestamps.later(end, steps.get(steps.size() - 1).at()));
      for (int i = steps.size() - 1; i >= 0; i--) {
        Step step = steps.get(i);
        Instant at = step.at().isAfter(until) ? until : step.at();
        changes.addFirst(
            new Change(
                first.subject(),
                signal.getKey(),
                step.state(),
                step.previous(),
                at,
                until,
                Via.STREAM,
                findings.source(step.line())));
        until = at;
      }
      // A CSV's own history has the steps that the watch passed over, and says when.
      changes.stream()
          .filter(change -> !change.signal().equals(Names.PHASE))
          .forEach(findings::add);
      earliest = until.isBefore(earliest) ? until : earliest;
    }
    if (superseded || !first.equals(last)) {
      findings.add(first.takenAt(earliest));
    }
    if (!superseded) {
      findings.add(last);
    } else if (last.valueOf(Names.PHASE).isPresent()) {
      // No change says for how long a CSV kept its last phase, so a snapshot does.
      findings.add(last.takenAt(end));
    }
  }
}
