package io.holdfast.derive.signals;

import io.holdfast.derive.signals.Derivation.Addition;
import io.holdfast.evidence.Observation.Samples;
import io.holdfast.recording.History;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Adds what Prometheus's samples show to the histories of operators, ClusterVersion and pools. */
final class SampledStep extends DerivationStep {
  private static final String SAMPLES = "samples";

  SampledStep() {
    super(Set.of(), Set.of(SAMPLES));
  }

  @Override
  Stream<Addition> derive(Derivation soFar) {
    if (soFar.context().all(Samples.class).findAny().isEmpty()) {
      return Stream.empty();
    }
    SampledSignals sampled = new SampledSignals(soFar.context());
    return sampled.subjects().stream()
        .map(
            subject ->
                Addition.history(SAMPLES, withSamples(soFar.historyOrRecorded(subject), sampled)));
  }

  private static History withSamples(History recorded, SampledSignals sampled) {
    Subject subject = recorded.subject();
    History history = recorded;
    for (String name : sampled.names(subject)) {
      history =
          history.withSignal(
              name, sampled.addTo(recorded.signal(name), subject, name).during(recorded.exists()));
    }
    Optional<Truth> capture = sampled.capture(subject);
    boolean hasCapture =
        recorded.windows().getOrDefault(Names.CAPTURE, Truth.constant(Truth.UNKNOWN)).max()
            >= Truth.SURE;
    return hasCapture || capture.isEmpty()
        ? history
        : history.withWindow(Names.CAPTURE, capture.get());
  }
}
