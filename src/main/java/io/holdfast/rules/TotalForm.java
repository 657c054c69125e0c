package io.holdfast.rules;

import io.holdfast.timeline.Truth;

/**
 * A form that adds up time. Exceptions take time out of the sum, and do not cover its violations
 * whole.
 */
public interface TotalForm extends Form {
  /** Checks the time in which {@code excepted} is false. */
  FormResult check(CaseContext context, Truth excepted);
}
