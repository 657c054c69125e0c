package io.holdfast.derive.merge;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.merge.Point.Role;
import io.holdfast.evidence.Observation.Channel;
import io.holdfast.evidence.Observation.LoggedCondition;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Merges the changes that operators reported in logs and events into a signal's points. */
final class ReportedChanges {
  private final DerivationContext context;
  private final long tolerance;
  private final long lag;
  private final Map<Subject, Map<String, List<ReportedChange>>> bySubject = new TreeMap<>();
  private final Map<List<Object>, List<LoggedCondition>> loggedConditions;

  /** A signal's points. {@code aggregated} is true where an aggregated event hides changes. */
  record Series(List<Point> points, Truth aggregated) {}

  ReportedChanges(DerivationContext context) {
    this.context = context;
    this.tolerance = context.tolerance();
    this.lag = context.eventLag();
    context.all(ReportedChange.class).forEach(c -> listFor(c.subject(), c.signal()).add(c));
    this.loggedConditions =
        context
            .all(LoggedCondition.class)
            .sorted(Comparator.comparing(LoggedCondition::at))
            .collect(
                Collectors.groupingBy(
                    condition -> List.of(condition.subject(), condition.signal())));
    loggedConditions.values().forEach(same -> listFor(same.get(0).subject(), same.get(0).signal()));
  }

  Set<Subject> subjects() {
    return bySubject.keySet();
  }

  Set<String> signals(Subject subject) {
    return bySubject.getOrDefault(subject, Map.of()).keySet();
  }

  /** In time order. */
  List<LoggedCondition> loggedConditions(Subject subject, String signal) {
    return loggedConditions.getOrDefault(List.of(subject, signal), List.of());
  }

  /** Returns the points that a watch saw, and the reported changes that it did not see. */
  Series addTo(List<Point> watched, Subject subject, String signal) {
    List<ReportedChange> all =
        bySubject.getOrDefault(subject, Map.of()).getOrDefault(signal, List.of());
    Map<String, List<Point>> logs = new TreeMap<>();
    for (ReportedChange line : from(Channel.LOG, all)) {
      logs.computeIfAbsent(line.source().path(), path -> new ArrayList<>())
          .add(point(line, line.first()));
    }
    List<Point> reported = List.of();
    for (List<Point> log : logs.values()) {
      log.sort(Comparator.comparingLong(Point::at));
      reported = PointMerger.merge(reported, withoutRepeats(log, tolerance), tolerance);
    }
    List<ReportedChange> events = EventOrder.distinct(from(Channel.EVENT, all));
    for (boolean counted : List.of(true, false)) {
      List<ReportedChange> part =
          events.stream().filter(event -> (event.count() > 0) == counted).toList();
      List<Point> track =
          EventOrder.of(part).stream().map(one -> point(one.change(), one.at())).toList();
      reported = PointMerger.merge(reported, withoutRepeats(track, tolerance), tolerance);
    }
    Truth aggregated = aggregated(events, reported);
    reported = PointMerger.merge(reported, implied(all), lag);
    if (signal.equals(Names.VERSION)) {
      reported = withoutRepeats(reported, Ticks.FOREVER);
    }
    List<Point> unmatched =
        reported.stream().filter(point -> !isKnown(point, watched, subject, signal)).toList();
    return new Series(PointMerger.merge(watched, unmatched, tolerance), aggregated);
  }

  private List<ReportedChange> listFor(Subject subject, String signal) {
    return bySubject
        .computeIfAbsent(subject, s -> new TreeMap<>())
        .computeIfAbsent(signal, s -> new ArrayList<>());
  }

  private static List<ReportedChange> from(Channel channel, List<ReportedChange> all) {
    return all.stream().filter(change -> change.channel() == channel).toList();
  }

  private static List<Point> withoutRepeats(List<Point> points, long tolerance) {
    List<Point> track = new ArrayList<>();
    for (Point point : points) {
      if (!PointMerger.repeats(track, point, tolerance)) {
        track.add(point);
      }
    }
    return track;
  }

  /** Implied events come before the write, and again each time that the write fails. */
  private List<Point> implied(List<ReportedChange> all) {
    List<Point> track = new ArrayList<>();
    List<Point> points =
        from(Channel.IMPLIED, all).stream()
            .map(e -> point(e, e.state().value().equals(Names.TRUE) ? e.first() : e.last()))
            .sorted(Comparator.comparingLong(Point::at))
            .toList();
    for (Point point : points) {
      if (!PointMerger.repeats(track, point, lag)) {
        track.add(point);
      } else if (point.value().equals(Names.FALSE)) {
        track.set(track.size() - 1, point);
      }
    }
    return track;
  }

  /** Where a watch saw every change, a late report of a change is not a second change. */
  private boolean isKnown(Point reported, List<Point> watched, Subject subject, String signal) {
    MonitorRun run = context.runs().at(reported.at());
    int last = PointMerger.lastAtOrBefore(watched, reported.at());
    boolean covered =
        (run != null && run.covers(subject, signal))
            || (last >= 0 && watched.get(last).holds() > reported.at());
    if (!covered || reported.channel() == Channel.IMPLIED) {
      return covered;
    }
    return PointMerger.between(watched, reported.at() - lag, reported.at() + lag).stream()
        .anyMatch(point -> point.role() == Role.EDGE && point.value().equals(reported.value()));
  }

  /**
   * Returns where aggregated events hide changes. An unrecorded repeat shows as a break, where a
   * change does not start from the previous value. Any further repeat came with a change back, so
   * it can be wherever such a change is missing too.
   */
  private Truth aggregated(List<ReportedChange> events, List<Point> points) {
    List<ReportedChange> incomplete =
        events.stream()
            .filter(event -> event.count() > 2 && event.count() > accountedFor(event, points))
            .toList();
    List<Span> hidden = new ArrayList<>();
    for (ReportedChange event : incomplete) {
      List<Span> shared =
          incomplete.stream()
              .filter(other -> !other.state().value().equals(event.state().value()))
              .map(other -> spanOf(other).intersect(spanOf(event)))
              .filter(span -> !span.isEmpty())
              .toList();
      hidden.addAll(shared.isEmpty() ? List.of(spanOf(event)) : shared);
    }
    return Truth.during(hidden);
  }

  private int accountedFor(ReportedChange event, List<Point> points) {
    String value = event.state().value();
    int count = 0;
    int first = PointMerger.lastAtOrBefore(points, Ticks.of(event.first()) - tolerance - 1) + 1;
    int last = PointMerger.lastAtOrBefore(points, Ticks.of(event.last()) + tolerance);
    for (int i = first; i <= last; i++) {
      Point point = points.get(i);
      boolean own =
          point.value().equals(value)
              && Objects.equals(point.state().message(), event.state().message());
      boolean afterBreak =
          i > 0
              && point.at() > Ticks.of(event.first())
              && value.equals(point.previous())
              && !points.get(i - 1).value().equals(value);
      count += own || afterBreak ? 1 : 0;
    }
    return count;
  }

  private static Span spanOf(ReportedChange event) {
    return new Span(Ticks.of(event.first()), Ticks.of(event.last()));
  }

  private static Point point(ReportedChange c, Instant time) {
    Basis basis = c.channel() == Channel.IMPLIED ? Basis.INFERRED : Basis.OBSERVED;
    long at = Ticks.of(time);
    return new Point(at, c.state(), c.previous(), Role.EDGE, at, basis, c.channel(), c.source());
  }
}
