package io.holdfast.derive.merge;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.SnapshotTimes.PlacedSnapshot;
import io.holdfast.derive.merge.Point.Role;
import io.holdfast.evidence.Observation.Channel;
import io.holdfast.evidence.Observation.LoggedCondition;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Ticks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Merges a signal's snapshots with its recorded changes, and with each other. */
final class SnapshotPoints {
  private final List<Point> points;
  private final long tolerance;
  private final long lag;

  /** The points are in time order, and stay so. */
  SnapshotPoints(List<Point> points, DerivationContext context) {
    this.points = new ArrayList<>(points);
    this.tolerance = context.tolerance();
    this.lag = context.eventLag();
  }

  List<Point> points() {
    return points;
  }

  void add(PlacedSnapshot placed, String signal) {
    Snapshot snapshot = placed.snapshot();
    Optional<SignalValue> found = snapshot.valueOf(signal);
    // A kind's own reader adds each of its other signals even if the object lacks it.
    boolean absentIfMissing =
        Names.isCondition(signal) || !snapshot.subject().kind().info().ownReader();
    if (found.isEmpty() && (snapshot.partial() || !absentIfMissing)) {
      return;
    }
    SignalValue reading =
        found.orElse(
            new SignalValue(signal, State.of(Names.ABSENT), null, snapshot.source().line()));
    FileLocation source = new FileLocation(snapshot.source().path(), reading.line());
    long until = placed.read() + 1;
    if (reading.since() != null) {
      addSince(reading.since(), reading.state(), until, source);
    }
    int index = lastAtOrBefore(placed.read());
    Point last = index < 0 ? null : points.get(index);
    if (last != null
        && last.role() != Role.READ
        && last.at() >= placed.earliest()
        && !last.value().equals(reading.state().value())
        && (last.role() == Role.EDGE || !placed.current())) {
      // The change came after the object was read.
      points.set(index, last.holding(until));
    } else if (reading.since() == null || Ticks.of(reading.since()) <= placed.read()) {
      State state = reading.state();
      if (last != null && last.holds() >= placed.read() && last.value().equals(state.value())) {
        state = state.filledFrom(last.state());
      }
      if (last != null && last.role() == Role.READ && last.at() == placed.read()) {
        points.remove(index--);
      }
      points.add(index + 1, Point.of(placed.read(), state, Role.READ, Basis.OBSERVED, source));
    }
  }

  /** Adds what a log shows of a condition, and a new reason from the time that it was written. */
  void add(LoggedCondition condition) {
    long at = Ticks.of(condition.at());
    State state = condition.state();
    FileLocation source = condition.source();
    addSince(condition.since(), state, at, source);
    int index = lastAtOrBefore(at);
    Point last = index < 0 ? null : points.get(index);
    if (last != null
        && last.holds() >= at
        && last.value().equals(state.value())
        && !Objects.equals(last.state().reason(), state.reason())) {
      points.add(
          index + 1,
          new Point(at, state, null, Role.RESTATED, at, Basis.OBSERVED, Channel.LOG, source));
    }
  }

  /** Merges a transition time with the last recorded change to that value near it, or adds it. */
  private void addSince(Instant time, State state, long until, FileLocation source) {
    Point since =
        Point.of(Ticks.of(time), state, Role.SINCE, Basis.OBSERVED, source).holding(until);
    for (int i = lastAtOrBefore(since.at() + tolerance);
        i >= 0 && points.get(i).at() >= since.at() - tolerance;
        i--) {
      Point point = points.get(i);
      boolean overtaken =
          i + 1 < points.size()
              && points.get(i + 1).role() == Role.SINCE
              && points.get(i + 1).at() <= since.at();
      if (point.role() != Role.READ
          && point.value().equals(since.value())
          && !overtaken
          && !isLate(i + 1, since)) {
        boolean ahead =
            point.channel() == Channel.IMPLIED
                && point.at() < since.at()
                && (i + 1 == points.size() || points.get(i + 1).at() >= since.at());
        // A transition time shows more of the past than a stream's first record of the value.
        boolean firstInStream =
            point.role() == Role.RESTATED && point.holds() > point.at() && point.channel() == null;
        Point merged = firstInStream ? since.merged(point) : point.merged(since);
        points.set(i, merged.at(ahead ? since.at() : point.at()));
        holdOn(i + 1, since);
        return;
      }
    }
    insertSince(since);
  }

  /** Adds a transition time that has no recorded change of its value within the tolerance. */
  private void insertSince(Point since) {
    int index = lastAtOrBefore(Ticks.lastOf(Ticks.instant(since.at())));
    if (index >= 0
        && points.get(index).at() > since.at()
        && points.get(index).role() == Role.READ) {
      points.remove(index--);
    }
    for (int i = index + 1;
        i < points.size() && points.get(i).at() <= since.at() + tolerance;
        i++) {
      index = isLate(i, since) ? i : index;
    }
    long at = index < 0 ? since.at() : Math.max(since.at(), points.get(index).at());
    for (int near : List.of(index, index + 1)) {
      if (near >= 0 && near < points.size() && isReportOf(points.get(near), since)) {
        points.set(near, points.get(near).merged(since).at(at));
        holdOn(near + 1, since);
        return;
      }
    }
    points.add(index + 1, since.at(at));
    holdOn(index + 2, since);
  }

  /**
   * Whether a point reports a change from before a transition time. An event is dated a moment
   * after its change, and the record that has the transition time is later than either.
   */
  private boolean isLate(int index, Point since) {
    Point point = index < points.size() ? points.get(index) : null;
    return point != null
        && point.channel() != null
        && !point.value().equals(since.value())
        && point.at() <= since.at() + tolerance
        && since.holds() > point.at() + tolerance;
  }

  /** Whether a point is the operator's report of this transition, sent late or early. */
  private boolean isReportOf(Point point, Point since) {
    return point.channel() != null
        && point.role() == Role.EDGE
        && point.value().equals(since.value())
        && Math.abs(point.at() - since.at()) <= lag
        && (point.at() > since.at()
            ? point.at() < since.holds()
            : point.channel() == Channel.IMPLIED);
  }

  /** Extends the following points of the same value as far as the transition time proves it. */
  private void holdOn(int from, Point since) {
    for (int i = from;
        i < points.size()
            && points.get(i).value().equals(since.value())
            && points.get(i).at() < since.holds();
        i++) {
      points.set(i, points.get(i).holding(since.holds()));
    }
  }

  private int lastAtOrBefore(long tick) {
    return PointMerger.lastAtOrBefore(points, tick);
  }
}
