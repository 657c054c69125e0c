package io.holdfast.rules;

import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the spans that overlap a span, in time that grows with their number and not with that of
 * all spans.
 */
final class SpanIndex<T> {
  private final List<Entry<T>> entries;

  /**
   * The entries are a binary tree with each range's middle as its root. This has the latest end
   * below each root.
   */
  private final long[] latestEnds;

  record Entry<T>(Span span, T value) {}

  SpanIndex(Stream<Entry<T>> all) {
    this.entries = all.sorted(Comparator.comparingLong(entry -> entry.span().from())).toList();
    this.latestEnds = new long[entries.size()];
    fill(0, entries.size());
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
  List<T> overlapping(Span span, int limit) {
    Set<T> found = new LinkedHashSet<>();
    collect(0, entries.size(), span, limit, found);
    return List.copyOf(found);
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
