package io.holdfast.judge;

import io.holdfast.evidence.Observation.TestFailure;
import io.holdfast.recording.OriginReports;
import io.holdfast.rules.CaseContext;
import io.holdfast.rules.RawViolation;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.List;

/** Turns origin's hard failures into violations of the rule that matches their test. */
record OriginViolations(CaseContext context, List<OriginReports.Failure> failures) {

  /** Adds origin's violations to the rule's own, replacing any that have the same episodes. */
  List<RawViolation> addTo(List<RawViolation> own) {
    List<RawViolation> all = new ArrayList<>(own);
    for (OriginReports.Failure failure : failures) {
      for (RawViolation violation : violations(failure)) {
        all.removeIf(other -> other.episodes().equals(violation.episodes()));
        all.add(violation);
      }
    }
    return all;
  }

  /** The episodes that a failure quotes, or else one instant in the middle of its monitor run. */
  private List<RawViolation> violations(OriginReports.Failure failure) {
    TestFailure test = failure.test();
    List<RawViolation> quoted =
        context.episodes(context.truth()).stream()
            .filter(
                episode ->
                    test.times().stream()
                        .anyMatch(time -> Span.closed(time, time).overlaps(episode)))
            .map(episode -> new RawViolation(List.of(episode), Truth.TRUE, null, null, test))
            .toList();
    Span run = failure.monitorRun();
    Span instant = Span.tick(run.from() + (run.to() - run.from()) / 2);
    return quoted.isEmpty()
        ? List.of(
            new RawViolation(List.of(instant), Truth.TRUE, "failed origin's test", null, test))
        : quoted;
  }
}
