package io.holdfast.read.job;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.FakeStorage;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a job says of its own failure. All logs and JUnit files here are synthetic. */
class JobReportTest extends InScratch {
  private static final String CLEAN = "samples/clean-upgrade";
  private static final String SUMMARY =
      """
      ERRO[2026-03-01T12:00:00Z] Some steps failed:
        * could not run steps: step e2e-aws failed: "e2e-aws" test steps failed: "e2e-aws" pod "e2e-aws-widget-test" failed: %s
      """;
  private static final String COMMAND_FAILED =
      SUMMARY.formatted(
          "could not watch pod: the pod ns/e2e-aws-widget-test failed after 30s (failed containers:"
              + " test)");
  private static final String TIMEOUT =
      "{\"level\":\"error\",\"msg\":\"Process did not finish before 4h0m0s timeout\"}\n";
  private static final String CHILD = "results/logs/periodic-upgrade/";
  private static final String AGGREGATED =
      """
      Test Failed! suite=[root    upgrade], testCase=dns should stay available
      Message: Failed: Passed 1 times, failed 1 times.  The required number of passes is 2.
      passes:
      - jobrunid: "11"
        humanurl: https://prow.example.test/view/gs/%1$s11
      failures:
      - jobrunid: "12"
        humanurl: https://prow.example.test/view/gs/%1$s12
      """
          .formatted(CHILD);

  private static String junit(String suite, String... cases) {
    return "<testsuite name=\"" + suite + "\">" + String.join("\n", cases) + "</testsuite>";
  }

  private static String failed(String name, String text) {
    return "<testcase name=\"" + name + "\"><failure>" + text + "</failure></testcase>";
  }

  private static String passed(String name) {
    return "<testcase name=\"" + name + "\"/>";
  }

  private List<String> listed(String field) {
    return Run.check(folder)
        .json()
        .path("job")
        .path(field)
        .valueStream()
        .map(
            one ->
                one.isTextual()
                    ? one.asText()
                    : one.get("name").asText() + "|" + one.path("message").asText())
        .toList();
  }

  static Stream<Arguments> logs() {
    return Stream.of(
        Arguments.of(
            COMMAND_FAILED
                + "error: no tests\nerror: failed to execute wrapped command: exit status 1\n",
            "widget-test|no tests"),
        Arguments.of(
            COMMAND_FAILED
                + "level=error msg=bootstrap failed\nLink to step on registry\nerror: later\n",
            "widget-test|bootstrap failed"),
        Arguments.of(
            COMMAND_FAILED
                + "{\"level\":\"error\",\"msg\":\"Process did not finish before 4h0m0s timeout\"}\n"
                + "error: interrupted\n",
            "widget-test|Process did not finish before 4h0m0s timeout"),
        Arguments.of(
            COMMAND_FAILED + "level=error msg=quota\nlevel=error msg=no cluster\n",
            "widget-test|quota; no cluster"),
        Arguments.of(
            "INFO[t] Running step a-b.\n" + TIMEOUT,
            "a-b|Process did not finish before 4h0m0s timeout"),
        Arguments.of(
            SUMMARY.formatted("pod pending for more than 1h0m0s:"),
            "widget-test|pod pending for more than 1h0m0s"),
        Arguments.of(
"""
error: full disk
INFO[t] Step e2e-aws-widget-test failed after 3s.
INFO[t] Step phase test failed after 3s.
""",
            "e2e-aws-widget-test|full disk"),
        Arguments.of(
            "INFO[t] Step e2e-aws-optional failed after 3s.\n" + COMMAND_FAILED, "widget-test|"),
        Arguments.of(
            "error: long ago\n" + "fine\n".repeat(40) + "INFO[t] Step a-b failed after 3s.\n",
            "a-b|"),
        Arguments.of(
            "  * could not run steps: step [release:latest] failed: no such image\n",
            "[release:latest]|no such image"));
  }

  @ParameterizedTest
  @MethodSource("logs")
  void aLogNamesTheFailedStepAndItsError(String log, String expected) {
    write("build-log.txt", log);
    assertEquals(List.of(expected), listed("failedSteps"));
  }

  @Test
  void aStepIsToldOnceAndAnObserverIsNot() {
    write("build-log.txt", "INFO[t] Step e2e-aws-widget-test failed after 3s.\n");
    write(
        "artifacts/junit_operator.xml",
        junit(
            "step graph",
            failed(
                "Run multi-stage test e2e-aws - e2e-aws-observers-watch container test",
                "error: killed"),
            failed(
                "Run multi-stage test e2e-aws - e2e-aws-widget-test container test",
                "error: no tests")));
    assertEquals(List.of("widget-test|no tests"), listed("failedSteps"));
    assertEquals(List.of(), listed("failedTests"));
  }

  @Test
  void flakesAndInformingTestsAreKeptApart() {
    write(
        "junit_e2e.xml",
        "<testsuites>"
            + junit(
                "one",
                failed("[a] hard", "fail [x.go:1]: broke"),
                failed("[b] flaky", "x"),
                passed("[b] flaky"))
            + junit("two", passed("[a] hard"))
            + "</testsuites>");
    write(
        "build-log.txt",
"""
Informing test failures that don't matter:

\t* [c] informing

Blocking test failures:

\t* [a] hard

Flaky tests:

[d] retried

Failing tests:

[e] old style

Writing JUnit
[f] no test
""");
    assertEquals(
        List.of("[a] hard|broke", "[e] old style|", "[c] informing|"), listed("failedTests"));
    assertEquals(List.of("[b] flaky", "[d] retried"), listed("flakes"));
    String text = Run.of("check", folder).out();
    assertTrue(text.contains("[a] hard") && text.contains("2 flakes and 1 informing test"), text);
    assertFalse(text.contains("[b]") || text.contains("[c]"), text);
  }

