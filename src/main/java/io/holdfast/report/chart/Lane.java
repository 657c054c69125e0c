package io.holdfast.report.chart;

import io.holdfast.judge.Result;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.report.model.Incident.RuleViolation;
import io.holdfast.report.model.StateStyle;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * One row of a chart: a subject or a window over time.
 *
 * @param alive when the subject existed
 */
public record Lane(
    String id, String name, Span alive, List<Track> tracks, List<RuleViolation> marks) {
  /** One signal. The time between its pieces is unknown. */
  public record Track(String name, List<Piece> pieces) {}

  public record Piece(Segment segment, StateStyle style) {}

  static Lane of(Recording recording, Subject subject, List<Result> results) {
    History history = recording.history(subject);
    List<RuleViolation> marks = new ArrayList<>();
    for (Result result : results) {
      result.violations().forEach(violation -> marks.add(new RuleViolation(result, violation)));
    }
    List<Track> tracks = new ArrayList<>();
    for (String name : signalsToDraw(recording, subject, results)) {
      String normal = recording.normal(subject, name);
      List<Piece> pieces =
          history.signal(name).merged().segments().stream()
              .filter(segment -> isDrawn(segment, marks))
              .map(segment -> new Piece(segment, StateStyle.of(name, segment.state(), normal)))
              .toList();
      tracks.add(new Track(name, pieces));
    }
    Span alive =
        history.exists().spans(Truth.POSSIBLE).stream().reduce(Span::hull).orElse(Span.ALWAYS);
    return new Lane(subject.id(), subject.displayName(), alive, tracks, marks);
  }

  /** The usual signals, then those that a broken rule tests, then the version. */
  private static Set<String> signalsToDraw(
      Recording recording, Subject subject, List<Result> results) {
    History history = recording.history(subject);
    Set<String> names = new LinkedHashSet<>();
    for (String name : StateStyle.DRAWN) {
      if (recording.normal(subject, name) != null
          || history.signal(name).segments().stream().anyMatch(s -> !s.is(Names.ABSENT))) {
        names.add(name);
      }
    }
    results.stream()
        .filter(result -> !result.violations().isEmpty())
        .flatMap(result -> result.decidingCase().form().expr().signalTests())
        .filter(test -> test.subject() == null && !Names.isDerived(test.signal()))
        .forEach(test -> names.add(test.signal()));
    names.remove(Names.VERSION);
    if (names.isEmpty()) {
      names.add(Names.AVAILABLE);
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
        pieces.add(new Piece(segment, grade > 0 ? StateStyle.BAND : StateStyle.QUIET));
      }
    }
    return new Lane(name, name, Span.ALWAYS, List.of(new Track(name, pieces)), List.of());
  }

  /** The tracks that are drawn as bars. The version is drawn as a point at each change. */
  public List<Track> bars() {
    return tracks.stream().filter(track -> !track.name().equals(Names.VERSION)).toList();
  }

  public boolean isQuiet(Span span) {
    return marks.isEmpty()
        && tracks.stream()
            .flatMap(track -> track.pieces().stream())
            .noneMatch(p -> p.style() != StateStyle.QUIET && p.segment().span().overlaps(span));
  }
}
