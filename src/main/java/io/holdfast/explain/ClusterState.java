package io.holdfast.explain;

import io.holdfast.diagnosis.Diagnosis;
import io.holdfast.diagnosis.Fault;
import io.holdfast.diagnosis.KnownCauses;
import io.holdfast.evidence.Observation.LoggedError;
import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.knowledge.LogKnowledge;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The state of a recorded cluster at one tick. */
record ClusterState(Recording recording, long at, KnownCauses knownCauses) {
  /** The subjects of a kind that exist. */
  List<Subject> subjects(Kind kind) {
    return recording.subjects().values().stream()
        .filter(history -> history.subject().is(kind) && history.exists().at(at) > 0)
        .map(History::subject)
        .toList();
  }

  /** Empty if the signal's value is unknown, or only hinted at. */
  Optional<Segment> state(Subject subject, String signal) {
    return Optional.ofNullable(recording.signal(subject, signal).at(tickOf(subject, signal)))
        .filter(segment -> segment.basis() != Basis.HINTED);
  }

  /**
   * Prometheus scrapes each job at its own moment, so a subject's last sample may precede the end
   * of the evidence.
   */
  private long tickOf(Subject subject, String signal) {
    if (at < recording.end() - 1 || recording.signal(subject, signal).at(at) != null) {
      return at;
    }
    Truth capture = recording.history(subject).windows().get(Names.CAPTURE);
    return capture == null
        ? at
        : capture.spans(Truth.SURE, Span.before(at + 1)).stream()
            .mapToLong(span -> span.to() - 1)
            .max()
            .orElse(at);
  }

  boolean is(Subject subject, String signal, String value) {
    return state(subject, signal).filter(segment -> segment.is(value)).isPresent();
  }

  @Nullable FileLocation source(Subject subject, String signal) {
    return state(subject, signal).map(Segment::source).orElse(null);
  }

  /** The signal's state as a symptom, if it has one of the values. */
  Optional<Symptom> symptom(Subject subject, String signal, String... values) {
    Segment segment = state(subject, signal).orElse(null);
    if (segment == null || !List.of(values).contains(segment.value())) {
      return Optional.empty();
    }
    String state = signal + "=" + segment.value();
    String reason = segment.state().reasonOrEmpty();
    String message = segment.state().messageOrEmpty();
    return Optional.of(
        new Symptom(subject, state, since(subject, signal), reason, message, segment.source()));
  }

  /** The tick since which the signal has had its value; null if it is known only for this tick. */
  @Nullable Long since(Subject subject, String signal) {
    return state(subject, signal)
        .map(current -> recording.signal(subject, signal).is(current.value()))
        .map(same -> same.atLeast(Truth.SURE).stepAt(tickOf(subject, signal)).from())
        .filter(from -> from < tickOf(subject, signal))
        .orElse(null);
  }

  /** The details in the subject's last snapshot; empty for any tick before the capture. */
  Map<String, String> details(Subject subject) {
    History history = recording.subjects().get(subject);
    return history == null || at < recording.end() - 1 ? Map.of() : history.details();
  }

  Diagnosis diagnose(Symptom symptom) {
    Duration age = symptom.since() == null ? null : new Span(symptom.since(), at).length();
    Diagnosis found =
        knownCauses.diagnose(
            new Fault(
                symptom.subject(), symptom.state(), symptom.reason(), symptom.message(), age, ""));
    return recording.openShift() ? found : found.withKubectl();
  }

  /**
   * The errors on subjects of a kind that the logs show at the capture; none for an earlier tick.
   */
  List<LoggedError> loggedErrors(Kind kind) {
    return recording.loggedErrors().stream()
        .filter(error -> error.subject().is(kind) && at >= recording.end() - 1)
        .filter(
            error ->
                error.last() == null
                    || !error.gathered()
                    || !new Span(Ticks.of(error.last()), at)
                        .longerThan(LogKnowledge.builtIn().currentFor()))
        .toList();
  }

  /** One of the subject's pods that cannot run. */
  Optional<Symptom> failingPod(Subject owner) {
    return recording.history(owner).pods().stream()
        .filter(
            pod ->
                pod.transition() == PodTransition.FAULT
                    && pod.span().overlaps(new Span(at, at + 1)))
        .findFirst()
        .map(
            pod ->
                new Symptom(
                    new Subject(Kind.POD, owner.namespace(), pod.name()),
                    Names.UNHEALTHY,
                    pod.span().from(),
                    pod.cause(),
                    pod.cause(),
                    pod.source()));
  }

  OpenShiftKnowledge.Nodes nodeKnowledge() {
    return recording.knowledge().nodes();
  }
}
