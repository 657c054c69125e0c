package io.holdfast.read.monitor;

import io.holdfast.timeline.Timestamps;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a monitor's text output, which has no year.
 *
 * @param length null for an instant, and negative for a span that has no end
 * @param rest the locator and the message
 */
public record MonitorLine(
    MonthDay day,
    LocalTime time,
    @Nullable Duration length,
    String rest,
    int line,
    boolean warning) {
  private static final List<String> MONTHS =
      List.of("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec");
  private static final String SHAPE =
      "([A-Z][a-z]{2}) +(\\d\\d?) (\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{3})?) (?:- +(-?\\d{1,15})(ms|s)"
          + " +)?([IWE]) ";
  private static final Pattern LINE = Pattern.compile("\\s*+" + SHAPE + "(.*)", Pattern.DOTALL);
  private static final Pattern ANYWHERE = Pattern.compile("(?m)^" + SHAPE + "[a-z-]++/");
  private static final Pattern QUOTED = Pattern.compile(SHAPE + "[a-z-]++/");
  private static final Duration LONGEST = Duration.ofDays(366);

  /** Nothing marks the end of a locator, so it ends at the first key that is not one of these. */
  private static final Set<String> LOCATOR_KEYS =
      Stream.of(
              List.of("ns", "namespace", "node", "pod", "uid", "container", "name"),
              List.of("hmsg", "alert", "row", "route", BackendOutages.KEY),
              List.of("disruption", "connection", "load-balancer", "protocol", "target"),
              Interval.SUBJECT_AND_WORKLOAD_KEYS)
          .flatMap(List::stream)
          .collect(Collectors.toSet());

  /** Where a monitor's line begins in a line that quotes it; -1 if none does. */
  public static int startIn(String text) {
    Matcher found = QUOTED.matcher(text);
    return text.contains("/") && found.find() ? found.start() : -1;
  }

  public static boolean isIn(String head) {
    return ANYWHERE.matcher(head).find();
  }

  public static @Nullable MonitorLine parse(String text, int line) {
    if (text.startsWith("time=")) {
      return null;
    }
    Matcher found = LINE.matcher(text);
    if (!found.matches() || !MONTHS.contains(found.group(1))) {
      return null;
    }
    try {
      MonthDay day =
          MonthDay.of(MONTHS.indexOf(found.group(1)) + 1, Integer.parseInt(found.group(2)));
      ChronoUnit unit = "ms".equals(found.group(5)) ? ChronoUnit.MILLIS : ChronoUnit.SECONDS;
      Duration length =
          found.group(4) == null ? null : Duration.of(Long.parseLong(found.group(4)), unit);
      LocalTime time = Timestamps.timeOfDay(found.group(3));
      boolean warning = !found.group(6).equals("I");
      return new MonitorLine(day, time, length, found.group(7).stripTrailing(), line, warning);
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** The line without its number, so that repeated lines are equal. */
  public List<Object> content() {
    return Arrays.asList(day, time, length, rest);
  }

  public Instant inYear(int year) {
    return Timestamps.inYear(day, time, year);
  }

  /** The line's time in the year that puts it nearest to a known time. */
  public Instant near(Instant known) {
    return Timestamps.near(day, time, known);
  }

  /** When the line ends, if it does. */
  public @Nullable Instant end(Instant start) {
    return length == null
        ? start
        : length.isNegative() || length.compareTo(LONGEST) > 0 ? null : start.plus(length);
  }

  public Map<String, String> keys() {
    boolean oneWord =
        rest.startsWith("clusteroperator/") || rest.startsWith("clusterversion/version ");
    return Interval.leadingPairs(oneWord ? rest.split(" ", 2)[0] : rest, LOCATOR_KEYS::contains);
  }

  public Interval interval(Instant start) {
    Map<String, String> keys = keys();
    String[] words = rest.split(" ", keys.size() + 1);
    String message = words.length > keys.size() ? words[keys.size()].replace("\\n", "\n") : "";
    boolean span = length != null;
    return new Interval("text", keys, Map.of(), message, start, end(start), span, line, warning);
  }
}
