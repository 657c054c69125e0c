package io.holdfast.read.core;

import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.LoggedCondition;
import io.holdfast.evidence.Observation.PhaseEvent;
import io.holdfast.evidence.Observation.ReportedChange;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Outside a dump, events and log lines are an excerpt that covers the time from the first to the
 * last.
 */
public final class ExcerptCoverage {
  private ExcerptCoverage() {}

  public static void addTo(EvidenceBuilder file) {
    file.withParts().forEach(ExcerptCoverage::addToPart);
  }

  private static void addToPart(EvidenceBuilder part) {
    List<Instant> times =
        part.observations().stream()
            .flatMap(
                o ->
                    o instanceof ReportedChange notice
                        ? Stream.of(notice.first(), notice.last())
                        : o instanceof PhaseEvent event
                            ? Stream.of(event.first(), event.last())
                            : o instanceof LoggedCondition standing
                                ? Stream.of(
                                    Collections.max(
                                        List.of(standing.since(), standing.at().minusSeconds(1))),
                                    standing.at())
                                : Stream.<Instant>empty())
            .sorted()
            .toList();
    if (!times.isEmpty() && !DumpLayout.isInDump(part.entry())) {
      part.add(
          new Coverage(
              times.get(0),
              times.get(times.size() - 1),
              Extent.EXCERPT,
              false,
              false,
              part.source(0)));
    }
  }
}
