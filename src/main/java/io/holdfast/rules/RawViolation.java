package io.holdfast.rules;

import io.holdfast.evidence.Observation.TestFailure;
import io.holdfast.timeline.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A violation before exceptions are applied.
 *
 * @param episodes its whole episodes, in order; several only with {@code times}
 * @param grade how surely it happened
 * @param what its description, or null to describe it by the subject's state
 * @param warningReason why it can only warn, or null if it can fail the rule
 * @param reported the failed test of origin's that reports it; null if the recording shows it
 */
public record RawViolation(
    List<Span> episodes,
    int grade,
    @Nullable String what,
    @Nullable String warningReason,
    @Nullable TestFailure reported) {
  public static final String HINTED =
      "only a transition time shows this, and some operators move that time with no change";

  /** A single episode, described by the subject's state. */
  public static RawViolation of(Span episode, int grade, @Nullable String warningReason) {
    return new RawViolation(List.of(episode), grade, null, warningReason, null);
  }

  public Span span() {
    return episodes.get(0).hull(episodes.get(episodes.size() - 1));
  }
}
