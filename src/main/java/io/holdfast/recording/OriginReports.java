package io.holdfast.recording;

import io.holdfast.evidence.Observation.SuiteRun;
import io.holdfast.evidence.Observation.TestFailure;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Span;
import java.util.List;

/**
 * What origin's JUnit files add to a recording, beside the changes that they quote.
 *
 * @param runs every file's verdicts
 * @param failures the hard failures in phases of which the inputs have no recording
 */
public record OriginReports(List<SuiteRun> runs, List<Failure> failures) {
  public static final OriginReports NONE = new OriginReports(List.of(), List.of());

  /**
   * A hard failure.
   *
   * @param rules the ids of the rules that match its test
   * @param phase as much of its phase as is known
   */
  public record Failure(TestFailure test, List<String> rules, Span phase) {}

  /** Whether a record is a line that a JUnit file quotes. */
  public boolean quotes(FileLocation source) {
    return runs.stream().anyMatch(run -> run.source().path().equals(source.path()));
  }
}
