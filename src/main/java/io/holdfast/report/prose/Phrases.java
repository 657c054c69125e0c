package io.holdfast.report.prose;

import io.holdfast.evidence.TimePrecision;
import io.holdfast.judge.Loop;
import io.holdfast.judge.Result;
import io.holdfast.judge.Violation;
import io.holdfast.rules.Exemption;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Times, lengths and counts as the reports for people spell them. */
public record Phrases(TimePrecision clock) {
  static final int SUBJECTS_NAMED = 3;

  private static final DateTimeFormatter DATE = utc("uuuu-MM-dd");
  private static final DateTimeFormatter DAY = utc("MMM dd");
  private static final DateTimeFormatter TIME = utc("HH:mm:ss");

  public String time(long tick) {
    Instant time = Ticks.instant(tick);
    return switch (clock) {
      case DATED -> DATE.format(time) + " " + TIME.format(time);
      case YEARLESS -> DAY.format(time) + " " + TIME.format(time);
      case DATELESS -> TIME.format(time);
      case RELATIVE ->
          age(tick).toSeconds() == 0
              ? "the capture"
              : Durations.format(age(tick)) + " before the capture";
    };
  }

  private static Duration age(long tick) {
    return new Span(tick, Ticks.of(TimePrecision.NOW)).length().truncatedTo(ChronoUnit.SECONDS);
  }

  /** The same with its zone, where it has one. */
  String zoned(String times) {
    return times + (clock == TimePrecision.RELATIVE ? "" : " UTC");
  }

  /** As much of a time as tells it from others in a view. */
  public String brief(long tick, Span view) {
    Instant time = Ticks.instant(tick);
    if (clock.compareTo(TimePrecision.DATELESS) >= 0) {
      return clock == TimePrecision.DATELESS
          ? TIME.format(time)
          : "-" + Durations.format(age(tick));
    }
    return view.longerThan(Duration.ofDays(30)) && clock == TimePrecision.DATED
        ? DATE.format(time)
        : view.longerThan(Duration.ofDays(1))
            ? DAY.format(time) + " " + TIME.format(time).substring(0, 5)
            : TIME.format(time);
  }

  public static String padded(String text, int width) {
    return text + " ".repeat(Math.max(0, width - text.codePointCount(0, text.length())));
  }

  public String span(Span span) {
    boolean oneDay =
        DATE.format(Ticks.instant(span.from())).equals(DATE.format(Ticks.instant(span.to())));
    return time(span.from())
        + " to "
        + (oneDay && clock != TimePrecision.RELATIVE
            ? TIME.format(Ticks.instant(span.to()))
            : time(span.to()));
  }

  /** When a violation was, and for how long. */
  public String when(Violation violation) {
    Span span = violation.span();
    if (violation.length().isEmpty()) {
      return "until " + time(span.to()) + ", for an unknown time";
    }
    if (violation.openEnd() && span.length().isZero()) {
      return "at "
          + time(span.from())
          + (violation.openStart() ? ", for an unknown time" : ", with no record after");
    }
    boolean open = violation.openStart() || violation.openEnd();
    return "for "
        + (open ? "at least " : "")
        + Durations.format(span.length())
        + ", "
        + (violation.openEnd() ? "since " + time(span.from()) : span(span));
  }

  /** An operator goes by its name alone. */
  public static String shortId(String id) {
    return id.replace(Kind.CLUSTER_OPERATOR.prefix() + "/", "");
  }

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  public static String ticket(Exemption exception) {
    return exception.id() + (exception.ticket() == null ? "" : " (" + exception.ticket() + ")");
  }

  private static DateTimeFormatter utc(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withZone(ZoneOffset.UTC);
  }

  public static String loop(Loop loop) {
    return String.join(" > ", loop.cycle())
        + "; "
        + (loop.atLeast() ? "at least " : "")
        + loop.count()
        + " times, "
        + (loop.period().isZero()
            ? "all within a second"
            : "one every " + Durations.format(loop.period()));
  }

  /** The results' subjects by name if they are few, or else their number. */
  static String subjects(List<Result> results) {
    List<Subject> subjects =
        results.stream().flatMap(result -> Stream.ofNullable(result.subject())).distinct().toList();
    if (subjects.size() > SUBJECTS_NAMED) {
      return count(
          subjects.size(),
          subjects.stream().allMatch(Subject::isOperator) ? "operator" : "subject");
    }
    return subjects.stream()
        .map(
            subject ->
                subject.isMonitored() || subject.is(Kind.CLUSTER_SERVICE_VERSION)
                    ? subject.displayName()
                    : subject.id())
        .collect(Collectors.joining(", "));
  }
}
