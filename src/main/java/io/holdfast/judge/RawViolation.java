package io.holdfast.judge;

import io.holdfast.evidence.Observation.TestFailure;
import io.holdfast.timeline.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A violation before exceptions are weighed.
 *
 * @param episodes the whole episodes that make it up, in order; one, but for {@code times}
 * @param grade how surely it happened
 * @param what its description, or null to name the state that caused it
 * @param weakness why it gives a warning at most, or null if it is firm
 * @param reported the test of origin's that shows it; null if the recording does
 */
record RawViolation(
    List<Span> episodes,
    int grade,
    @Nullable String what,
    @Nullable String weakness,
    @Nullable TestFailure reported) {
  static final String HINTED =
      "only a transition time shows this, and some operators move that time with no change";

  RawViolation(List<Span> episodes, int grade, @Nullable String what, @Nullable String weakness) {
    this(episodes, grade, what, weakness, null);
  }

  Span span() {
    return episodes.get(0).hull(episodes.get(episodes.size() - 1));
  }
}
