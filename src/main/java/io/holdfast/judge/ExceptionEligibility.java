package io.holdfast.judge;

import static java.util.Objects.requireNonNull;

import io.holdfast.recording.Recording;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.List;

/**
 * Says whether a recording tried an exception: whether it would have applied, had its fault
 * occurred.
 */
public final class ExceptionEligibility {
  private ExceptionEligibility() {}

  /**
   * It has not expired, and what it names was judged at a time when its {@code while} surely held.
   */
  public static boolean of(Exemption exception, Recording recording, List<Result> results) {
    return !ExceptionMatcher.hasExpired(exception, recording)
        && results.stream()
            .anyMatch(
                result ->
                    result.subject() != null
                        && result.verdict() != Verdict.UNKNOWN
                        && result.verdict() != Verdict.SKIPPED
                        && exception.names(result.rule(), result.subject())
                        && isReached(exception, result, recording));
  }

  private static boolean isReached(Exemption exception, Result result, Recording recording) {
    Expr during = exception.during();
    if (during == null) {
      return true;
    }
    Evaluator evaluator =
        new Evaluator(recording, recording.history(requireNonNull(result.subject())), Span.ALWAYS);
    Truth situation = situation(during, evaluator, true);
    return situation.max() >= Truth.SURE
        && result.rule().cases().stream()
            .filter(one -> one.selector().matches(evaluator.history().subject()))
            .anyMatch(
                one ->
                    situation.and(CaseContext.of(evaluator, one, Span.ALWAYS).scope()).max()
                        >= Truth.SURE);
  }

  /**
   * The subject's own condition is the fault itself, so a test of it gets the answer that is
   * wanted.
   */
  private static Truth situation(Expr expr, Evaluator evaluator, boolean wanted) {
    if (expr instanceof Expr.OfSignal test && isOfFault(test, evaluator.history().subject())) {
      return Truth.constant(wanted ? Truth.TRUE : Truth.FALSE);
    }
    if (expr instanceof Expr.Not not) {
      return situation(not.inner(), evaluator, !wanted).not();
    }
    if (expr instanceof Expr.And || expr instanceof Expr.Or) {
      return expr.children().stream()
          .map(part -> situation(part, evaluator, wanted))
          .reduce(expr instanceof Expr.And ? Truth::and : Truth::or)
          .orElseThrow();
    }
    return evaluator.truth(expr);
  }

  private static boolean isOfFault(Expr.OfSignal test, Subject own) {
    return (test.subject() == null || test.subject().equals(own))
        && (Names.isCondition(test.signal().replace(Names.MONITOR, ""))
            || test.signal().equals(Names.PHASE));
  }
}
