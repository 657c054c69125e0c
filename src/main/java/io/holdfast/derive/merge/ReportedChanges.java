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
import java.util.stream.Stream;

/** What operators said of themselves in logs and events, as one row of points for each signal. */
final class ReportedChanges {
  private final DerivationContext setting;
  private final Map<Subject, Map<String, List<ReportedChange>>> notices = new TreeMap<>();
  private final Map<List<Object>, List<LoggedCondition>> standings;

  /** {@code folded} is true where repeats of an event hide changes that no log has. */
  record Row(List<Point> points, Truth folded) {}

  ReportedChanges(DerivationContext setting) {
    this.setting = setting;
    setting
        .dossier()
        .all(ReportedChange.class)
        .forEach(notice -> of(notice.subject(), notice.signal()).add(notice));
    this.standings =
        setting
            .dossier()
            .all(LoggedCondition.class)
            .sorted(Comparator.comparing(LoggedCondition::at))
            .collect(
                Collectors.groupingBy(standing -> List.of(standing.subject(), standing.signal())));
    standings.values().forEach(same -> of(same.get(0).subject(), same.get(0).signal()));
  }

  Set<Subject> subjects() {
    return notices.keySet();
  }

  Set<String> signals(Subject subject) {
    return notices.getOrDefault(subject, Map.of()).keySet();
  }

  /** In time order. */
  List<LoggedCondition> standings(Subject subject, String signal) {
    return standings.getOrDefault(List.of(subject, signal), List.of());
  }

  /** The points that a watch saw, with what the operator's own word adds to them. */
  Row addTo(List<Point> watched, Subject subject, String signal) {
    List<ReportedChange> all =
        notices.getOrDefault(subject, Map.of()).getOrDefault(signal, List.of());
    Map<String, List<ReportedChange>> logs =
        all.stream()
            .filter(notice -> notice.channel() == Channel.LOG)
            .collect(
                Collectors.groupingBy(
                    notice -> notice.source().path(), TreeMap::new, Collectors.toList()));
    List<Point> told = List.of();
    for (List<ReportedChange> log : logs.values()) {
      told =
          PointMerger.merge(
              told,
              track(
                  log.stream()
                      .map(line -> point(line, line.first()))
                      .sorted(Comparator.comparingLong(Point::at))),
              setting.tolerance());
    }
    List<ReportedChange> events =
        EventOrder.distinct(
            all.stream().filter(notice -> notice.channel() == Channel.EVENT).toList());
    for (boolean counted : List.of(true, false)) {
      List<ReportedChange> part =
          events.stream().filter(event -> (event.count() > 0) == counted).toList();
      told =
          PointMerger.merge(
              told,
              track(EventOrder.of(part).stream().map(one -> point(one.notice(), one.at()))),
              setting.tolerance());
    }
    Truth folded = folded(events, told);
    told = PointMerger.merge(told, implied(all), lag());
    if (signal.equals(Names.VERSION)) {
      told = track(told.stream(), Ticks.FOREVER);
    }
    List<Point> news =
        told.stream().filter(point -> !isKnown(point, watched, subject, signal)).toList();
    return new Row(PointMerger.merge(watched, news, setting.tolerance()), folded);
  }

  private List<ReportedChange> of(Subject subject, String signal) {
    return notices
        .computeIfAbsent(subject, s -> new TreeMap<>())
        .computeIfAbsent(signal, s -> new ArrayList<>());
  }

  private long lag() {
    return Ticks.of(setting.knowledge().eventsLagUpTo());
  }

  private List<Point> track(Stream<Point> points) {
    return track(points, setting.tolerance());
  }

  private static List<Point> track(Stream<Point> points, long tolerance) {
    List<Point> track = new ArrayList<>();
    points.forEachOrdered(
        point -> {
          if (!PointMerger.repeats(track, point, tolerance)) {
            track.add(point);
          }
        });
    return track;
  }

  /** These events come before the write, and again each time that it fails. */
  private List<Point> implied(List<ReportedChange> all) {
    List<Point> track = new ArrayList<>();
    all.stream()
        .filter(notice -> notice.channel() == Channel.IMPLIED)
        .map(
            notice ->
                point(
                    notice,
                    notice.state().value().equals(Names.TRUE) ? notice.first() : notice.last()))
        .sorted(Comparator.comparingLong(Point::at))
        .forEachOrdered(
            point -> {
              if (!PointMerger.repeats(track, point, lag())) {
                track.add(point);
              } else if (point.value().equals(Names.FALSE)) {
                track.set(track.size() - 1, point);
              }
            });
    return track;
  }

  /** Where a watch saw every change, one that the operator tells of late is not another. */
  private boolean isKnown(Point told, List<Point> watched, Subject subject, String signal) {
    MonitorRun phase = setting.phases().at(told.at());
    int last = PointMerger.lastAtOrBefore(watched, told.at());
    boolean covered =
        (phase != null && phase.covers(subject, signal))
            || (last >= 0 && watched.get(last).holds() > told.at());
    if (!covered || told.told() == Channel.IMPLIED) {
      return covered;
    }
    return watched
        .subList(
            PointMerger.lastAtOrBefore(watched, told.at() - lag() - 1) + 1,
            PointMerger.lastAtOrBefore(watched, told.at() + lag()) + 1)
        .stream()
        .anyMatch(point -> point.role() == Role.EDGE && point.value().equals(told.value()));
  }

  /**
   * A repeat that is not on record shows as a break in the row, where one change does not start
   * from the value that the last one left. Repeats beyond those came with a change back, and so can
   * be anywhere that such a change is missing too.
   */
  private Truth folded(List<ReportedChange> events, List<Point> points) {
    List<ReportedChange> loose =
        events.stream()
            .filter(event -> event.count() > 2 && event.count() > accountedFor(event, points))
            .toList();
    List<Span> hidden = new ArrayList<>();
    for (ReportedChange event : loose) {
      List<Span> shared =
          loose.stream()
              .filter(other -> !other.state().value().equals(event.state().value()))
              .map(other -> reach(other).intersect(reach(event)))
              .filter(span -> !span.isEmpty())
              .toList();
      hidden.addAll(shared.isEmpty() ? List.of(reach(event)) : shared);
    }
    return Truth.during(hidden);
  }

  private int accountedFor(ReportedChange event, List<Point> points) {
    String value = event.state().value();
    int count = 0;
    int last = PointMerger.lastAtOrBefore(points, Ticks.of(event.last()) + setting.tolerance());
    for (int i =
            PointMerger.lastAtOrBefore(points, Ticks.of(event.first()) - setting.tolerance() - 1)
                + 1;
        i <= last;
        i++) {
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

  private static Span reach(ReportedChange event) {
    return new Span(Ticks.of(event.first()), Ticks.of(event.last()));
  }

  private static Point point(ReportedChange notice, Instant time) {
    Basis basis = notice.channel() == Channel.IMPLIED ? Basis.INFERRED : Basis.OBSERVED;
    return new Point(
        Ticks.of(time),
        notice.state(),
        notice.previous(),
        Role.EDGE,
        Ticks.of(time),
        basis,
        notice.channel(),
        notice.source());
  }
}
