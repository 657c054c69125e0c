package io.holdfast.report.chart;

import io.holdfast.judge.Result;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.report.model.Incident;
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
 * One subject, or one window, over time.
 *
 * @param alive when the subject existed
 */
public record Lane(
    String id, String name, Span alive, List<Track> tracks, List<Incident.Breaking> marks) {
  /** One signal. The time between its pieces is unknown. */
  public record Track(String name, List<Piece> pieces) {}

  public record Piece(Segment segment, StateStyle tone) {}

  static Lane of(Recording recording, Subject subject, List<Result> results) {
    History history = recording.history(subject);
    List<Result> broken =
        results.stream().filter(result -> !result.violations().isEmpty()).toList();
    Set<String> names = new LinkedHashSet<>();
    for (String name : StateStyle.DRAWN) {
      if (recording.normal(subject, name) != null
          || history.signal(name).segments().stream()
              .anyMatch(segment -> !segment.is(Names.ABSENT))) {
        names.add(name);
      }
    }

    broken.stream()
        .flatMap(result -> result.decisive().form().expr().signalTests())
        .filter(test -> test.subject() == null && !Names.isDerived(test.signal()))
        .forEach(test -> names.add(test.signal()));
    names.remove(Names.VERSION);
    if (names.isEmpty()) {
      names.add(Names.AVAILABLE);
    }
    if (history.signal(Names.VERSION).last().isPresent()) {
      names.add(Names.VERSION);
    }
    List<Incident.Breaking> marks =
        broken.stream()
            .flatMap(
                result ->
                    result.violations().stream()
                        .map(violation -> new Incident.Breaking(result, violation)))
            .toList();
    // The instant before a snapshot's transition time is drawn only where it broke a rule.
    return new Lane(
        subject.id(),
        subject.displayName(),
        history.alive().spans(Truth.POSSIBLE).stream().reduce(Span::hull).orElse(Span.ALWAYS),
        names.stream()
            .map(
                name ->
                    new Track(
                        name,
                        history.signal(name).joined().segments().stream()
                            .filter(
                                one ->
                                    one.basis() != Basis.HINTED
                                        || marks.stream()
                                            .anyMatch(
                                                mark ->
                                                    mark.violation().span().overlaps(one.span())))
                            .map(
                                one ->
                                    new Piece(
                                        one,
                                        StateStyle.of(
                                            name, one.state(), recording.normal(subject, name))))
                            .toList()))
            .toList(),
        marks);
  }

  /** A window. */
  static Lane band(String name, Truth truth) {
    List<Piece> pieces = new ArrayList<>();
    for (long at = Ticks.BEGINNING; at < Ticks.FOREVER; at = truth.stepAt(at).to()) {
      int grade = truth.at(at);
      if (Math.abs(grade) >= Truth.SURE) {
        pieces.add(
            new Piece(
                new Segment(
                    truth.stepAt(at),
                    State.of(grade > 0 ? Names.TRUE : Names.FALSE),
                    Basis.of(grade),
                    FileLocation.of("")),
                grade > 0 ? StateStyle.BAND : StateStyle.QUIET));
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
            .noneMatch(
                piece -> piece.tone() != StateStyle.QUIET && piece.segment().span().overlaps(span));
  }
}
