package io.holdfast.derive;

import io.holdfast.derive.Point.Role;
import io.holdfast.derive.Snapshots.Placed;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Observation.Reading;
import io.holdfast.timeline.Observation.Snapshot;
import io.holdfast.timeline.Source;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Ticks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Weighs a signal's snapshots against its recorded changes, and against each other. */
final class SnapshotPoints {
  private final List<Point> points;
  private final long tolerance;

  /** The points are in time order, and stay so. */
  SnapshotPoints(List<Point> points, long tolerance) {
    this.points = new ArrayList<>(points);
    this.tolerance = tolerance;
  }

  List<Point> points() {
    return points;
  }

  void add(Placed placed, String signal) {
    Snapshot snapshot = placed.snapshot();
    Optional<Reading> found =
        snapshot.readings().stream()
            .filter(r -> r.signal().equals(signal))
            .reduce((first, last) -> last);
    if (found.isEmpty() && !Names.isCondition(signal)) {
      return;
    }
    Reading reading =
        found.orElse(new Reading(signal, State.of(Names.ABSENT), null, snapshot.source().line()));
    Source source = new Source(snapshot.source().path(), reading.line());
    long until = placed.read() + 1;
    if (reading.since() != null) {
      addSince(
          Point.of(Ticks.of(reading.since()), reading.state(), Role.SINCE, Basis.OBSERVED, source)
              .holding(until));
    }
    int index = lastAtOrBefore(placed.read());
    Point last = index < 0 ? null : points.get(index);
    if (last != null
        && last.role() == Role.EDGE
        && last.at() >= placed.earliest()
        && !last.value().equals(reading.state().value())) {
      // The change came after the object was read.
      points.set(index, last.holding(until));
    } else if (reading.since() == null || Ticks.of(reading.since()) <= placed.read()) {
      if (last != null && last.role() == Role.READ && last.at() == placed.read()) {
        points.remove(index--);
      }
      points.add(
          index + 1, Point.of(placed.read(), reading.state(), Role.READ, Basis.OBSERVED, source));
    }
  }

  /**
   * A transition time stands for the last recorded change to that value near it, if there is one.
   */
  private void addSince(Point since) {
    for (int i = lastAtOrBefore(since.at() + tolerance);
        i >= 0 && points.get(i).at() >= since.at() - tolerance;
        i--) {
      Point point = points.get(i);
      boolean overtaken =
          i + 1 < points.size()
              && points.get(i + 1).role() == Role.SINCE
              && points.get(i + 1).at() <= since.at();
      if (point.role() != Role.READ && point.value().equals(since.value()) && !overtaken) {
        points.set(i, point.merged(since));
        if (i + 1 < points.size() && points.get(i + 1).role() == Role.READ) {
          holdOnAfterReads(i + 1, since);
        }
        return;
      }
    }
    int index = lastAtOrBefore(Ticks.lastOf(Ticks.instant(since.at())));
    boolean afterRead = index >= 0 && points.get(index).at() > since.at();
    if (afterRead && points.get(index).role() == Role.READ) {
      points.remove(index--);
    }
    points.add(index + 1, since);
  }

  /** An earlier snapshot's reading of the same status is vouched for by the later one too. */
  private void holdOnAfterReads(int from, Point since) {
    for (int i = from;
        i < points.size()
            && points.get(i).role() == Role.READ
            && points.get(i).value().equals(since.value());
        i++) {
      points.set(i, points.get(i).holding(since.holds()));
    }
  }

  private int lastAtOrBefore(long tick) {
    int index = points.size() - 1;
    while (index >= 0 && points.get(index).at() > tick) {
      index--;
    }
    return index;
  }
}
