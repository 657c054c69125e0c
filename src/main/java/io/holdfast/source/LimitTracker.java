package io.holdfast.source;

import static java.util.Objects.requireNonNull;

import io.holdfast.timeline.BadInputException;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;

/** Tracks one run's usage. Exceeding a limit throws {@link BadInputException}. */
public final class LimitTracker {
  private final Map<Limit, Long> limits = new EnumMap<>(Limit.class);
  private long decompressed;
  private long entries;
  private long changes;
  private final long maxChanges;

  /** {@code overrides} holds the limits that differ from the defaults. */
  public LimitTracker(Map<Limit, Long> overrides) {
    Stream.of(Limit.values())
        .forEach(limit -> limits.put(limit, overrides.getOrDefault(limit, limit.defaultValue())));
    maxChanges = of(Limit.CHANGES);
  }

  public long of(Limit limit) {
    return requireNonNull(limits.get(limit));
  }

  public void require(Limit limit, long used, String path) {
    if (used > of(limit)) {
      throw exceeded(limit, path);
    }
  }

  public BadInputException exceeded(Limit limit, String path) {
    return new BadInputException(
        "%s: over the limit %s of %s; raise it with --limit %s=N"
            .formatted(path, limit.label(), of(limit), limit.label()));
  }

  void addDecompressed(long bytes, String path) {
    decompressed += bytes;
    require(Limit.TOTAL_SIZE, decompressed, path);
  }

  /** The limit capped to an int, which is what the libraries take. */
  public int asInt(Limit limit) {
    return (int) Math.min(Integer.MAX_VALUE, of(limit));
  }

  /** Counts records that are kept in memory. A negative number releases them. */
  public void changes(long more, String path) {
    changes += more;
    if (changes > maxChanges) {
      throw exceeded(Limit.CHANGES, path);
    }
  }

  void addEntry(String path) {
    require(Limit.ENTRIES, ++entries, path);
  }
}
