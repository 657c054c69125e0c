package io.holdfast.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The what-ifs that lengthen an inertia. Times are seconds. */
class InertiaTest extends InScratch {
  private static FakeMonitor monitor(
      String operator, String state, String reason, String spans, String end) {
    FakeMonitor monitor = FakeMonitor.monitored("0s", end + "s");
    for (String span : spans.split(" ", -1)) {
      String[] times = span.split("-", -1);
      if (times[0].isEmpty()) {
        monitor.change(operator, "Degraded=False", "", times[1] + "s");
      } else {
        monitor.abnormalSpan(
            operator, state, reason, times[0] + "s", times[1].isEmpty() ? null : times[1] + "s");
      }
    }
    return monitor;
  }

  private Run replay(FakeMonitor monitor, Object... options) {
    return Run.replay(
        write(monitor.fileName(), monitor.intervals('C')), "--no-exceptions", List.of(options));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1000-1002 | 3000 | A_B | 600s | removed 2 | 0
          1000-1480 | 3000 | A_B | 600s | removed 480 marginal | 0
          1000-1481 | 3000 | A_B | 600s | shortened 480 marginal | 3
          1000-1540 | 3000 | A_B | 600s | shortened 480 marginal | 3
          1000-1541 | 3000 | A_B | 600s | shortened 480 | 1
          1000-1481 2000-2900 | 3000 | A_B | 600s | shortened 480 marginal, shortened 480 | 1
          1000-2000 | 3000 | A_B | 600s | shortened 480 | 1
          1000-1300 1301-1600 | 3000 | A_B | 600s | removed 300, removed 299 | 0
          1000-1000 | 3000 | A_B | 120s | kept 0 | 1
          1000- | 1400 | A_B | 600s | undecided 400 | 3
          1000- | 1500 | A_B | 600s | shortened 480 marginal | 3
          -300 | 3000 | A_B | 600s | undecided 0 | 3
          1000-1100 | 3000 | NodeController_X::StaticPods_Y | NodeController=600s | undecided 0 | 3
          1000-1100 | 3000 | StaticPods_Y | NodeController=600s | kept 0 | 1
          1000-1100 | 3000 | NodeController_X | NodeControllerDegraded=600s | removed 100 | 0
          1000-1100 | 3000 | A_B | etcd=600s | kept 0 | 1
          1000-1100 | 3000 | A_B | 3m,console=600s | removed 100 | 0
          """)
  void aDegradedInertiaDelaysOrRemovesEpisodes(
      String spans, String end, String reason, String inertia, String answers, int exit) {
    Run run =
        replay(
            monitor("console", "Degraded=True", reason, spans, end), "--degraded-inertia", inertia);
    assertEquals(answers, run.episodes("Degraded"));
    assertEquals(exit, run.exit());
  }

  @Test
  void aShorterInertiaIsRefused() {
    FakeMonitor monitor = monitor("console", "Degraded=True", "A_B", "1000-1030", "3000");
    Run run = replay(monitor, "--degraded-inertia", "60s");
    assertEquals(2, run.exit());
    assertTrue(run.err().contains("never recorded"), run.err());
    assertEquals(
        "removed 30",
        replay(monitor, "--degraded-inertia", "60s", "--served-inertia", "0s")
            .episodes("Degraded"));
    assertEquals(2, replay(monitor).exit());
    assertEquals(2, replay(monitor, "--available-inertia", "soon").exit());
  }

  @Test
  void anEpisodeFromTheInstallCountsIfTheJudgeCountsIt() {
    Path snapshot =
        write(
            "co.yaml",
            Manifests.documents(
                Manifests.operator("console", "4.21.0", "Available=False old Down"),
                Manifests.clusterVersion("4.21.0", "60m")));
    Path later =
        write(
            "later.txt",
            FakeMonitor.monitored("4h", "5h")
                .abnormalSpan("dns", "Progressing=True", "", "4h", "241m")
                .textLines());
    Run run =
        Run.replay(
            snapshot,
            later,
            "--captured-at",
            FakeMonitor.at("70m"),
            "--available-inertia",
            "30s",
            "--no-exceptions");
    assertEquals(
        List.of("fail", "shortened 30"),
        List.of(
            run.after().verdict("co-healthy-at-capture", "console"), run.episodes("Available")));
  }

  @Test
  void aSweepNamesTheMildestInertiaThatRemovesEachEpisode() {
    Path run =
        write(
            "in.json",
            monitor("dns", "Available=False", "Down", "100-108 200-225 400-900", "3000")
                .intervals('C'));
    String text =
        Run.of("replay", run, "--available-inertia", "2m,10s,30s").out().replaceAll(" +", " ");
    Stream.of(
            " 8s available-inertia 10s\n",
            " 25s available-inertia 30s available-inertia 10s\n",
            " 8m20s none of these: the longest leaves 6m20s\n",
            "alerts delayed alerts lost")
        .forEach(part -> assertTrue(text.contains(part), text));
  }

  @Test
  void aSweepCountsTheFailuresThatOnlyBecomeUndecided() {
    Path run =
        write(
            "in.json",
            FakeMonitor.upgrade()
                .abnormalSpan("dns", "Available=False", "Down", "200s", "225s")
                .intervals('C'));
    String text =
        Run.of("replay", run, "--available-inertia", "10s,30s", "--only", "co-available")
            .out()
            .replaceAll(" +", " ");
    assertTrue(
        text.contains("verdict failures failures undecided ")
            && text.contains("10s unknown 0 1 ")
            && text.contains("30s pass 0 0 "),
        text);
  }

  @Test
  void withNothingToReplayTheReportSaysWhy() {
    String text =
        Run.of(
                "replay",
                write(
                    "in.json",
                    monitor("dns", "Available=False", "Down", "100-108", "3000").intervals('C')),
                "--subject",
                "etcd",
                "--available-inertia",
                "1m",
                "--degraded-inertia",
                "5m",
                "--csv-no-retry")
            .out();
    Stream.of(
            "no episode of Available=False is among the selected",
            "do not record any operator's Degraded",
            "the inputs hold no CSV")
        .forEach(part -> assertTrue(text.contains(part), text));
  }

  @Test
  void aTransitionTimeGivesTheStart() {
    Path snapshot = write("co.yaml", Manifests.operator("console", "4.21.0", "Degraded=True 0s"));
    assertEquals(
        "shortened 480",
        Run.replay(snapshot, "--captured-at", FakeMonitor.at("1000s"), "--degraded-inertia", "10m")
            .episodes("Degraded"));
  }

  @ParameterizedTest
  @CsvSource({
    "100-114, 30s, removed 14, pass",
    "100-130, 30s, removed 30, pass",
    "100-131, 30s, shortened 30 marginal, unknown",
    "100-190, 30s, shortened 30 marginal, unknown",
    "100-191, 30s, shortened 30, fail",
    "100-100, 0, kept 0, fail"
  })
  void anAvailableInertiaDelaysOrRemovesEpisodes(
      String span, String inertia, String answer, String verdict) {
    FakeMonitor monitor = monitor("dns", "Available=False", "Down", span, "3000");
    Run run = replay(monitor, "--available-inertia", inertia);
    assertEquals(answer, run.episodes("Available"));
    assertEquals(answer.replaceAll("\\D", ""), run.scenario().get("outageHiddenSeconds").asText());
    assertEquals(verdict, run.after().verdict("co-available", "dns"));
    assertEquals(
        verdict,
        replay(
                monitor,
                "--available-inertia",
                inertia,
                "--rules",
                "origin",
                "--fact",
                "release=4.22")
            .after()
            .verdict("origin-available", "dns"));
  }

  @ParameterizedTest
  @CsvSource({
    "B_Down, 500, shortened 180 marginal, 3",
    "B_Down, 700, shortened 180, 1",
    "A_Down::B_Down, 500, shortened 180, 1"
  })
  void innerConditionsAreTimedSeparately(String laterReason, int end, String answer, int exit) {
    FakeMonitor monitor =
        FakeMonitor.monitored("0s", "3000s")
            .change("dns", "Available=False", "A_Down", "100s")
            .change("dns", "Available=False", laterReason, "270s")
            .change("dns", "Available=True", "AsExpected", end + "s");
    Run run = replay(monitor, "--available-inertia", "3m");
    assertEquals(answer, run.episodes("Available"));
    assertTrue(run.scenario().at("/episodes/0/note").asText().contains("an upper bound"));
    assertEquals(exit, run.exit());
  }

  @Test
  void aWarningThatClosedTheGateCanBeUndecidedToo() {
    FakeMonitor monitor =
        monitor("dns", "Available=False", "Down", "100-140", "3000")
            .abnormalSpan("console", "Degraded=True", "A_B", "100s", "110s");
    Path rules =
        ruleFile(
            "severity: warning, for: {kind: ClusterOperator}, never: Available=False, while:"
                + " monitored");
    assertEquals(
        3,
        replay(monitor, "--available-inertia", "30s", "--rules", rules, "--fail-on", "warn")
            .exit());
  }

  @ParameterizedTest
  @CsvSource({"1-621, 1, 0", "1-721, 0, 1"})
  void anAlertIsLostOrDelayed(String span, int lost, int delayed) {
    JsonNode scenario =
        replay(
                monitor("dns", "Available=False", "Down", span, "3000"),
                "--available-inertia",
                "60s",
                "--only",
                "co-available")
            .scenario();
    assertEquals(
        List.of(lost, delayed),
        List.of(scenario.get("alertsLost").asInt(), scenario.get("alertsDelayed").asInt()));
  }

  @Test
  void aSingleNodeIsRewrittenAndStaysExempt() {
    Run run =
        replay(
            monitor("dns", "Available=False", "Down", "100-400", "3000"),
            "--available-inertia",
            "30s",
            "--fact",
            "topology=single");
    assertEquals("shortened 30", run.episodes("Available"));
    assertEquals("skipped", run.after().verdict("co-available", "dns"));
  }

  @Test
  void aListIsASweepAndWhatIfsCombine() {
    FakeMonitor monitor =
        monitor("dns", "Available=False", "Down", "100-190", "3000")
            .abnormalSpan("dns", "Degraded=True", "", "100s", "120s");
    Run run = replay(monitor, "--available-inertia", "10s,2m", "--degraded-inertia", "5m");
    assertEquals(
        List.of("fail", "pass"),
        run.all("scenarios").stream()
            .map(scenario -> scenario.at("/after/verdict").asText())
            .toList());
    assertEquals(1, run.exit());
  }
}
