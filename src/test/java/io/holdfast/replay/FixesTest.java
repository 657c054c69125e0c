package io.holdfast.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Olm;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The what-ifs that apply a fix to the CVO or to OLM. Times are seconds. */
class FixesTest extends InScratch {
  private static final String OPERATOR = "operator-lifecycle-manager-packageserver";
  private static final String NEW = "packageserver-7d9c6b8f5-bbbb2";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Degraded=True 500 1500 | true | 900 | removed 900
          Degraded=True 100 600 | true | 0 | kept 0
          Degraded=True 700 900 | true | 0 | kept 0
          Degraded=True 500 1500, Available=False 500 1200 | true | 300 | removed 300
          Degraded=Unknown 500 800 | true | 200 | removed 200
          Degraded=True 500 1500, peer | true | 100 | removed 900
          Degraded=True 500 open | true | 3400 | removed 3400
          Degraded=True 500 open | false | 0 | kept 0
          """)
  void theCvoIgnoresDegraded(String intervals, boolean version, int saved, String answer) {
    FakeMonitor monitor =
        FakeMonitor.monitored("0s", "4000s")
            .marker("UpgradeStarted", "1s")
            .version("config-operator", "4.20.1", "4.21.0", "50s");
    for (String interval : intervals.split(", ", -1)) {
      String[] parts = interval.split(" ", -1);
      monitor =
          interval.equals("peer")
              ? monitor.version("kube-apiserver", "4.20.1", "4.21.0", "1400s")
              : monitor.abnormalSpan(
                  "etcd",
                  parts[0],
                  "Why",
                  parts[1] + "s",
                  parts[2].equals("open") ? null : parts[2] + "s");
    }
    monitor = version ? monitor.version("etcd", "4.20.1", "4.21.0", "600s") : monitor;
    monitor = intervals.endsWith("open") ? monitor : monitor.marker("UpgradeComplete", "3000s");
    Run run =
        Run.replay(write(monitor.fileName(), monitor.intervals('C')), "--cvo-ignores-degraded");
    assertEquals(answer, run.episodes("Degraded"));
    assertEquals(saved, run.scenario().get("estimatedSecondsSaved").asInt());
    assertEquals(saved == 3400, run.scenario().get("savedAtLeast").asBoolean());
    assertEquals(
        saved == 3400, run.after().verdict("cvo-upgrade-completes", "version").equals("unknown"));
  }

  @ParameterizedTest
  @CsvSource({
    "cloud-controller-manager, 200",
    "control-plane-machine-set, 200",
    "baremetal, 200",
    "olm, 200",
    "kube-storage-version-migrator, 0"
  })
  void aSlowOperatorInTheSameRunLevelCancelsTheSaving(String operator, int saved) {
    FakeMonitor monitor =
        FakeMonitor.monitored("0s", "4000s")
            .marker("UpgradeStarted", "1s")
            .abnormalSpan(operator, "Degraded=True", "Why", "500s", "800s")
            .version(operator, "4.20.1", "4.21.0", "600s")
            .version("console", "4.20.1", "4.21.0", "1400s")
            .marker("UpgradeComplete", "3000s");
    Run run =
        Run.replay(write(monitor.fileName(), monitor.intervals('C')), "--cvo-ignores-degraded");
    assertEquals(saved, run.scenario().get("estimatedSecondsSaved").asInt());
  }

  @Test
  void anUndatedVersionLeavesTheEpisodeUndecidedButClearsFailing() {
    Path file =
        write(
            "all.yaml",
            Manifests.list(
                Manifests.operator("etcd", "4.21.0", "Degraded=True 10m"),
                Manifests.clusterVersion(
                    "4.21.0",
                    null,
                    "Failing=True 50m ClusterOperatorDegraded Cluster operator etcd is degraded")));
    Run run = Run.replay(file, "--cvo-ignores-degraded");
    assertEquals("undecided 0", run.episodes("Degraded"));
    assertEquals(
        List.of("pass", "unknown"),
        List.of(
            run.after().verdict("cvo-not-failing", "version"),
            run.after().verdict("cvo-blocked-by-degraded", "etcd")));
  }

  static Stream<Arguments> loops() {
    String[] many = IntStream.rangeClosed(1, 12).mapToObj(i -> i + "s").toArray(String[]::new);
    String nine = Olm.loop("1s", "2s", "3s");
    return Stream.of(
        Arguments.of(nine.substring(0, nine.lastIndexOf(',')), 6, "6 later", "pass"),
        Arguments.of(
            Olm.loop(many).replaceFirst(", 12s Pending$", ""), 18, "at least 18", "unknown"),
        Arguments.of(
            Olm.loop("1s").replaceFirst(", 1s Pending$", ""), 0, "NoRetry; 0 later", "pass"),
        Arguments.of(nine.replace("it is invalid", "timed out"), 0, "kept", "fail"),
        Arguments.of(
            Olm.loop("1s") + ", 5s InstallReady, 5s Installing, 9s Succeeded",
            4,
            "might then not have happened",
            "pass"),
        Arguments.of(
            "0s Pending, 1s InstallReady, 1s Failed/InstallComponentFailedNoRetry it is invalid",
            0,
            "kept",
            "pass"));
  }

  @ParameterizedTest
  @MethodSource("loops")
  void aCsvStopsAtItsFirstInvalidComponent(
      String history, int saved, String expectedText, String loops) {
    Run run = Run.replay(write("csv.yaml", Olm.csv(history)), "--csv-no-retry");
    assertEquals(saved, run.scenario().get("entriesSaved").asInt());
    assertTrue(
        run.scenario().get("episodes").toString().contains(expectedText),
        run.scenario().get("episodes").toString());
    assertEquals(
        loops.equals("fail"),
        run.after().verdict("csv-no-hot-loop", "packageserver").equals("fail"));
    assertEquals("fail", run.after().verdict("csv-healthy-at-capture", "packageserver"));
  }

  /** The episode begins at second 1000. */
  private Run rideOut(FakeMonitor monitor, int length) {
    String end = (1000 + length) + "s";
    monitor
        .abnormalSpan(OPERATOR, "Available=False", "", "1000s", end)
        .abnormalSpan(OPERATOR, "Progressing=True", "", "1000s", end);
    String history =
        Olm.INSTALL
            + ", 1000s Failed/ComponentUnhealthy apiServices not installed, 1000s Pending, 1000s"
            + " InstallReady, 1000s Installing, "
            + end
            + " Succeeded";
    return Run.replay(
        write(monitor.fileName(), monitor.intervals('C')),
        write("csv.yaml", Olm.csv(history)),
        "--ride-out-disruption");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          14 | Created 1000 | removed 14
          14 | Created 1000, Ready 1010 | removed 14
          400 | Created 1000 | shortened 300
          100 | Created 1000, ContainerWait/ImagePullBackOff 1020 | shortened 20
          100 | Created 1000, FailedScheduling 1000 | kept 0
          14 | GracefulDelete 1000 | kept 0
          """)
  void olmRidesOutAYoungPod(int length, String steps, String answer) {
    FakeMonitor monitor = FakeMonitor.monitored("0s", "3000s");
    Stream.of(steps.split(", ", -1))
        .map(step -> step.split(" ", -1))
        .forEach(step -> monitor.pod(NEW, "m", step[0], step[1] + "s"));
    Run run = rideOut(monitor, length);
    Stream.of("phase", "Available", "Progressing")
        .forEach(signal -> assertEquals(answer, run.episodes(signal), signal));
    assertEquals(answer.startsWith("removed") ? 0 : 1, run.exit());
    assertEquals("pass", run.after().verdict("csv-legal-transition", "packageserver"));
  }

  @ParameterizedTest
  @CsvSource({
    "300, true, removed 300 estimate",
    "301, true, shortened 300 estimate",
    "14, false, undecided 0"
  })
  void withoutRecordedPodsTheAnswerIsAnEstimate(int length, boolean nodeUpdate, String answer) {
    FakeMonitor monitor = FakeMonitor.monitored("0s", "3000s");
    assertEquals(
        answer,
        rideOut(nodeUpdate ? monitor.nodeStep("m", "Drain", "900s", "1100s") : monitor, length)
            .episodes("phase"));
  }

  @Test
  void aVersionChangeOrAnotherFailureIsUnchanged() {
    FakeMonitor monitor =
        FakeMonitor.upgrade()
            .abnormalSpan(OPERATOR, "Progressing=True", "", "70m", "71m")
            .version(OPERATOR, "4.20.1", "4.21.0", "71m");
    Run run =
        Run.replay(
            write(monitor.fileName(), monitor.intervals('C')),
            write(
                "csv.yaml",
                Olm.csv(
                    Olm.INSTALL + ", 80m Failed/ComponentUnhealthy no deployment, 81m Succeeded")),
            "--ride-out-disruption");
    assertEquals("kept 0", run.episodes("Progressing") + run.episodes("phase"));
  }

  @ParameterizedTest
  @CsvSource({
    "olm-disruption-before, 0",
    "packageserver-blip, 0",
    "olm-disruption-real-failure, 1"
  })
  void theSamplesExitAsTheyWouldWithTheFix(String sample, int exit) {
    assertEquals(exit, Run.replay("samples/" + sample, "--ride-out-disruption").exit());
  }
}
