package io.holdfast.replay;

import io.holdfast.recording.Recording;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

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
   * The first word of the note on an episode whose answer is within the controller's own delays.
   */
  static final String MARGINAL = "marginal";

  public boolean isMarginal() {
    return note.startsWith(MARGINAL);
  }

  /**
   * The spans in which any of a subject's bad states surely holds. As in the judge, a state that
   * began during the install and ended before the subject's capture does not count.
   */
  static List<Span> spans(Recording recording, Subject subject, Truth... states) {
    Span recorded = Span.before(recording.end());
    Truth capture =
        recording
            .history(subject)
            .windows()
            .getOrDefault(Names.CAPTURE, Truth.constant(Truth.FALSE));
    Truth judged =
        Truth.during(
            Stream.of(states)
                .flatMap(state -> state.spans(Truth.SURE, recorded).stream())
                .filter(
                    span ->
                        !recording.install().contains(span.from())
                            || span.to() == recording.end()
                            || capture.max(span) >= Truth.SURE)
                .toList());
    return Stream.of(states).reduce(Truth::or).orElseThrow().spans(Truth.SURE, recorded).stream()
        .filter(span -> judged.max(span) >= Truth.SURE)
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
