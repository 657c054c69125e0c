package io.holdfast.replay;

import io.holdfast.recording.Recording;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * What a what-if makes of one episode.
 *
 * @param open whether its end is not on record
 * @param gone how much of it, from its start, is no longer there
 * @param note may be empty
 */
public record Episode(
    String whatIf,
    Subject subject,
    String signal,
    Span span,
    boolean open,
    Answer answer,
    Duration gone,
    String note) {
  /** The answers. */
  public enum Answer {
    KEPT,
    SHORTENED,
    REMOVED,
    UNDECIDED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The episodes in which a statement surely holds, those that ended in the install apart. */
  static List<Span> of(Truth holds, Recording recording) {
    return holds.spans(Truth.SURE, new Span(Ticks.BEGINNING, recording.end())).stream()
        .filter(span -> !recording.install().contains(span.from()) || span.to() == recording.end())
        .toList();
  }

  static boolean isOpen(Truth holds, Span span, Recording recording) {
    return span.to() >= recording.end() || holds.at(span.to()) >= Truth.UNKNOWN;
  }

  /** A segment that a what-if puts in place of what was recorded. */
  static Segment instead(Span span, String value, FileLocation source) {
    return new Segment(span, new State(value, "", ""), Basis.INFERRED, source);
  }
}
