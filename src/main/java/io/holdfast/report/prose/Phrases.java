package io.holdfast.report.prose;

import io.holdfast.judge.Loop;
import io.holdfast.judge.Result;
import io.holdfast.rules.Exemption;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts, names and lists, as several reports print them. */
public final class Phrases {
  /** More subjects than this are counted instead of named. */
  static final int SUBJECTS_NAMED = 3;

  private Phrases() {}

  public static String padded(String text, int width) {
    return text + " ".repeat(Math.max(0, width - text.codePointCount(0, text.length())));
  }

  /** Removes the kind from ClusterOperators' ids, and leaves other ids as they are. */
  public static String shortId(String id) {
    return id.replace(Kind.CLUSTER_OPERATOR.prefix() + "/", "");
  }

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  public static String ticket(Exemption exception) {
    return exception.id() + (exception.ticket() == null ? "" : " (" + exception.ticket() + ")");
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
