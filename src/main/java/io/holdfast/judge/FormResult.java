package io.holdfast.judge;

import io.holdfast.rules.Form;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Truth;
import java.util.List;

/**
 * What one form finds.
 *
 * @param doubt true where a further violation may hide
 * @param passBasis the weakest evidence that a pass would need
 * @param ifInScope what surely happened, at a time when the rule may or may not apply
 */
record FormResult(
    List<RawViolation> breaches, Truth doubt, Basis passBasis, List<RawViolation> ifInScope) {
  FormResult(List<RawViolation> breaches, Truth doubt, Basis passBasis) {
    this(breaches, doubt, passBasis, List.of());
  }

  static FormResult of(CaseContext frame) {
    Form form = frame.ruleCase().form();
    if (form instanceof Form.Never never) {
      return new NeverCheck(frame, never).find();
    }
    if (form instanceof Form.NeverStarts starts) {
      return new StartsCheck(frame, starts).find();
    }
    if (form instanceof Form.Transitions transitions) {
      return new TransitionsCheck(frame, transitions).find();
    }
    if (form instanceof Form.Eventually) {
      return new EventuallyCheck(frame).find();
    }
    throw new IllegalStateException("no check for " + form);
  }
}
