package io.holdfast.explain;

import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A recording, looked at for one tick. */
record ClusterState(Recording recording, long at) {
  /** The subjects of a kind that exist. */
  List<History> all(Kind kind) {
    return recording.subjects().values().stream()
        .filter(history -> history.subject().is(kind) && history.alive().at(at) > 0)
        .toList();
  }

  Optional<Segment> state(Subject subject, String signal) {
    return Optional.ofNullable(recording.signal(subject, signal).at(at))
        .filter(segment -> segment.basis() != Basis.HINTED);
  }

  boolean is(Subject subject, String signal, String value) {
    return state(subject, signal).filter(segment -> segment.is(value)).isPresent();
  }

  /** A signal that has one of the values, and since when it has had it. */
  Optional<Symptom> symptom(Subject subject, String signal, String... values) {
    return state(subject, signal)
        .filter(segment -> List.of(values).contains(segment.value()))
        .map(
            segment ->
                new Symptom(
                    subject,
                    signal + "=" + segment.value(),
                    since(subject, signal),
                    Objects.toString(segment.state().reason(), ""),
                    Objects.toString(segment.state().message(), ""),
                    segment.source()));
  }

  /** Null if the value is known for this moment alone. */
  @Nullable Long since(Subject subject, String signal) {
    return state(subject, signal)
        .flatMap(
            now ->
                recording
                    .signal(subject, signal)
                    .is(now.value())
                    .spans(Truth.SURE, new Span(Ticks.BEGINNING, at + 1))
                    .stream()
                    .reduce((earlier, later) -> later))
        .map(Span::from)
        .filter(from -> from < at)
        .orElse(null);
  }

  /** A snapshot's details, which say nothing of any time before the capture. */
  Map<String, String> details(Subject subject) {
    History history = recording.subjects().get(subject);
    return history == null || at < recording.end() - 1 ? Map.of() : history.details();
  }
}
