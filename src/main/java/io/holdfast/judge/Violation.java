package io.holdfast.judge;

import io.holdfast.rules.Exemption;
import io.holdfast.rules.Rule;
import io.holdfast.rules.Severity;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One episode that breaks a rule, taken whole.
 *
 * @param openStart whether it may have begun earlier
 * @param openEnd whether it may have gone on
 * @param what the state in words, such as {@code Available=False}
 * @param weak whether its evidence is only good enough for a warning
 * @param note why it is weak, or what else a reader needs to make sense of it; may be empty
 * @param coincidences what coincided with it
 * @param episodes its parts; several in a loop or a total
 * @param reasons every reason on record in them
 * @param exceptions those that together cover it; empty if it is not covered
 * @param ruleCase the case of the rule that it breaks
 * @param reported whether origin's JUnit reports it for a monitor run that the inputs lack
 * @param measured the length that broke a bound, if {@code what} says it
 * @param subjects those that make a count break the rule, up to a limit
 * @param truths what its case was judged against
 */
public record Violation(
    Span span,
    boolean openStart,
    boolean openEnd,
    String what,
    @Nullable String reason,
    @Nullable String message,
    Basis basis,
    @Nullable FileLocation source,
    boolean weak,
    String note,
    List<Coincidence> coincidences,
    @Nullable Loop loop,
    List<Span> episodes,
    List<String> reasons,
    List<Exemption> exceptions,
    Rule.Case ruleCase,
    boolean reported,
    @Nullable Duration measured,
    List<Subject> subjects,
    ResultTruths truths) {

  public Severity severity() {
    return ruleCase.severity();
  }

  /** Empty if only a snapshot's transition time shows the violation. */
  public Optional<Duration> length() {
    return basis == Basis.HINTED
        ? Optional.empty()
        : Optional.of(measured == null ? span.length() : measured);
  }

  public boolean isExcepted() {
    return !exceptions.isEmpty();
  }

  /** Equal for violations that differ only in their case. Reports show such violations once. */
  List<?> key() {
    return Arrays.asList(
        span,
        openStart,
        openEnd,
        what,
        reason,
        message,
        basis,
        source,
        weak,
        note,
        subjects,
        loop,
        episodes,
        reasons,
        exceptions,
        severity(),
        reported);
  }
}
