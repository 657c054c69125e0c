package io.holdfast.replay;

import io.holdfast.recording.Recording;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * The effect of a what-if on one episode: a span in which a signal has a bad value.
 *
 * @param open whether its end is not recorded
 * @param removed how much of it, from its start, the what-if removes
 */
public record Episode(
    String whatIf,
    Subject subject,
    String signal,
    Span span,
    boolean open,
    Answer answer,
    Duration removed,
    String note) {
  /** What happens to the episode. */
  public enum Answer {
    KEPT,
    SHORTENED,
    REMOVED,
    UNDECIDED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * The spans in which a statement is surely true. One that began during the install is left out,
   * unless it lasts to the end of the recording.
   */
  static List<Span> spans(Truth holds, Recording recording) {
    return holds.spans(Truth.SURE, Span.before(recording.end())).stream()
        .filter(span -> !recording.install().contains(span.from()) || span.to() == recording.end())
        .toList();
  }

  static boolean isOpen(Truth holds, Span span, Recording recording) {
    return span.to() >= recording.end() || holds.at(span.to()) >= Truth.UNKNOWN;
  }

  /** A segment that a what-if puts in place of what was recorded. */
  static Segment replacement(Span span, String value, FileLocation source) {
    return new Segment(span, new State(value, "", ""), Basis.INFERRED, source);
  }
}
