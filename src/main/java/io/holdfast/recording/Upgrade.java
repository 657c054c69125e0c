package io.holdfast.recording;

import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Span;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One upgrade of the cluster.
 *
 * @param open whether it was still running at the end of its span
 * @param result null if the evidence does not show it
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
    COMPLETED,
    FAILED,
    RUNNING;

    public String label() {
      return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
  }

  public Upgrade withVersions(@Nullable String from, @Nullable String to) {
    return new Upgrade(span, open, from, to, result, note, basis, source);
  }

  public Upgrade withEnd(long end) {
    return new Upgrade(
        new Span(span.from(), end), open, fromVersion, toVersion, result, note, basis, source);
  }

  public Upgrade withResult(@Nullable Result outcome, String failure) {
    return new Upgrade(span, open, fromVersion, toVersion, outcome, failure, basis, source);
  }
}
