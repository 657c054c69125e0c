package io.holdfast.timeline;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parses and formats durations such as {@code 90s}, {@code 10m} and {@code 1h30m}. */
public final class Durations {
  private static final Pattern PART = Pattern.compile("(\\d{1,9})(ms|s|m|h|d)");
  private static final Map<String, Long> UNIT_MILLIS =
      Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
  private static final Duration LONGEST = Duration.ofDays(3650);

  private Durations() {}

  /** Throws {@link IllegalArgumentException}, with a message for the user, if it is invalid. */
  public static Duration parse(String text) {
    Duration sum = Duration.ZERO;
    Matcher part = PART.matcher(text);
    int end = 0;
    while (part.region(end, text.length()).lookingAt()) {
      long unit = requireNonNull(UNIT_MILLIS.get(part.group(2)));
      sum = sum.plusMillis(Long.parseLong(part.group(1)) * unit);
      end = part.end();
    }
    if (end == 0 || end < text.length() || sum.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a duration such as 90s, 10m or 1h30m");
    }
    return sum;
  }

  /** Formats a duration to about three significant figures. */
  public static String format(Duration length) {
    long seconds = length.toSeconds();
    if (length.toMillis() % 1000 != 0 && seconds < 10) {
      return seconds == 0
          ? length.toMillis() + "ms"
          : seconds + "." + length.toMillisPart() / 100 + "s";
    }
    if (seconds < 60) {
      return seconds + "s";
    }
    if (seconds < 3600) {
      return pair(length.toMinutes(), "m", length.toSecondsPart(), "s");
    }
    return length.toHours() < 48
        ? pair(length.toHours(), "h", length.toMinutesPart(), "m")
        : pair(length.toDays(), "d", length.toHoursPart(), "h");
  }

  private static String pair(long large, String largeUnit, int small, String smallUnit) {
    return large + largeUnit + (small == 0 ? "" : small + smallUnit);
  }

  /** Formats a duration without rounding, so that {@link #parse} returns the same value. */
  public static String exact(Duration length) {
    String text =
        Stream.of(
                length.toHours() + "h",
                length.toMinutesPart() + "m",
                length.toSecondsPart() + "s",
                length.toMillisPart() + "ms")
            .filter(part -> !part.startsWith("0"))
            .collect(Collectors.joining());
    return text.isEmpty() ? "0s" : text;
  }
}
