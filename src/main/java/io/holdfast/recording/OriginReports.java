package io.holdfast.recording;

import io.holdfast.evidence.JobReport;
import io.holdfast.evidence.Observation.SuiteRun;
import io.holdfast.evidence.Observation.TestFailure;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Span;
import java.util.List;

/**
 * The test results in origin's JUnit files, and what the job says of its own failure.
 *
 * @param failures the failures, other than flakes, in monitor runs that no input records
 */
public record OriginReports(List<SuiteRun> runs, List<Failure> failures, JobReport job) {
  public static final OriginReports NONE = new OriginReports(List.of(), List.of(), JobReport.NONE);

  /**
   * A test that failed and did not flake.
   *
   * @param rules the ids of the rules that correspond to the test
   * @param monitorRun the known part of the test's monitor run
   */
  public record Failure(TestFailure test, List<String> rules, Span monitorRun) {}

  /** Whether a location is in one of the JUnit files, which quote lines of the monitor. */
  public boolean containsLocation(FileLocation source) {
    return runs.stream().anyMatch(run -> run.source().path().equals(source.path()));
  }
}
