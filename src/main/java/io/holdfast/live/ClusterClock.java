package io.holdfast.live;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The time on the cluster's clock, with which the times in its objects must agree. It begins as
 * this machine's time, is corrected by the Date headers of the API server, and never goes back once
 * the recording has begun.
 */
final class ClusterClock {
  /** A Date header has whole seconds. */
  private static final Duration DATE_PRECISION = Duration.ofSeconds(1);

  /** The clocks of one cluster's API servers may differ by this much without being followed. */
  private static final Duration TOLERANCE = Duration.ofSeconds(2);

  private final ClusterAccess access;
  private final Instant origin;
  private final long originNanos;
  private Duration offset = Duration.ZERO;
  private boolean settled;
  private @Nullable Instant stoppedAt;

  ClusterClock(ClusterAccess access) {
    this.access = access;
    this.origin = access.wallClock().instant();
    this.originNanos = access.nanos().getAsLong();
  }

  /** The time since this clock was made, which no correction moves. */
  Duration elapsed() {
    return Duration.ofNanos(access.nanos().getAsLong() - originNanos);
  }

  synchronized Instant now() {
    return stoppedAt != null
        ? stoppedAt
        : origin.plus(elapsed()).plus(offset).truncatedTo(ChronoUnit.MILLIS);
  }

  /** How far the cluster's clock is ahead of this machine's. */
  synchronized Duration offset() {
    return offset;
  }

  /**
   * Takes the Date header of the answer to a request that was sent at the given {@link #elapsed}
   * time.
   */
  synchronized void observe(@Nullable String header, Duration sent) {
    Instant date;
    try {
      date =
          ZonedDateTime.parse(Objects.toString(header, ""), DateTimeFormatter.RFC_1123_DATE_TIME)
              .toInstant();
    } catch (DateTimeException e) {
      return;
    }
    Duration least = Duration.between(origin.plus(elapsed()), date);
    Duration most = Duration.between(origin.plus(sent), date).plus(DATE_PRECISION);
    if (!settled && (offset.compareTo(least) < 0 || offset.compareTo(most) > 0)) {
      offset = least.plus(DATE_PRECISION.dividedBy(2));
    } else if (offset.plus(TOLERANCE).compareTo(least) < 0) {
      // This machine was suspended.
      offset = least;
    }
  }

  /** The recording begins. */
  synchronized void settle() {
    settled = true;
  }

  /** The recording ends. What the last look still finds is dated now, however long that takes. */
  synchronized void stop() {
    stoppedAt = now();
  }
}
