package io.holdfast.report.prose;

import io.holdfast.judge.Loop;
import io.holdfast.judge.Result;
import io.holdfast.rules.Exemption;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    return id.replaceAll(Kind.CLUSTER_OPERATOR.prefix() + "/(?!\\*)", "");
  }

  /** An operator's name, or any other subject's id. */
  public static String shortId(Subject subject) {
    return subject.isOperator() && !subject.isAll() ? subject.name() : subject.id();
  }

  public static String millis(long millis) {
    return Durations.format(Duration.ofMillis(millis));
  }

  /** A suffix such as " (inferred)", which is empty for an observed value. */
  public static String basisSuffix(Basis basis) {
    return basis == Basis.OBSERVED ? "" : " (" + basis.label() + ")";
  }

  /** Joins the parts that are neither null nor empty. */
  public static String join(String separator, @Nullable String... parts) {
    return Stream.of(parts)
        .filter(part -> part != null && !part.isEmpty())
        .collect(Collectors.joining(separator));
  }

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** Lists exceptions by id, each with its ticket if it has one. */
  public static String exceptions(List<Exemption> exceptions) {
    return exceptions.stream()
        .map(one -> one.id() + (one.ticket() == null ? "" : " (" + one.ticket() + ")"))
        .collect(Collectors.joining(", "));
  }

  public static String loop(Loop loop) {
    String count = (loop.atLeast() ? "at least " : "") + loop.count() + " times";
    String pace =
        loop.period().isZero()
            ? "all within a second"
            : "one every " + Durations.format(loop.period());
    return String.join(" > ", loop.cycle()) + "; " + count + ", " + pace;
  }

  /** The results' subjects by name if they are few, or else their number. */
  static String subjects(List<Result> results) {
    List<Subject> subjects =
        results.stream().flatMap(result -> Stream.ofNullable(result.subject())).distinct().toList();
    if (subjects.size() > SUBJECTS_NAMED) {
      boolean operators = subjects.stream().allMatch(Subject::isOperator);
      return count(subjects.size(), operators ? "operator" : "subject");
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
