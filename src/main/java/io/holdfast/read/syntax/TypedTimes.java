package io.holdfast.read.syntax;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Timestamps;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times as people and spreadsheets write them. One with no zone is in UTC. */
public final class TypedTimes {
  private static final Pattern SHAPE =
      Pattern.compile(
          "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*+,? )?(?<date>.*?),?[ T]?(?:at"
              + " )?(?:(?<![\\d:])(?<h>\\d\\d?):(?<m>\\d\\d)(?::(?<s>\\d\\d)(?:[.,](?<f>\\d{1,9}))?)?(?:"
              + " ?(?<half>[ap])\\.?m\\.?)? ?(?:Z|UTC|GMT)?(?<zone>[+-]\\d\\d(?::?\\d\\d)?)?(?:"
              + " UTC)?)?");
  private static final Pattern NUMERIC =
      Pattern.compile("(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?(\\d{4}|\\d\\d)");
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
  private static final Instant SERIAL_ZERO = Instant.parse("1899-12-30T00:00:00Z");

  /** A time, and how much of it was stated. */
  public record Time(Instant at, TimePrecision precision) {
    /** Chooses the missing year or date that puts this time nearest to a known one. */
    public Instant near(Instant known) {
      OffsetDateTime utc = at.atOffset(ZoneOffset.UTC);
      return switch (precision) {
        case YEARLESS -> Timestamps.near(MonthDay.from(utc), utc.toLocalTime(), known);
        case DATELESS -> {
          long days = Math.round(Duration.between(at, known).toMinutes() / 1440.0);
          yield at.plus(Duration.ofDays(Math.max(-300, Math.min(300, days))));
        }
        case DATED, RELATIVE -> at;
      };
    }
  }

  private TypedTimes() {}

  public static @Nullable Instant inUtc(String text) {
    return read(text, true).map(Time::at).orElse(null);
  }

  /** {@code dayFirst} decides a date such as 01/02/2026. With dots, the day is always first. */
  public static Optional<Time> read(String input, boolean dayFirst) {
    Instant exact = input.length() == 20 && input.endsWith("Z") ? Timestamps.tryParse(input) : null;
    if (exact != null || input.length() > 60) {
      return Optional.ofNullable(exact).map(at -> new Time(at, TimePrecision.DATED));
    }
    String text = input.strip().replaceAll("[\\s\u00a0\u202f]++", " ");
    try {
      boolean number = text.matches("\\d{5}([.,]\\d++)?|\\d{10}(\\.\\d++|\\d{3})?");
      return Optional.ofNullable(number ? fromNumber(text) : fromText(text, dayFirst))
          .filter(time -> Ticks.fits(time.at()));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  /** A spreadsheet's days, or Unix seconds or milliseconds. */
  private static Time fromNumber(String text) {
    double number = Double.parseDouble(text.replace(',', '.'));
    return new Time(
        number < 1e5
            ? SERIAL_ZERO.plusSeconds(Math.round(number * 86_400))
            : Instant.ofEpochMilli(Math.round(number < 1e10 ? number * 1000 : number)),
        TimePrecision.DATED);
  }

  private static @Nullable Time fromText(String text, boolean dayFirst) {
    Matcher found = SHAPE.matcher(text);
    if (text.isEmpty() || !found.matches()) {
      return null;
    }
    int hour = number(found.group("h"));
    String half = found.group("half");
    LocalTime time =
        LocalTime.of(
            half == null || hour > 12 ? hour : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0),
            number(found.group("m")),
            number(found.group("s")),
            number((Objects.toString(found.group("f"), "") + "000000000").substring(0, 9)));
    ZoneOffset zone = ZoneOffset.of(Objects.toString(found.group("zone"), "Z"));
    String date =
        found.group("date").toLowerCase(Locale.ROOT).replaceAll("(?<=\\d)(st|nd|rd|th)\\b", "");
    if (date.isEmpty()) {
      LocalDate yesterday = LocalDate.ofInstant(TimePrecision.NOW, ZoneOffset.UTC).minusDays(1);
      return new Time(yesterday.atTime(time).toInstant(zone), TimePrecision.DATELESS);
    }
    List<String> parts = new ArrayList<>(List.of(date.split("[-/., ]++", 0)));
    int monthNameIndex = -1;
    for (int i = 0; i < parts.size() && monthNameIndex < 0; i++) {
      String part = parts.get(i);
      if (part.matches("[a-z]{3,9}") && MONTHS.contains(part.substring(0, 3))) {
        parts.set(i, String.valueOf(MONTHS.indexOf(part.substring(0, 3)) + 1));
        monthNameIndex = i;
      }
    }
    boolean yearless = parts.size() == 2 && monthNameIndex >= 0;
    if ((parts.size() != 3 && !yearless)
        || !parts.stream().allMatch(part -> part.matches("\\d{1,4}"))) {
      return null;
    }
    int[] numbers = parts.stream().mapToInt(Integer::parseInt).toArray();
    int month =
        monthNameIndex >= 0
            ? Math.min(monthNameIndex, 1)
            : numbers[0] > 31 || dayFirst || date.contains(".") ? 1 : 0;
    LocalDate day =
        numbers[0] > 31 && !yearless
            ? LocalDate.of(numbers[0], numbers[1], numbers[2])
            : LocalDate.of(
                yearless ? FileEvidence.NO_YEAR : numbers[2] + (numbers[2] < 100 ? 2000 : 0),
                numbers[month],
                numbers[1 - month]);
    return new Time(
        day.atTime(time).toInstant(zone), yearless ? TimePrecision.YEARLESS : TimePrecision.DATED);
  }

  /** Whether swapping the day and the month of a numeric date could change its meaning. */
  public static boolean dependsOnOrder(String text) {
    Matcher found = NUMERIC.matcher(text.strip());
    return found.lookingAt()
        && !found.group(2).equals(".")
        && number(found.group(1)) != number(found.group(3));
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
