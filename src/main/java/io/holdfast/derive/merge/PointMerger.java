package io.holdfast.derive.merge;

import io.holdfast.timeline.Ticks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Merges two records of one signal so that a change that both have counts once. */
final class PointMerger {
  private PointMerger() {}

  /** Pairs each point of a track with one of the same value nearby, in order, and adds the rest. */
  static List<Point> merge(List<Point> better, List<Point> track, long tolerance) {
    List<Point> merged = new ArrayList<>(better);
    int next = 0;
    long floor = Ticks.BEGINNING;
    for (Point point : track) {
      while (next < better.size() && better.get(next).at() < point.at() - tolerance) {
        next++;
      }
      int twin = twin(better, next, point, tolerance);
      if (twin < 0) {
        merged.add(point.at(Math.max(point.at(), floor)));
      } else {
        merged.set(twin, better.get(twin).merged(point));
        floor = better.get(twin).at();
        next = twin + 1;
      }
    }
    merged.sort(Comparator.comparingLong(Point::at));
    return merged;
  }

  /** Whether a point only says again what the last of its track has just said. */
  static boolean repeats(List<Point> track, Point point, long tolerance) {
    Point last = track.isEmpty() ? null : track.get(track.size() - 1);
    return last != null
        && last.value().equals(point.value())
        && point.at() - last.at() <= tolerance;
  }

  /** The index of the last point at or before a tick, or -1. The points are in time order. */
  static int lastAtOrBefore(List<Point> points, long tick) {
    int low = 0;
    int high = points.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (points.get(middle).at() <= tick) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  /** The index of the first point from an index on that has this one's value and is not later. */
  static int twin(List<Point> points, int from, Point point, long tolerance) {
    for (int i = from; i < points.size() && points.get(i).at() <= point.at() + tolerance; i++) {
      if (points.get(i).value().equals(point.value())) {
        return i;
      }
    }
    return -1;
  }
}
