package io.holdfast.derive.merge;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.SnapshotTimes.PlacedSnapshot;
import io.holdfast.derive.merge.Point.Role;
import io.holdfast.evidence.Observation.PhaseEntry;
import io.holdfast.evidence.Observation.PhaseHistory;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds each CSV's phases in its own history, and in events outside that history. */
final class CsvPhases {
  private final DerivationContext context;
  private final Map<Subject, List<PhaseHistory>> histories;
  private final CsvEvents events;

  CsvPhases(DerivationContext context) {
    this.context = context;
    this.histories =
        context
            .all(PhaseHistory.class)
            .filter(history -> !history.entries().isEmpty())
            .sorted(
                Comparator.comparing((PhaseHistory history) -> history.entries().get(0).at())
                    .thenComparing(CsvPhases::end)
                    .thenComparing(history -> history.entries().size()))
            .collect(Collectors.groupingBy(PhaseHistory::subject));
    this.events = new CsvEvents(context);
  }

  Set<Subject> subjects() {
    Set<Subject> all = new TreeSet<>(events.subjects());
    all.addAll(histories.keySet());
    return all;
  }

  /** In time order. */
  List<Point> points(Subject csv) {
    List<Point> points = new ArrayList<>();
    List<Span> recorded = new ArrayList<>();
    for (PhaseHistory history : joinedHistories(csv)) {
      addHistory(history, points);
      recorded.add(
          Span.closed(
              history.entries().get(0).at().minus(context.knowledge().sameChangeWithin()),
              end(history).plus(context.knowledge().eventsLagUpTo())));
      // OLM sends its event before the write, which can fail. So the object overrides it.
      for (PlacedSnapshot placed : context.snapshots().of(csv)) {
        Optional<Instant> since = placed.snapshot().valueOf(Names.PHASE).map(SignalValue::since);
        if (since.equals(Optional.of(end(history)))) {
          recorded.add(new Span(Ticks.of(end(history)), placed.earliest()));
        }
      }
    }
    Truth known = Truth.during(recorded);
    addEvents(
        EventOrder.of(events.of(csv)).stream()
            .filter(one -> known.at(Ticks.of(one.at())) < 0)
            .toList(),
        points);
    points.sort(Comparator.comparingLong(Point::at));
    return points;
  }

  private List<PhaseHistory> joinedHistories(Subject csv) {
    List<PhaseHistory> joined = new ArrayList<>();
    for (PhaseHistory history : histories.getOrDefault(csv, List.of())) {
      PhaseHistory last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last == null || history.entries().get(0).at().isAfter(end(last))) {
        joined.add(history);
      } else {
        List<PhaseEntry> later =
            history.entries().stream().filter(entry -> entry.at().isAfter(end(last))).toList();
        joined.set(joined.size() - 1, last.joined(history).orElseGet(() -> last.followedBy(later)));
      }
    }
    return joined;
  }

  private Instant created(PhaseHistory history) {
    Instant first = history.entries().get(0).at();
    return context.snapshots().of(history.subject()).stream()
        .flatMap(placed -> Stream.ofNullable(placed.snapshot().created()))
        .filter(time -> !time.isAfter(first))
        .max(Comparator.naturalOrder())
        .orElse(first);
  }

  private void addHistory(PhaseHistory history, List<Point> points) {
    List<PhaseEntry> entries = history.entries();
    long at = Ticks.of(entries.get(0).at());
    // A truncated history can start with a failure whose reason implies the previous phase.
    State first = entries.get(0).state();
    List<String> origins =
        first.value().equals(Names.FAILED) ? events.phasesBefore(first) : List.of();
    String previous = origins.size() == 1 ? origins.get(0) : null;
    if (history.whole()) {
      previous = Names.ABSENT;
      long created = Ticks.of(created(history));
      points.add(
          Point.of(created, State.of(previous), Role.RESTATED, Basis.INFERRED, history.source())
              .holding(at + 1));
    }
    for (int i = 0; i < entries.size(); i++) {
      PhaseEntry entry = entries.get(i);
      // The order of the entries overrides their times.
      at = Math.max(at, Ticks.of(entry.at()));
      long holds =
          i + 1 < entries.size()
              ? Math.max(Ticks.lastOf(entries.get(i + 1).at()), Ticks.lastOf(Ticks.instant(at)))
              : at;
      FileLocation source = new FileLocation(history.source().path(), entry.line());
      points.add(Point.edge(at, entry.state(), previous, holds, source));
      previous = entry.state().value();
    }
  }

  /** A phase holds until the next event, if that can follow it and no repeats lie between. */
  private void addEvents(List<EventOrder.Occurrence> occurrences, List<Point> points) {
    for (int i = 0; i < occurrences.size(); i++) {
      EventOrder.Occurrence one = occurrences.get(i);
      List<String> from = events.phasesBefore(one.change().state());
      boolean again = i > 0 && occurrences.get(i - 1).value().equals(one.value());
      long at = Ticks.of(one.at());
      long holds = at;
      boolean gap = false;
      if (i + 1 < occurrences.size()) {
        EventOrder.Occurrence next = occurrences.get(i + 1);
        Span between = new Span(at, Ticks.of(next.at()));
        boolean follows =
            events.phasesBefore(next.change().state()).contains(one.value())
                && !between.longerThan(context.knowledge().eventsLiveFor());
        boolean hides = next.last() && !one.last() && events.repeats(next.change()) > 2;
        gap = !follows && between.isEmpty() && !next.value().equals(one.value());
        holds = follows && !hides ? Ticks.lastOf(next.at()) : at;
      }
      String previous = from.size() == 1 && !again ? from.get(0) : null;
      points.add(Point.edge(at, one.change().state(), previous, holds, one.change().source()));
      if (gap) {
        // Steps are missing within this second. The next point may infer the tick before it, so two
        // are left unknown.
        Point lost = Point.of(at, State.of(""), Role.LOST, Basis.OBSERVED, one.change().source());
        points.addAll(List.of(lost, lost));
      }
    }
  }

  private static Instant end(PhaseHistory history) {
    return history.entries().get(history.entries().size() - 1).at();
  }
}
