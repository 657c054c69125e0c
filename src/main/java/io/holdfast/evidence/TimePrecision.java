package io.holdfast.evidence;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** How complete a file's times are, most complete first. A missing year is taken as 2000. */
public enum TimePrecision {
  DATED,
  /** The day and the time. */
  YEARLESS,
  /** Only the time of day, placed on or near the day of {@link #NOW}. */
  DATELESS,
  /** Ages, or nothing. They count back from {@link #NOW}. */
  RELATIVE;

  /** Stands for a capture whose time is not known. */
  public static final Instant NOW =
      LocalDate.of(2000, 12, 31).atStartOfDay().toInstant(ZoneOffset.UTC);
}
