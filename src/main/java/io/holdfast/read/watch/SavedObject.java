package io.holdfast.read.watch;

import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Lifecycle;
import io.holdfast.evidence.Observation.PhaseEntry;
import io.holdfast.evidence.Observation.PhaseHistory;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.Interner;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Turns the versions of one object into changes. Each is dated by when it was seen, and not by a
 * transition time, which an operator may omit or leave unchanged. A stretch is a time in which the
 * object was followed without a gap.
 */
final class SavedObject {
  private static final State ABSENT = State.of(Names.ABSENT);

  private final EvidenceBuilder builder;
  private final SavedClusterState cluster;
  private final Interner interner;
  private final List<Stretch> stretches = new ArrayList<>();

  /** The state of each signal in the present stretch. Earlier states have been added as changes. */
  private final Map<String, Held> held = new TreeMap<>();

  private final List<PhaseEntry> phases = new ArrayList<>();
  private boolean phasesAreWhole;

  /** The latest version; null outside a stretch. */
  private @Nullable Snapshot last;

  private @Nullable Subject subject;
  private @Nullable Instant created;
  private Instant start = Instant.MIN;
  private Instant latest = Instant.MIN;
  private boolean deleted;
  private boolean wasThereAtStart;

  /**
   * A state, and when it was first seen.
   *
   * @param previous the value before; null if the value is not new, or was there at the stretch's
   *     start
   * @param valueSince when the value began, if that is known
   */
  private record Held(
      State state, @Nullable String previous, Instant at, @Nullable Instant valueSince, int line) {}

  private record Stretch(Instant from, Instant to, List<String> signals, FileLocation source) {}

  SavedObject(EvidenceBuilder builder, SavedClusterState cluster, Interner interner) {
    this.builder = builder;
    this.cluster = cluster;
    this.interner = interner;
  }

  /** Whether it was there at the start, was deleted, and did not come back. */
  boolean isGoneSinceStart() {
    return wasThereAtStart && deleted;
  }

  boolean isFollowed() {
    return last != null;
  }

  /**
   * Transition times count only {@code atStart}: after a gap they would claim to know what happened
   * in it.
   */
  void beginListed(Snapshot first, @Nullable PhaseHistory history, Instant at, boolean atStart) {
    begin(first, at, atStart);
    wasThereAtStart |= atStart;
    created =
        Timestamps.earlier(
            created, first.created() == null ? null : Timestamps.earlier(first.created(), start));
    if (history != null
        && atStart
        && history.entries().stream().noneMatch(entry -> entry.at().isAfter(start))) {
      phases.addAll(history.entries());
      phasesAreWhole = history.whole();
    }
    addPhase(first);
  }

  void beginCreated(Snapshot first, Instant at) {
    begin(first, at, false);
    created = Timestamps.earlier(created, start);
    phasesAreWhole = true;
    addPhase(first);
  }

  private void begin(Snapshot first, Instant at, boolean withTransitionTimes) {
    start = advance(at);
    subject = first.subject();
    last = first;
    if (deleted) {
      builder.add(new Lifecycle(subject, true, start, first.source()));
    }
    deleted = false;
    for (SignalValue value : first.readings()) {
      held.put(
          value.signal(),
          new Held(
              shared(value.state()),
              null,
              start,
              withTransitionTimes ? value.since() : null,
              value.line()));
    }
  }

  /**
   * Adds the next version, and returns whether a value has changed.
   *
   * @param notBefore if present, the change was made at an unknown time from then until {@code
   *     seen}
   */
  boolean next(Snapshot now, @Nullable Instant notBefore, Instant seen) {
    Instant at = advance(seen);
    int line = now.source().line();
    now.readings()
        .forEach(
            value -> held.putIfAbsent(value.signal(), new Held(ABSENT, null, start, null, line)));
    boolean changed = false;
    for (Map.Entry<String, Held> signal : held.entrySet()) {
      Held before = signal.getValue();
      State state = now.valueOf(signal.getKey()).map(SignalValue::state).orElse(ABSENT);
      if (!state.equals(before.state())) {
        boolean edge = !state.value().equals(before.state().value());
        addChange(signal.getKey(), before, edge && notBefore != null ? notBefore : at);
        signal.setValue(
            new Held(
                shared(state),
                edge ? before.state().value() : null,
                at,
                edge ? at : before.valueSince(),
                line));
        changed |= edge;
      }
    }
    last = now;
    addPhase(now);
    return changed;
  }

