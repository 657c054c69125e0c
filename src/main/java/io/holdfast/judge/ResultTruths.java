package io.holdfast.judge;

import io.holdfast.recording.Recording;
import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Evaluation;
import io.holdfast.rules.Evaluator;
import io.holdfast.rules.Rule;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;

/**
 * What a result was judged against, for reports that draw it.
 *
 * @param known true where the rule's expression can be decided
 * @param scope the time in which the rule applies
 */
public record ResultTruths(Truth known, Truth scope) {
  public static ResultTruths of(Recording recording, Subject subject, Rule.Case ruleCase) {
    Evaluator evaluator = new Evaluation(recording, Span.ALWAYS).of(subject, ruleCase);
    CaseContext context = CaseContext.of(evaluator, ruleCase, Span.ALWAYS);
    return new ResultTruths(context.truth().uncertain().not(), context.fullScope());
  }
}
