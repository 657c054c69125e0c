package io.holdfast.report.prose;

import io.holdfast.evidence.TimePrecision;
import io.holdfast.judge.Violation;
import io.holdfast.recording.Recording;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Formats times in UTC, and shows only those parts of a time that the inputs recorded. */
public record TimeFormatter(TimePrecision precision) {
  private static final DateTimeFormatter DATE = utc("uuuu-MM-dd");
  private static final DateTimeFormatter DAY = utc("MMM dd");
  private static final DateTimeFormatter TIME = utc("HH:mm:ss");

  public TimeFormatter(Recording recording) {
    this(recording.precision());
  }

  public String time(long tick) {
    Instant time = Ticks.instant(tick);
    return switch (precision) {
      case DATED -> DATE.format(time) + " " + TIME.format(time);
      case YEARLESS -> DAY.format(time) + " " + TIME.format(time);
      case DATELESS -> TIME.format(time);
      case RELATIVE ->
          age(tick).isZero() ? "the capture" : Durations.format(age(tick)) + " before the capture";
    };
  }

  /** Leaves out the end's date if it is the same as the start's. */
  public String span(Span span) {
    Instant end = Ticks.instant(span.to());
    boolean timeOnly =
        precision != TimePrecision.RELATIVE
            && DATE.format(Ticks.instant(span.from())).equals(DATE.format(end));
    return time(span.from()) + " to " + (timeOnly ? TIME.format(end) : time(span.to()));
  }

  /** Appends the time zone to a formatted time, unless that time is only an age. */
  String withZone(String formatted) {
    return formatted + (precision == TimePrecision.RELATIVE ? "" : " UTC");
  }

  /** A short label for a chart's axis. The longer the view is, the coarser the label. */
  public String axisLabel(long tick, Span view) {
    Instant time = Ticks.instant(tick);
    if (precision == TimePrecision.RELATIVE) {
      return "-" + Durations.format(age(tick));
    }
    if (precision == TimePrecision.DATELESS || !view.longerThan(Duration.ofDays(1))) {
      return TIME.format(time);
    }
    return precision == TimePrecision.DATED && view.longerThan(Duration.ofDays(30))
        ? DATE.format(time)
        : DAY.format(time) + " " + TIME.format(time).substring(0, 5);
  }

  /** When a violation happened, and for how long. */
  public String when(Violation violation) {
    Span span = violation.span();
    if (violation.measured() != null) {
      return "(" + (span.length().isZero() ? "at " + time(span.from()) : span(span)) + ")";
    }
    if (violation.length().isEmpty()) {
      return "until " + time(span.to()) + ", for an unknown time";
    }
    if (violation.openEnd() && span.length().isZero()) {
      return "at "
          + time(span.from())
          + (violation.openStart() ? ", for an unknown time" : ", with no record after");
    }
    String prefix = violation.openStart() || violation.openEnd() ? "for at least " : "for ";
    String range = violation.openEnd() ? "since " + time(span.from()) : span(span);
    return prefix + Durations.format(span.length()) + ", " + range;
  }

  private static Duration age(long tick) {
    return new Span(tick, Ticks.of(TimePrecision.NOW)).length().truncatedTo(ChronoUnit.SECONDS);
  }

  private static DateTimeFormatter utc(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withZone(ZoneOffset.UTC);
  }
}
