package io.holdfast.derive.merge;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.SnapshotTimes.PlacedSnapshot;
import io.holdfast.derive.merge.Point.Role;
import io.holdfast.evidence.Observation.Lifecycle;
import io.holdfast.recording.History;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds when each subject existed, and the windows that follow from that. */
final class Lifetimes {
  private final DerivationContext context;
  private final Map<Subject, List<Lifecycle>> lifecycles;

  Lifetimes(DerivationContext context) {
    this.context = context;
    this.lifecycles =
        context
            .all(Lifecycle.class)
            .sorted(Comparator.comparing(Lifecycle::at))
            .collect(Collectors.groupingBy(Lifecycle::subject));
  }

  Set<Subject> subjects() {
    return lifecycles.keySet();
  }

  /** Returns a point for each creation of the subject, at which every condition is absent. */
  List<Point> creations(Subject subject) {
    List<Point> points = new ArrayList<>();
    long previous = Ticks.BEGINNING;
    for (Lifecycle event : lifecycles.getOrDefault(subject, List.of())) {
      if (event.created()) {
        long at = Ticks.of(event.at());
        // Two files' records of one creation must not put a condition's first value between them.
        if (points.isEmpty() || at - previous > context.tolerance()) {
          points.add(
              Point.of(at, State.of(Names.ABSENT), Role.RESTATED, Basis.INFERRED, event.source()));
        }
        previous = at;
      }
    }
    return points;
  }

  Truth alive(Subject subject, long firstRecord) {
    List<Lifecycle> events = lifecycles.getOrDefault(subject, List.of());
    long created =
        context.snapshots().of(subject).stream()
            .flatMap(placed -> Stream.ofNullable(placed.snapshot().created()))
            .mapToLong(Ticks::of)
            .min()
            .orElse(Ticks.BEGINNING);
    // A record from well before the creation belongs to an earlier object of the same name.
    long first =
        firstRecord < created - context.tolerance()
            ? Ticks.BEGINNING
            : Math.min(created, firstRecord);
    List<Span> lives = new ArrayList<>();
    long born = first;
    if (!events.isEmpty() && events.get(0).created()) {
      born = Ticks.FOREVER;
    } else if (!events.isEmpty() && first >= Ticks.of(events.get(0).at())) {
      born = Ticks.BEGINNING;
    }
    for (Lifecycle event : events) {
      if (event.created()) {
        born = Math.min(born, Ticks.of(event.at()));
      } else {
        lives.add(new Span(born, Ticks.lastOf(event.at())));
        born = Ticks.FOREVER;
      }
    }
    lives.add(new Span(born, Ticks.FOREVER));
    return Truth.during(lives);
  }

  /** The window "capture". It is unknown without a snapshot or a complete watch. */
  Truth capture(Subject subject) {
    Optional<PlacedSnapshot> current = context.snapshots().current(subject);
    if (current.isPresent()) {
      return Truth.during(Span.tick(current.get().read()));
    }
    return context
        .runs()
        .last()
        .filter(run -> run.watchesAll() && subject.isMonitored())
        .map(run -> Truth.during(Span.tick(run.span().to() - 1)))
        .orElseGet(() -> Truth.during(Span.tick(context.end() - 1)).atMost(Truth.UNKNOWN));
  }

  /** The window "new": from a creation until Available=True, up to a time limit. */
  Truth newness(History history) {
    List<Long> births =
        history.exists().spans(Truth.SURE).stream()
            .map(Span::from)
            .filter(at -> at > Ticks.BEGINNING)
            .toList();
    long grace = Ticks.of(context.knowledge().newFor());
    Truth young = Truth.during(births.stream().map(at -> new Span(at, at + grace)).toList());
    Truth born = Truth.during(births.stream().map(Span::tick).toList());
    return born.latchedUntil(history.signal(Names.AVAILABLE).is(Names.TRUE)).and(young);
  }
}
