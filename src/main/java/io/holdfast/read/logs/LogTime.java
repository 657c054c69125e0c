package io.holdfast.read.logs;

import io.holdfast.timeline.Timestamps;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The time of a line in a pod's log, to the second. klog's own stamp has no year. */
record LogTime(MonthDay day, LocalTime time, @Nullable Instant exact) {
  private static final Pattern PREFIX =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:.]++(?:Z|[+-]\\d\\d:\\d\\d)");
  private static final Pattern KLOG =
      Pattern.compile("(?<!\\w)[IWEF](\\d\\d)(\\d\\d) (\\d\\d:\\d\\d:\\d\\d)");

  /** Finds the time in the start of a line; null if it has none. */
  static @Nullable LogTime of(String start) {
    Matcher found = PREFIX.matcher(start);
    Instant exact = found.find() ? Timestamps.tryParse(found.group()) : null;
    if (exact != null) {
      OffsetDateTime utc = exact.truncatedTo(ChronoUnit.SECONDS).atOffset(ZoneOffset.UTC);
      return new LogTime(MonthDay.from(utc), utc.toLocalTime(), utc.toInstant());
    }
    try {
      if (!found.reset().usePattern(KLOG).find()) {
        return null;
      }
      MonthDay day =
          MonthDay.of(Integer.parseInt(found.group(1)), Integer.parseInt(found.group(2)));
      return new LogTime(day, LocalTime.parse(found.group(3)), null);
    } catch (DateTimeException e) {
      return null;
    }
  }

  boolean hasYear() {
    return exact != null;
  }

  Instant inYear(int year) {
    return exact != null ? exact : Timestamps.inYear(day, time, year);
  }

  /** The time in the year that puts it nearest to a known time. */
  Instant near(Instant known) {
    return exact != null ? exact : Timestamps.near(day, time, known);
  }
}
