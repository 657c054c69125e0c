package io.holdfast.read.monitor;

import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.PodStepCollector.PodRef;
import io.holdfast.read.events.PodEvent;
import io.holdfast.read.events.PodEventReader;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds the pod steps that a monitor's intervals report. */
final class PodIntervalReader {

  private final PodEventReader reader;

  private final PodEventCache events = new PodEventCache();

  private boolean monitored;

  PodIntervalReader(EvidenceBuilder builder) {
    this.reader = new PodEventReader(builder);
  }

  /** Whether any interval proved that the monitor was watching pods. */
  boolean wereMonitored() {
    return monitored;
  }

  PodEvent parse(String reason, String cause, String text) {
    return events.parse(reason, cause, text);
  }

  /**
   * Adds an interval of a pod or of one of its containers. The parameters are {@link Interval}'s.
   */
  void add(PodRef pod, PodEvent event, Instant from, @Nullable Instant to, boolean span, int line) {
    reader.add(pod, event, from, Objects.requireNonNullElse(to, from), line);
    if (event.fromPodMonitor() && event.transition() == PodTransition.LEAVING && span) {
      reader.builder().podSteps().add(pod, PodTransition.GONE, "", to, to, line);
    }
    monitored |= event.fromPodMonitor();
  }
}
