package io.holdfast.judge;

import static java.util.Objects.requireNonNull;

import io.holdfast.recording.Recording;
import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Evaluation;
import io.holdfast.rules.Evaluator;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.List;

/** Decides whether an exception would have applied in a recording, had its fault occurred. */
public final class ExceptionEligibility {
  private ExceptionEligibility() {}

  /** It has not expired, and its rule judged its subject while its {@code while} surely held. */
  public static boolean of(Exemption exception, Recording recording, List<Result> results) {
    Evaluation evaluation = new Evaluation(recording, Span.ALWAYS);
    return !ExceptionMatcher.hasExpired(exception, recording)
        && results.stream()
            .anyMatch(
                result ->
                    result.subject() != null
                        && result.verdict() != Verdict.UNKNOWN
                        && result.verdict() != Verdict.SKIPPED
                        && exception.appliesTo(result.rule(), result.subject())
                        && isReached(exception, result, evaluation));
  }

  private static boolean isReached(Exemption exception, Result result, Evaluation evaluation) {
    Expr during = exception.during();
    if (during == null) {
      return true;
    }
    Subject subject = requireNonNull(result.subject());
    return result.rule().cases().stream()
        .filter(
            one -> subject.isAll() ? one.soleCount().isPresent() : one.selector().matches(subject))
        .map(one -> CaseContext.of(evaluation.of(subject, one), one, Span.ALWAYS))
        .anyMatch(
            context ->
                context.scope().and(assumingFault(during, context.evaluator(), true)).max()
                    >= Truth.SURE);
  }

  /**
   * Evaluates an expression as if the fault had occurred: each test of the subject's own conditions
   * or phase gives the answer that makes the expression {@code wanted}.
   */
  private static Truth assumingFault(Expr expr, Evaluator evaluator, boolean wanted) {
    if (expr instanceof Expr.OfSignal test && testsFault(test, evaluator.history().subject())) {
      return Truth.constant(wanted ? Truth.TRUE : Truth.FALSE);
    }
    if (expr instanceof Expr.Not not) {
      return assumingFault(not.inner(), evaluator, !wanted).not();
    }
    if (expr instanceof Expr.And || expr instanceof Expr.Or) {
      return expr.children().stream()
          .map(part -> assumingFault(part, evaluator, wanted))
          .reduce(expr instanceof Expr.And ? Truth::and : Truth::or)
          .orElseThrow();
    }
    return evaluator.truth(expr);
  }

  private static boolean testsFault(Expr.OfSignal test, Subject own) {
    return test.subjectOr(own).equals(own)
        && (Names.isCondition(test.signal().replace(Names.MONITOR, ""))
            || test.signal().equals(Names.PHASE));
  }
}
