package io.holdfast.report.chart;

import io.holdfast.judge.Result;
import io.holdfast.recording.ExtraSubjects;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.report.model.Incident.RuleViolation;
import io.holdfast.report.model.SignalStyles;
import io.holdfast.report.model.StateStyle;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One row of a chart: a subject or a window over time.
 *
 * @param namespace empty if it has none
 * @param timeGuessed whether its records have lengths but no times, and were put at the start of
 *     their run
 * @param alive when the subject existed
 * @param foldedUnder the kind under which the lane is hidden at first; empty if it is shown
 */
public record Lane(
    String id,
    String name,
    String namespace,
    boolean timeGuessed,
    Span alive,
    List<Track> tracks,
    List<RuleViolation> marks,
    String foldedUnder) {
  /** One signal. The time between its pieces is unknown. */
  public record Track(String name, List<Piece> pieces) {}

  /**
   * A state, and how it is drawn.
   *
   * @param openStart whether nothing is known of the time just before it
   * @param openEnd the same for the time just after it
   */
  public record Piece(Segment segment, StateStyle style, boolean openStart, boolean openEnd) {}

  static Lane of(Recording recording, Subject subject, List<Result> results) {
    History history = recording.history(subject);
    List<RuleViolation> marks = new ArrayList<>();
    for (Result result : results) {
      result.violations().forEach(violation -> marks.add(new RuleViolation(result, violation)));
    }
    if (subject
        .isAll()) { // It stands for the subjects that a rule counts, and has no signals of its own.
      return new Lane(
          subject.id(),
          subject.kind().apiName() + ", counted together",
          "",
          false,
          Span.ALWAYS,
          List.of(),
          marks,
          "");
    }
    Span alive =
        history.exists().spans(Truth.POSSIBLE).stream().reduce(Span::hull).orElse(Span.ALWAYS);
    SignalStyles styles = new SignalStyles(recording, subject);
    List<Track> tracks = new ArrayList<>();
    for (String name : signalsToDraw(history, styles, results)) {
      Signal signal = history.signal(name).merged();
      List<Piece> pieces =
          signal.segments().stream()
              .filter(segment -> isDrawn(segment, marks))
              .map(
                  segment ->
                      piece(segment, styles.of(name, segment), signal, history, recording.end()))
              .filter(piece -> piece.style().standsOut() || piece.segment().span().overlaps(alive))
              .toList();
      tracks.add(new Track(name, pieces));
    }
    return new Lane(
        subject.id(),
        subject.displayName(),
        subject.namespace(),
        !history.detail(ExtraSubjects.TIME_GUESSED).isEmpty(),
        alive,
        tracks,
        marks,
        "");
  }

  private static Piece piece(
      Segment segment, StateStyle style, Signal signal, History history, long end) {
    Span span = segment.span();
    Segment next = signal.at(span.to());
    boolean openStart =
        span.from() == Ticks.BEGINNING
            || (signal.at(span.from() - 1) == null
                && history.exists().at(span.from() - 1) >= Truth.UNKNOWN);
    boolean openEnd =
        span.to() >= end
            || ((next == null || next.basis() == Basis.HINTED)
                && history.exists().at(span.to()) >= Truth.UNKNOWN);
    return new Piece(segment, style, openStart, openEnd);
  }

  /** The usual signals, then those that a broken rule tests, then the version. */
  private static Set<String> signalsToDraw(
      History history, SignalStyles styles, List<Result> results) {
    Set<String> names = new LinkedHashSet<>(styles.drawn());
    results.stream()
        .filter(result -> !result.violations().isEmpty())
        .flatMap(result -> result.decidingCase().form().expr().signalTests())
        .filter(test -> test.subject() == null && !Names.isDerived(test.signal()))
        .forEach(test -> names.add(test.signal()));
    names.remove(Names.VERSION);
    if (names.isEmpty()) {
      names.add(history.subject().isMonitored() ? Names.AVAILABLE : Names.HEALTH);
    }
    if (history.signal(Names.VERSION).last().isPresent()) {
      names.add(Names.VERSION);
    }
    return names;
  }

  /** The instant before a snapshot's transition time is drawn only where it broke a rule. */
  private static boolean isDrawn(Segment segment, List<RuleViolation> marks) {
    return segment.basis() != Basis.HINTED
        || marks.stream().anyMatch(mark -> mark.violation().span().overlaps(segment.span()));
  }

  /** Returns the lane of a window. */
  static Lane band(String name, Truth truth) {
    List<Piece> pieces = new ArrayList<>();
    for (long at = Ticks.BEGINNING; at < Ticks.FOREVER; at = truth.stepAt(at).to()) {
      int grade = truth.at(at);
      if (Math.abs(grade) >= Truth.SURE) {
        State state = State.of(grade > 0 ? Names.TRUE : Names.FALSE);
        var segment = new Segment(truth.stepAt(at), state, Basis.of(grade), FileLocation.of(""));
        pieces.add(
            new Piece(segment, grade > 0 ? StateStyle.BAND : StateStyle.QUIET, false, false));
      }
    }
    return new Lane(
        name, name, "", false, Span.ALWAYS, List.of(new Track(name, pieces)), List.of(), "");
  }

  Lane foldUnder(String kind) {
    return new Lane(id, name, namespace, timeGuessed, alive, tracks, marks, kind);
  }

  /** The tracks that are drawn as bars. The version is drawn as a point at each change. */
  public List<Track> bars() {
    return tracks.stream().filter(track -> !track.name().equals(Names.VERSION)).toList();
  }

  public boolean isQuiet(Span span) {
    return marks.isEmpty()
        && pieces()
            .noneMatch(piece -> piece.style().standsOut() && piece.segment().span().overlaps(span));
  }

  /** Whether it breaks a rule, or is down or degraded at a time when that is not expected. */
  boolean showsTrouble(Truth expected) {
    return !marks.isEmpty()
        || pieces()
            .anyMatch(
                piece ->
                    piece.style().isTrouble() && expected.min(piece.segment().span()) < Truth.SURE);
  }

  /** The spans of all its states and violations. */
  Stream<Span> spans() {
    return Stream.concat(
        pieces().map(piece -> piece.segment().span()),
        marks.stream().map(mark -> mark.violation().span()));
  }

  private Stream<Piece> pieces() {
    return tracks.stream().flatMap(track -> track.pieces().stream());
  }
}