  void delete(Instant seen, FileLocation source) {
    Instant at = advance(seen);
    interrupt(at);
    if (subject != null && !deleted) {
      builder.add(new Lifecycle(subject, false, at, source));
    }
    deleted = true;
  }

  /** Ends the stretch. Nothing is known of the object after this time. */
  void interrupt(Instant at) {
    endStretch(at, false);
  }

  void finish(Instant end) {
    endStretch(end, true);
    if (subject == null || subject.kind().info().phaseOnly()) {
      return;
    }
    // Whole objects were seen, so a signal that no version of a stretch has was absent throughout
    // it.
    Set<String> all =
        new TreeSet<>(
            OpenShiftKnowledge.builtIn()
                .normal()
                .getOrDefault(subject.kind().apiName(), Map.of())
                .keySet());
    all.add(Names.ANY_OTHER_CONDITION);
    stretches.forEach(stretch -> all.addAll(stretch.signals()));
    for (Stretch stretch : stretches) {
      for (String signal : all) {
        if (!stretch.signals().contains(signal)) {
          builder.add(
              new Change(
                  subject,
                  signal,
                  ABSENT,
                  null,
                  stretch.from(),
                  stretch.to(),
                  Via.STREAM,
                  stretch.source()));
        }
      }
    }
  }

  private void endStretch(Instant at, boolean current) {
    Snapshot version = last;
    if (version == null) {
      return;
    }
    Instant end = advance(at);
    held.forEach((signal, state) -> addChange(signal, state, end));
    List<SignalValue> readings =
        version.readings().stream()
            .map(
                value ->
                    new SignalValue(
                        value.signal(),
                        shared(value.state()),
                        seenSince(value.signal()),
                        value.line()))
            .toList();
    builder.add(
        new Snapshot(
            version.subject(),
            readings,
            created,
            end,
            current ? null : end,
            version.revision(),
            version.details(),
            version.source()));
    if (!phases.isEmpty()) {
      builder.add(
          new PhaseHistory(
              version.subject(), List.copyOf(phases), phasesAreWhole, version.source()));
    }
    stretches.add(new Stretch(start, end, List.copyOf(held.keySet()), version.source()));
    held.clear();
    phases.clear();
    phasesAreWhole = false;
    last = null;
  }

  /** When the watch saw the signal take its value; null if it had it at the stretch's start. */
  private @Nullable Instant seenSince(String signal) {
    if (isPhaseOfCsv(signal)) {
      return phases.isEmpty() ? null : phases.get(phases.size() - 1).at();
    }
    Instant since = Objects.requireNonNull(held.get(signal)).valueSince();
    return since != null
            && since.isAfter(start)
            && !since.isAfter(latest)
            && Objects.requireNonNull(held.get(signal)).at().isAfter(start)
        ? since
        : null;
  }

  private void addChange(String signal, Held state, Instant until) {
    if (isPhaseOfCsv(signal)) {
      return;
    }
    Instant from = state.at();
    if (state.previous() == null && from.equals(start) && state.valueSince() != null) {
      from =
          Objects.requireNonNull(
              Timestamps.earlier(
                  from, Timestamps.later(state.valueSince(), cluster.lastUpdateEnded())));
    }
    builder.add(
        new Change(
            Objects.requireNonNull(subject),
            signal,
            state.state(),
            state.previous(),
            from,
            Timestamps.later(state.at(), until),
            Via.STREAM,
            builder.source(state.line())));
  }

  /** A CSV's phases are recorded as its history, and not as changes. */
  private boolean isPhaseOfCsv(String signal) {
    return signal.equals(Names.PHASE) && Objects.requireNonNull(subject).kind().info().phaseOnly();
  }

  private void addPhase(Snapshot version) {
    SignalValue phase =
        isPhaseOfCsv(Names.PHASE) ? version.valueOf(Names.PHASE).orElse(null) : null;
    State before = phases.isEmpty() ? ABSENT : phases.get(phases.size() - 1).state();
    if (phase != null
        && !(before.value().equals(phase.state().value())
            && before.reasonOrEmpty().equals(phase.state().reasonOrEmpty()))) {
      phases.add(new PhaseEntry(shared(phase.state()), latest, phase.line()));
    }
  }

  /** The order of the lines overrides their times. */
  private Instant advance(Instant at) {
    latest = at.isAfter(latest) ? at : latest;
    return latest;
  }

  private State shared(State state) {
    return interner.intern(state, State.class);
  }
}
