package io.holdfast.judge;

import io.holdfast.rules.Exemption;
import io.holdfast.rules.Severity;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Span;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One episode that breaks a rule, taken whole.
 *
 * @param openStart whether it may have begun earlier
 * @param openEnd whether it may have gone on
 * @param what the state in words, such as {@code Available=False}
 * @param weak whether it rests on evidence that gives a warning at most
 * @param note why it is weak, or what else a reader needs to make sense of it; may be empty
 * @param context what coincided with it
 * @param episodes its parts; one, but for a loop
 * @param reasons every reason on record in them
 * @param exceptions those that together cover it; empty if it is not covered
 * @param severity that of the rule's case that it breaks
 * @param reported whether it is origin's report, of a phase that the inputs have no recording of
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
    List<Coincidence> context,
    @Nullable Loop loop,
    List<Span> episodes,
    List<String> reasons,
    List<Exemption> exceptions,
    Severity severity,
    boolean reported) {

  /** The instant before a snapshot's transition time has no length. */
  public Optional<Duration> length() {
    return basis == Basis.HINTED ? Optional.empty() : Optional.of(span.length());
  }

  public boolean isExcepted() {
    return !exceptions.isEmpty();
  }
}
