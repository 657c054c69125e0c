package io.holdfast.judge;

import static java.util.Objects.requireNonNull;

import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.timeline.Recording;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.util.List;

/** Says whether an exception could have applied in a recording, had its fault occurred. */
public final class Eligibility {
  private Eligibility() {}

  /**
   * It names something that was judged, has not expired, and its facts and windows do not rule it
   * out.
   */
  public static boolean of(Exemption exception, Recording recording, List<Result> results) {
    return !Excuses.hasExpired(exception, recording)
        && results.stream()
            .filter(
                result ->
                    result.subject() != null
                        && result.verdict() != Verdict.UNKNOWN
                        && result.verdict() != Verdict.SKIPPED
                        && exception.names(result.rule(), result.subject()))
            .findFirst()
            .filter(
                result ->
                    exception.during() == null
                        || bySetting(
                                    exception.during(),
                                    new Evaluator(
                                        recording,
                                        recording.history(requireNonNull(result.subject())),
                                        Span.ALWAYS))
                                .max()
                            >= Truth.UNKNOWN)
            .isPresent();
  }

  private static Truth bySetting(Expr expr, Evaluator evaluator) {
    if (expr instanceof Expr.OfSignal || expr instanceof Expr.Latch) {
      return Truth.constant(Truth.UNKNOWN);
    }
    if (expr instanceof Expr.Not not) {
      return bySetting(not.inner(), evaluator).not();
    }
    return expr.children().stream()
        .map(part -> bySetting(part, evaluator))
        .reduce(expr instanceof Expr.And ? Truth::and : Truth::or)
        .orElseGet(() -> evaluator.truth(expr));
  }
}
