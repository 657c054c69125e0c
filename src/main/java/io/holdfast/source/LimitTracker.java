package io.holdfast.source;

import static java.util.Objects.requireNonNull;

import io.holdfast.timeline.BadInputException;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;

/** Keeps one run's count against the limits. Crossing one throws {@link BadInputException}. */
public final class LimitTracker {
  private final Map<Limit, Long> limits = new EnumMap<>(Limit.class);
  private long unpacked;
  private long entries;
  private long changes;
  private final long mostChanges;

  /** {@code moved} has the limits that differ from the usual ones. */
  public LimitTracker(Map<Limit, Long> moved) {
    Stream.of(Limit.values())
        .forEach(limit -> limits.put(limit, moved.getOrDefault(limit, limit.usual())));
    mostChanges = of(Limit.CHANGES);
  }

  public long of(Limit limit) {
    return requireNonNull(limits.get(limit));
  }

  public void require(Limit limit, long used, String path) {
    if (used > of(limit)) {
      throw crossed(limit, path);
    }
  }

  public BadInputException crossed(Limit limit, String path) {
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

  /** The limit as the libraries take it. */
  public int asInt(Limit limit) {
    return (int) Math.min(Integer.MAX_VALUE, of(limit));
  }

  /** Counts records that are kept in memory, or that no longer are. */
  public void changes(long more, String path) {
    changes += more;
    if (changes > mostChanges) {
      throw crossed(Limit.CHANGES, path);
    }
  }

  void entry(String path) {
    require(Limit.ENTRIES, ++entries, path);
  }
}
