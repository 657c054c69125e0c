package io.holdfast.source;

import io.holdfast.timeline.BadInputException;
import java.util.Map;

/** Keeps one run's count against the limits. Crossing one throws {@link BadInputException}. */
public final class Budget {
  private final Map<Limit, Long> moved;
  private long unpacked;
  private long entries;

  /** {@code moved} has the limits that differ from the usual ones. */
  public Budget(Map<Limit, Long> moved) {
    this.moved = moved;
  }

  long of(Limit limit) {
    return moved.getOrDefault(limit, limit.usual());
  }

  void require(Limit limit, long used, String path) {
    if (used > of(limit)) {
      throw crossed(limit, path);
    }
  }

  BadInputException crossed(Limit limit, String path) {
    return new BadInputException(
        path
            + ": over the limit "
            + limit.label()
            + " of "
            + of(limit)
            + "; raise it with --limit "
            + limit.label()
            + "=N");
  }

  void unpacked(long bytes, String path) {
    unpacked += bytes;
    require(Limit.TOTAL_SIZE, unpacked, path);
  }

  void entry(String path) {
    require(Limit.ENTRIES, ++entries, path);
  }
}
