package io.holdfast.rules;

import io.holdfast.evidence.Observation.TestFailure;
import io.holdfast.timeline.Span;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A violation before exceptions are applied.
 *
 * @param episodes its whole episodes, in order; several with {@code times}, in a total, or after a
 *     deadline
 * @param grade how surely it happened
 * @param what its description, or null to describe it by the subject's state
 * @param warningReason why it can only warn, or null if it can fail the rule
 * @param reported the failed test of origin's that reports it; null if the recording shows it
 * @param overrun present if the violation is a length that is over, or under, a bound
 */
public record RawViolation(
    List<Span> episodes,
    int grade,
    @Nullable String what,
    @Nullable String warningReason,
    @Nullable TestFailure reported,
    @Nullable Overrun overrun) {
  /**
   * What a form measured.
   *
   * @param words how they end a sentence that begins with the state, as in "for 63s in 3 outages,
   *     over the 60s allowed"
   */
  public record Overrun(Duration length, String words) {}

  public RawViolation(
      List<Span> episodes,
      int grade,
      @Nullable String what,
      @Nullable String warningReason,
      @Nullable TestFailure reported) {
    this(episodes, grade, what, warningReason, reported, null);
  }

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
