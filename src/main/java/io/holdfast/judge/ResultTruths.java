package io.holdfast.judge;

import io.holdfast.rules.CaseContext;
import io.holdfast.timeline.Truth;

/**
 * What a result was judged against, for reports that draw it.
 *
 * @param known true where the rule's expression can be decided
 * @param scope the time in which the rule applies
 */
public record ResultTruths(Truth known, Truth scope) {
  static ResultTruths of(CaseContext context) {
    return new ResultTruths(context.truth().uncertain().not(), context.fullScope());
  }
}
