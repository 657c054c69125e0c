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
  private final EvidenceBuilder builder;
  private final Snapshot first;
  private final Instant start;
  private final Map<String, List<Step>> signals = new TreeMap<>();
  private Snapshot last;
  private boolean deleted;
  private boolean closed;

  /** {@code previous} is null if the value stays, and only its reason or message is new. */
  private record Step(State state, @Nullable String previous, Instant at, int line) {}

  /** {@code recreated} is whether an earlier object of this name was deleted. */
  WatchedObject(EvidenceBuilder builder, Snapshot first, Instant at, boolean recreated) {
    this.builder = builder;
    this.first = first;
    this.last = first;
    this.start = at;
    if (recreated) {
      builder.add(new Lifecycle(first.subject(), true, at, first.source()));
    }
    for (SignalValue value : first.readings()) {
      signals.put(value.signal(), startingWith(value.state(), value.line()));
    }
  }

  private List<Step> startingWith(State state, int line) {
    return new ArrayList<>(List.of(new Step(state, null, start, line)));
  }

  static String value(Snapshot snapshot, String signal) {
    return snapshot.valueOf(signal).map(value -> value.state().value()).orElse(Names.ABSENT);
  }

  boolean isDeleted() {
    return deleted;
  }

  /** Without watch events, the only sign of a deletion is a last version that is terminating. */
  boolean wasTerminating() {
    return !first.equals(last) && last.details().containsKey(DetailKeys.TERMINATING);
  }

  Instant newest() {
    return Objects.requireNonNullElse(last.newest(), start);
  }

  /** Adds the object's next version, which was seen no earlier than {@code clock}. */
  void next(Snapshot now, Instant clock) {
    State absent = State.of(Names.ABSENT);
    for (SignalValue value : now.readings()) {
      signals.computeIfAbsent(value.signal(), name -> startingWith(absent, first.source().line()));
    }
    signals.forEach(
        (signal, steps) -> {
          SignalValue value =
              now.valueOf(signal)
                  .orElse(new SignalValue(signal, absent, null, now.source().line()));
          State before = steps.get(steps.size() - 1).state();
          if (!before.value().equals(value.state().value())) {
            Instant at = timeOf(value, steps, clock);
            steps.add(new Step(value.state(), before.value(), at, value.line()));
          } else if (isWorthRecording(before, value.state())) {
            steps.add(new Step(value.state(), null, clock, value.line()));
          }
        });
    last = now;
  }

  /** Operators reword their messages all the time, so for most kinds only a new reason counts. */
  private boolean isWorthRecording(State before, State now) {
    return ObjectReader.readerOf(first.subject().kind()).tracksMessages()
        ? !before.equals(now)
        : !Objects.equals(before.reason(), now.reason());
  }

  /** A watch can lag by minutes, so the transition time is better, if the operator has moved it. */
  private Instant timeOf(SignalValue value, List<Step> steps, Instant clock) {
    Instant since = value.since();
    Instant before = last.valueOf(value.signal()).map(SignalValue::since).orElse(null);
    Instant changed = null;
    for (Step step : steps) {
      changed = step.previous() != null ? step.at() : changed;
    }
    boolean stale =
        since == null
            || (before != null && since.isBefore(before))
            || (since.equals(before) && since.isBefore(start));
    return requireNonNull(Timestamps.later(changed, stale ? clock : since));
  }

  void delete(Instant at) {
    if (!deleted) {
      builder.add(new Lifecycle(first.subject(), false, at, last.source()));
    }
    deleted = true;
    close(at, true);
  }

  /** Adds the observations. {@code superseded} is whether the last version is no longer current. */
  void close(Instant end, boolean superseded) {
    if (closed) {
      return;
    }
    closed = true;
    boolean phaseOnly = first.subject().kind().info().phaseOnly();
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
                builder.source(step.line())));
        until = at;
      }
      // A CSV's own history has the times of its phases, and those that the watch skipped.
      if (!signal.getKey().equals(Names.PHASE) || !phaseOnly) {
        changes.forEach(builder::add);
      }
      earliest = until.isBefore(earliest) ? until : earliest;
    }
    if (superseded || !first.equals(last)) {
      builder.add(first.takenAt(earliest));
    }
    if (!superseded) {
      builder.add(last);
    } else if (phaseOnly && last.valueOf(Names.PHASE).isPresent()) {
      // Phases are not added as changes, so a snapshot records how long the last one lasted.
      builder.add(last.takenAt(end));
    }
  }
}
