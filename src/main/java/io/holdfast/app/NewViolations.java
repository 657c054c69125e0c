package io.holdfast.app;

import io.holdfast.judge.Result;
import io.holdfast.judge.Verdict;
import io.holdfast.judge.Violation;
import io.holdfast.recording.Recording;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.prose.TimeFormatter;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Severity;
import io.holdfast.rules.forms.Eventually;
import io.holdfast.timeline.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds the violations in a growing recording that nothing later can undo, each once. */
final class NewViolations {
  /** More lines than this help nobody, and the report counts the rest. */
  private static final int MOST_LINES = 1000;

  private final Set<List<Object>> shown = new HashSet<>();
  private volatile int count;

  record Found(Verdict verdict, long at, String line) {}

  /** How many the latest report had. */
  int count() {
    return count;
  }

  /** Those that no earlier report had, in the order of time. */
  List<Found> in(CheckReport report) {
    TimeFormatter times = new TimeFormatter(report.recording());
    List<Found> found = new ArrayList<>();
    int all = 0;
    for (Result result : report.results()) {
      for (Violation one : sure(result, report.recording()).toList()) {
        all++;
        if (shown.size() < MOST_LINES
            && shown.add(Arrays.asList(result.rule().id(), result.subject(), one.span().from()))) {
          String reason = StringUtils.isEmpty(one.reason()) ? "" : " (" + one.reason() + ")";
          found.add(
              new Found(
                  verdictOf(one),
                  one.span().from(),
                  times.time(one.span().from())
                      + " "
                      + result.subject()
                      + " "
                      + one.what()
                      + reason
                      + " breaks "
                      + result.rule().id()));
        }
      }
    }
    count = all;
    found.sort(Comparator.comparingLong(Found::at));
    return found;
  }

  static boolean surelyFails(CheckReport report) {
    return report.results().stream()
        .flatMap(result -> sure(result, report.recording()))
        .anyMatch(one -> report.gate().fails(verdictOf(one)));
  }

  private static Verdict verdictOf(Violation violation) {
    return violation.severity() == Severity.ERROR ? Verdict.FAIL : Verdict.WARN;
  }

  /**
   * What is judged at the capture, or must be reached in a scope that is still open, may yet come
   * right.
   */
  private static Stream<Violation> sure(Result result, Recording recording) {
    return result.violations().stream()
        .filter(
            one ->
                !one.isExcepted()
                    && !one.weak()
                    && one.ruleCase()
                        .expressions()
                        .flatMap(Expr::all)
                        .noneMatch(new Expr.InWindow(Names.CAPTURE)::equals)
                    && !(one.ruleCase().form() instanceof Eventually
                        && one.span().to() >= recording.end()));
  }
}
