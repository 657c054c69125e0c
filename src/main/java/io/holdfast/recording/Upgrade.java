package io.holdfast.recording;

import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Span;
import org.jspecify.annotations.Nullable;

/**
 * One upgrade.
 *
 * @param open whether it had not ended when its span did
 * @param result null when the evidence does not tell
 * @param note how it failed, if it did
 */
public record Upgrade(
    Span span,
    boolean open,
    @Nullable String fromVersion,
    @Nullable String toVersion,
    @Nullable Result result,
    String note,
    Basis basis,
    FileLocation source) {

  /** How an upgrade ended. */
  public enum Result {
    COMPLETED("Completed"),
    FAILED("Failed"),
    RUNNING("Running");

    private final String label;

    Result(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }

  public Upgrade between(@Nullable String from, @Nullable String to) {
    return new Upgrade(span, open, from, to, result, note, basis, source);
  }

  public Upgrade until(long end) {
    return new Upgrade(
        new Span(span.from(), end), open, fromVersion, toVersion, result, note, basis, source);
  }

  public Upgrade ended(@Nullable Result how, String why) {
    return new Upgrade(span, open, fromVersion, toVersion, how, why, basis, source);
  }
}
