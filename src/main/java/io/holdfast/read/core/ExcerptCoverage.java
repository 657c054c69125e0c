package io.holdfast.read.core;

import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.LoggedCondition;
import io.holdfast.evidence.Observation.PhaseEvent;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.timeline.FileLocation;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;

/** Outside a dump, events and log lines are an excerpt that covers from the first to the last. */
public final class ExcerptCoverage {
  private ExcerptCoverage() {}

  public static void addTo(EvidenceBuilder file) {
    file.withParts().forEach(ExcerptCoverage::addToPart);
  }

  public static Coverage of(Instant from, Instant to, FileLocation source) {
    return new Coverage(from, to, Extent.EXCERPT, false, false, source);
  }

  private static void addToPart(EvidenceBuilder part) {
    List<Instant> times = part.observations().stream().flatMap(ExcerptCoverage::times).toList();
    if (!times.isEmpty() && !DumpLayout.isInDump(part.entry())) {
      part.add(of(Collections.min(times), Collections.max(times), part.source(0)));
    }
  }

  private static Stream<Instant> times(Observation record) {
    if (record instanceof ReportedChange change) {
      return Stream.of(change.first(), change.last());
    }
    if (record instanceof LoggedCondition logged) {
      return Stream.of(ObjectUtils.max(logged.since(), logged.at().minusSeconds(1)), logged.at());
    }
    return record instanceof PhaseEvent event
        ? Stream.of(event.first(), event.last())
        : Stream.empty();
  }
}
