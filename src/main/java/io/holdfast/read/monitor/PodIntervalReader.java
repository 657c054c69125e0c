package io.holdfast.read.monitor;

import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.PodStepCollector.PodRef;
import io.holdfast.read.events.PodEvent;
import io.holdfast.read.events.PodEventReader;
import io.holdfast.timeline.State;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds the pod steps that a monitor's intervals report. */
final class PodIntervalReader {
  private static final int CACHE_SIZE = 1 << 10;

  private record Parsed(String reason, String cause, String text, PodEvent event) {}

  private final PodEventReader reader;

  /** Monitors repeat a few messages many times, so each is parsed once. */
  private final @Nullable Parsed[] cache = new Parsed[CACHE_SIZE];

  private boolean monitored;

  PodIntervalReader(EvidenceBuilder builder) {
    this.reader = new PodEventReader(builder);
  }

  /** Whether any interval proved that the monitor was watching pods. */
  boolean wereMonitored() {
    return monitored;
  }

  PodEvent parse(String reason, String cause, String text) {
    int slot = (31 * reason.hashCode() + text.hashCode()) & (CACHE_SIZE - 1);
    Parsed hit = cache[slot];
    if (hit == null
        || !hit.text.equals(text)
        || !hit.reason.equals(reason)
        || !hit.cause.equals(cause)) {
      hit =
          new Parsed(reason, cause, State.truncate(text), PodEvent.inInterval(reason, cause, text));
      cache[slot] = hit.text.length() == text.length() ? hit : null;
    }
    return hit.event;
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
