package io.holdfast.timeline;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the timestamp formats that occur in recordings. */
public final class Timestamps {
  private static final Pattern GO =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d) (\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?) ([+-]\\d\\d)(\\d\\d)");

  private static final Pattern SHORT_OFFSET = Pattern.compile("([+-]\\d\\d)(\\d\\d)$");

  private Timestamps() {}

  /** Parses RFC 3339 or Go's format. Whole seconds in UTC, the usual case, take a fast path. */
  public static Instant parse(String text) {
    if (text.length() == 20 && text.charAt(10) == 'T' && text.charAt(19) == 'Z') {
      try {
        return LocalDateTime.of(
                number(text, 0, 4),
                number(text, 5, 7),
                number(text, 8, 10),
                number(text, 11, 13),
                number(text, 14, 16),
                number(text, 17, 19))
            .toInstant(ZoneOffset.UTC);
      } catch (NumberFormatException e) {
        throw new DateTimeException(text, e);
      }
    }
    String iso =
        GO.matcher(text).lookingAt()
            ? GO.matcher(text.replaceFirst(" [A-Z]++( m=.*+)?$", "")).replaceFirst("$1T$2$3:$4")
            : text.strip().replace(' ', 'T');
    return OffsetDateTime.parse(SHORT_OFFSET.matcher(iso).replaceFirst("$1:$2")).toInstant();
  }

  /** Returns null if the text is no timestamp, or if the time is outside the range of ticks. */
  public static @Nullable Instant tryParse(String text) {
    try {
      Instant time = parse(text);
      return Ticks.fits(time) ? time : null;
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** Finds a time as Go prints it: {@code 2026-03-01 09:55:00.123 +0000 UTC}. */
  public static @Nullable Instant findGoTime(String text) {
    Matcher go = GO.matcher(text);
    return go.find()
        ? tryParse(go.group(1) + "T" + go.group(2) + go.group(3) + ":" + go.group(4))
        : null;
  }

  /** The later of two times, either of which may be missing. */
  public static @Nullable Instant later(@Nullable Instant a, @Nullable Instant b) {
    return a == null || (b != null && b.isAfter(a)) ? b : a;
  }

  /** The earlier of two times, either of which may be missing. */
  public static @Nullable Instant earlier(@Nullable Instant a, @Nullable Instant b) {
    return a == null || (b != null && b.isBefore(a)) ? b : a;
  }

  private static int number(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }

  /** Parses a time such as 10:00:00, with or without milliseconds. */
  public static LocalTime timeOfDay(String text) {
    return LocalTime.of(
        number(text, 0, 2),
        number(text, 3, 5),
        number(text, 6, 8),
        text.length() > 8 ? number(text, 9, 12) * 1_000_000 : 0);
  }

  public static Instant inYear(MonthDay day, LocalTime time, int year) {
    return day.atYear(year).atTime(time).toInstant(ZoneOffset.UTC);
  }

  /** A time that has no year, in the year that puts it nearest to a known time. */
  public static Instant near(MonthDay day, LocalTime time, Instant known) {
    int year = known.atOffset(ZoneOffset.UTC).getYear();
    Instant same = inYear(day, time, year);
    Instant other = inYear(day, time, same.isAfter(known) ? year - 1 : year + 1);
    return Math.abs(other.toEpochMilli() - known.toEpochMilli())
            < Math.abs(same.toEpochMilli() - known.toEpochMilli())
        ? other
        : same;
  }
}
