package io.holdfast.judge;

import io.holdfast.evidence.Observation.TestFailure;
import io.holdfast.recording.OriginReports;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.List;

/** Turns origin's hard failures into violations of the rule that matches their test. */
record OriginViolations(CaseContext frame, List<OriginReports.Failure> failures) {

  /** The rule's own breaches, with origin's in the place of any that are the same episode. */
  List<RawViolation> addTo(List<RawViolation> own) {
    List<RawViolation> all = new ArrayList<>(own);
    for (OriginReports.Failure failure : failures) {
      for (RawViolation breach : breaches(failure)) {
        all.removeIf(other -> other.episodes().equals(breach.episodes()));
        all.add(breach);
      }
    }
    return all;
  }

  /**
   * The episodes that a failure quotes. If it quotes none, it stands at an instant of its phase.
   */
  private List<RawViolation> breaches(OriginReports.Failure failure) {
    TestFailure test = failure.test();
    List<RawViolation> quoted =
        frame.episodes(frame.truth()).stream()
            .filter(
                episode ->
                    test.times().stream()
                        .anyMatch(time -> Span.closed(time, time).overlaps(episode)))
            .map(episode -> new RawViolation(List.of(episode), Truth.TRUE, null, null, test))
            .toList();
    Span instant =
        Span.tick(failure.phase().from() + (failure.phase().to() - failure.phase().from()) / 2);
    return quoted.isEmpty()
        ? List.of(
            new RawViolation(List.of(instant), Truth.TRUE, "failed origin's test", null, test))
        : quoted;
  }
}