  @Test
  void aJobThatPassedSaysSo() {
    write(
        "build-log.txt",
        "INFO[t] Step a-b failed after 3s.\nINFO[t] Reporting job state 'succeeded'\n");
    assertTrue(Run.of("check", folder).out().contains("the job passed"));
  }

  @Test
  void testsOfTwoClassesAreNoFlake() {
    write(
        "junit.xml",
        junit("one", failed("t\" classname=\"a.A", "broke"), passed("t\" classname=\"b.B")));
    assertEquals(List.of("t|broke"), listed("failedTests"));
  }

  @Test
  void aCutJunitAndAnEarlierReportNameNoTest() {
    write("junit_e2e.xml", "<testsuite name=\"one\">" + failed("maybe a flake", "x") + "<testc");
    write("own.xml", Run.of("check", "samples/packageserver-blip", "--format", "junit").out());
    assertEquals(List.of(), listed("failedTests"));
  }

  @Test
  void theReportChangesNoExitCode() throws IOException {
    write("build-log.txt", COMMAND_FAILED);
    write("junit_e2e.xml", junit("one", failed("hard", "broke")));
    assertEquals(3, Run.check(folder).exit());
    assertEquals(3, Run.check(folder, CLEAN).exit());
    try (Stream<Path> files = Files.list(Path.of(CLEAN))) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(file.getFileName()));
      }
    }
    Run run = Run.of("check", folder);
    assertEquals(0, run.exit());
    assertTrue(run.out().contains("widget-test failed"), run.out());
  }

  @Test
  void aSavedTimelineAndExplainKeepTheReport() {
    Path job = write("job/build-log.txt", AGGREGATED + COMMAND_FAILED).getParent();
    JsonNode expected = Run.check(job).json().required("job");
    assertEquals(
        expected, Run.check(write("saved.json", Run.timeline(job).out())).json().get("job"));
    assertEquals(expected, Run.explain(job).json().get("job"));
  }

  @Test
  void anAggregatedJobHasCountsAndACommand() {
    write("build-log.txt", AGGREGATED);
    String text = Run.of("check", folder).out();
    assertTrue(text.contains("in 1 of 2 runs: dns should stay available"), text);
    assertTrue(text.contains("holdfast fleet gs://" + CHILD + "{11,12}\n"), text);
  }

  private Run linked(FakeStorage storage, Object... args) {
    return Run.in(
        Map.of("STORAGE_EMULATOR_HOST", storage.address(), "XDG_CACHE_HOME", folder.toString()),
        new byte[0],
        args);
  }

  @Test
  void fleetJudgesTheChildRunsOfALink() throws IOException {
    String job = "results/logs/aggregated-upgrade/";
    String events = "e2e-events_20260301-100000.json";
    try (FakeStorage storage = new FakeStorage()) {
      storage.put(
          job + "7/artifacts/a/b/junit-aggregated.xml",
          junit(
              "upgrade",
              "<testcase name=\"t\"><system-out>" + AGGREGATED + "</system-out></testcase>"));
      storage.put(job + "8/build-log.txt", COMMAND_FAILED);
      storage.put(CHILD + "11/" + events, Files.readString(Path.of(CLEAN, events)));
      storage.put(
          CHILD + "12/" + events, Files.readString(Path.of("samples/packageserver-blip", events)));

      Run fleet = linked(storage, "fleet", "gs://" + job + "7", "--format", "json");
      assertEquals(
          List.of("gs://" + CHILD + "11 pass", "gs://" + CHILD + "12 fail"),
          fleet.all("runs").stream()
              .map(run -> run.get("name").asText() + " " + run.get("verdict").asText())
              .toList());
      assertTrue(
          linked(storage, "check", "gs://" + job + "7")
              .out()
              .contains("holdfast fleet gs://" + job + "7\n"));
      assertEquals(3, linked(storage, "fleet", "gs://" + job + "8").exit());
    }
  }

  @Test
  void aLinkFetchesTheResultsOfTestsOnlyIfAStepFailed() throws IOException {
    try (FakeStorage storage = new FakeStorage()) {
      for (String run : List.of("1", "2")) {
        storage.put(
            CHILD + run + "/artifacts/junit_operator.xml",
            junit(
                "step graph",
                run.equals("1") ? passed("Build image") : failed("Build image", "no space")));
        storage.put(
            CHILD + run + "/artifacts/a/b/junit_e2e.xml", junit("one", failed("hard", "broke")));
      }
      linked(storage, "check", "gs://" + CHILD + "1");
      assertEquals(List.of("junit_operator.xml"), storage.downloads);
      String text = linked(storage, "check", "gs://" + CHILD + "2").out();
      assertTrue(text.contains("Build image failed: no space") && text.contains("broke"), text);
    }
  }
}
