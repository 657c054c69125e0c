package io.holdfast.derive.merge;

import io.holdfast.timeline.Ticks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Merges two tracks of one signal, so that a change in both counts once. */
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
      int match = match(better, next, point, tolerance);
      if (match < 0) {
        merged.add(point.at(Math.max(point.at(), floor)));
      } else {
        merged.set(match, better.get(match).merged(point));
        floor = better.get(match).at();
        next = match + 1;
      }
    }
    merged.sort(Comparator.comparingLong(Point::at));
    return merged;
  }

  /** Whether a point repeats the track's last value within the tolerance. */
  static boolean repeats(List<Point> track, Point point, long tolerance) {
    Point last = track.isEmpty() ? null : track.get(track.size() - 1);
    return last != null
        && last.value().equals(point.value())
        && point.at() - last.at() <= tolerance;
  }

  /** Returns the points from one tick to another, both included. The points are in time order. */
  static List<Point> between(List<Point> points, long from, long to) {
    return points.subList(lastAtOrBefore(points, from - 1) + 1, lastAtOrBefore(points, to) + 1);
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

  /** Returns the first index from {@code from} with the point's value in tolerance, or -1. */
  private static int match(List<Point> points, int from, Point point, long tolerance) {
    for (int i = from; i < points.size() && points.get(i).at() <= point.at() + tolerance; i++) {
      if (points.get(i).value().equals(point.value())) {
        return i;
      }
    }
    return -1;
  }
}
