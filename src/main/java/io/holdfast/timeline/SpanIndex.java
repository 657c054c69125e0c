package io.holdfast.timeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;

/**
 * Finds the spans that overlap a span, in time that grows with their number and not with that of
 * all spans.
 */
public final class SpanIndex<T> {
  private final List<Entry<T>> entries;

  /**
   * The entries are a binary tree with each range's middle as its root. This has the latest end
   * below each root.
   */
  private final long[] latestEnds;

  private final long[] sortedEnds;

  public record Entry<T>(Span span, T value) {}

  public SpanIndex(Stream<Entry<T>> all) {
    this.entries = all.sorted(Comparator.comparingLong(entry -> entry.span().from())).toList();
    this.latestEnds = new long[entries.size()];
    fill(0, entries.size());
    this.sortedEnds = entries.stream().mapToLong(entry -> entry.span().to()).sorted().toArray();
  }

  private long fill(int from, int to) {
    if (from == to) {
      return Ticks.BEGINNING;
    }
    int root = (from + to) >>> 1;
    latestEnds[root] =
        Math.max(entries.get(root).span().to(), Math.max(fill(from, root), fill(root + 1, to)));
    return latestEnds[root];
  }

  /** The distinct values of the overlapping spans, the earliest first, up to a limit. */
  public List<T> overlapping(Span span, int limit) {
    Set<T> found = new LinkedHashSet<>();
    collect(0, entries.size(), span, limit, found);
    return List.copyOf(found);
  }

  /** The values of the spans that contain a tick, the latest first, up to a limit. */
  public List<T> latestAt(long tick, int limit) {
    List<T> found = new ArrayList<>();
    collectBackwards(0, entries.size(), tick, limit, found);
    return found;
  }

  /** How many spans contain a tick. */
  public int countAt(long tick) {
    return countUpTo(i -> entries.get(i).span().from(), tick) - countUpTo(i -> sortedEnds[i], tick);
  }

  private int countUpTo(IntToLongFunction sorted, long tick) {
    int low = 0;
    int high = entries.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted.applyAsLong(middle) <= tick) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private void collectBackwards(int from, int to, long tick, int limit, List<T> found) {
    int root = (from + to) >>> 1;
    if (from == to
        || found.size() == limit
        || latestEnds[root] <= tick
        || entries.get(from).span().from() > tick) {
      return;
    }
    collectBackwards(root + 1, to, tick, limit, found);
    if (found.size() < limit && entries.get(root).span().contains(tick)) {
      found.add(entries.get(root).value());
    }
    collectBackwards(from, root, tick, limit, found);
  }

  private void collect(int from, int to, Span span, int limit, Set<T> found) {
    int root = (from + to) >>> 1;
    if (from == to
        || found.size() == limit
        || latestEnds[root] <= span.from()
        || entries.get(from).span().from() >= span.to()) {
      return;
    }
    collect(from, root, span, limit, found);
    if (found.size() < limit && entries.get(root).span().overlaps(span)) {
      found.add(entries.get(root).value());
    }
    collect(root + 1, to, span, limit, found);
  }
}
