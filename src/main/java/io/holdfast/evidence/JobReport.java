package io.holdfast.evidence;

import io.holdfast.timeline.FileLocation;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a CI job says of its own failure, in its JUnit files and its logs. No rule judges it. Saved
 * timelines store it, so rename no component.
 *
 * @param flakes the names of the tests that both failed and passed
 * @param childRuns for an aggregated job, the links of the runs that it sums up
 * @param passed whether the job says that it succeeded, whatever failed on the way
 */
public record JobReport(
    List<FailedStep> steps,
    List<FailedTest> tests,
    List<String> flakes,
    List<String> childRuns,
    boolean passed) {
  public static final JobReport NONE =
      new JobReport(List.of(), List.of(), List.of(), List.of(), false);

  /** A step of the job that failed. The message is empty if the job gives none. */
  public record FailedStep(String name, String message, FileLocation source) {}

  /**
   * A test that failed and never passed, or that failed in too many runs of an aggregated job.
   *
   * @param informing whether its failure does not fail its suite
   * @param runs for an aggregated job, the results of its child runs
   * @param suiteStarted when its suite started, if the file's name contains that
   */
  public record FailedTest(
      String name,
      String message,
      boolean informing,
      @Nullable Runs runs,
      @Nullable Instant suiteStarted,
      FileLocation source) {}

  /** In how many child runs a test passed, and in how many it failed. */
  public record Runs(int passed, int failed) {}

  /** Joins the reports of a job's files, several of which may tell of the same step or test. */
  public static JobReport of(ClusterEvidence evidence) {
    List<JobReport> reports =
        evidence.all(Observation.JobResult.class).map(Observation.JobResult::report).toList();
    if (reports.isEmpty()) {
      return NONE;
    }
    List<FailedTest> tests = distinctTests(reports.stream().flatMap(one -> one.tests.stream()));
    return new JobReport(
        distinctSteps(reports.stream().flatMap(one -> one.steps.stream()).toList()),
        tests,
        reports.stream()
            .flatMap(one -> one.flakes.stream())
            .distinct()
            .filter(name -> tests.stream().noneMatch(test -> test.name.equals(name)))
            .sorted()
            .toList(),
        reports.stream().flatMap(one -> one.childRuns.stream()).distinct().sorted().toList(),
        reports.stream().anyMatch(JobReport::passed));
  }

  /** A log that is cut has only the name of a step's pod, which ends in the step's name. */
  private static List<FailedStep> distinctSteps(List<FailedStep> all) {
    Map<String, FailedStep> byName = new LinkedHashMap<>();
    for (FailedStep step : all) {
      if (all.stream().noneMatch(other -> step.name.endsWith("-" + other.name))) {
        byName.merge(step.name, step, (first, next) -> first.message.isEmpty() ? next : first);
      }
    }
    return List.copyOf(byName.values());
  }

  /**
   * Blocking tests come first, in the order of their suites. A log lists names without messages.
   */
  private static List<FailedTest> distinctTests(Stream<FailedTest> all) {
    Map<List<@Nullable Object>, FailedTest> byName = new LinkedHashMap<>();
    all.forEachOrdered(
        test ->
            byName.merge(
                Arrays.asList(test.name, test.runs),
                test,
                (first, next) -> first.message.isEmpty() ? next : first));
    return byName.values().stream()
        .sorted(
            Comparator.comparing(FailedTest::informing)
                .thenComparing(test -> Objects.requireNonNullElse(test.suiteStarted, Instant.MAX)))
        .toList();
  }

  /** Whether a step or a test failed. */
  public boolean hasFailures() {
    return !steps.isEmpty() || !tests.isEmpty();
  }

  public boolean isEmpty() {
    return !hasFailures() && flakes.isEmpty() && childRuns.isEmpty() && !passed;
  }
}
