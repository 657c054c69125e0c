package io.holdfast.timeline;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/**
 * The time axis. A tick is a millionth of a millisecond. Recordings are no finer than a
 * millisecond, so the ticks within one serve only to keep order: a value held for 0 s lasts one
 * tick, and still counts.
 */
public final class Ticks {
  /** Before all recorded time. */
  public static final long BEGINNING = 0;

  /** After all recorded time. */
  public static final long FOREVER = Long.MAX_VALUE / 2;

  private static final long PER_MILLI = 1_000_000;
  private static final long LAST_IN_MILLI = 400_000;
  private static final Instant EARLIEST =
      LocalDate.of(1971, 1, 1).atStartOfDay().toInstant(ZoneOffset.UTC);
  private static final Instant LATEST =
      LocalDate.of(2110, 1, 1).atStartOfDay().toInstant(ZoneOffset.UTC);

  private Ticks() {}

  /** Whether the time fits on the axis. Go's zero time and the Unix epoch do not. */
  public static boolean fits(Instant time) {
    return time.isAfter(EARLIEST) && time.isBefore(LATEST);
  }

  public static long of(Instant time) {
    return time.toEpochMilli() * PER_MILLI;
  }

  public static long of(Duration length) {
    return length.toMillis() * PER_MILLI;
  }

  /** The tick that follows every change recorded at this time. */
  public static long lastOf(Instant time) {
    return of(time) + LAST_IN_MILLI;
  }

  public static Instant instant(long tick) {
    return Instant.ofEpochMilli(Math.floorDiv(tick + PER_MILLI / 2, PER_MILLI));
  }
}
