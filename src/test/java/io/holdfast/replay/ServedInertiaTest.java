package io.holdfast.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Tests the inertia that a recorded operator already had. It is measured by how much of an episode
 * a longer inertia removes.
 */
class ServedInertiaTest extends InScratch {
  private Run replay(FakeMonitor monitor, Object... options) {
    return Run.replay(
        write("e2e-events_20260301-100000.json", monitor.intervals('C')),
        "--no-exceptions",
        List.of(options));
  }

  private static FakeMonitor lasting(String operator, String state, String reason, String end) {
    return FakeMonitor.monitored("0s", "3h").abnormalSpan(operator, state, reason, "10m", end);
  }

  @ParameterizedTest
  @CsvSource({
    "etcd, EtcdMembers, 4.20, 2026-08-01, ha, 5",
    "etcd, Other, 4.20, 2026-08-01, ha, 2",
    "etcd, Other, 4.21, 2025-11-01, ha, 2",
    "etcd, Other, 4.21, 2026-02-01, ha, 10",
    "etcd, EtcdMembers, 5.0, 2026-08-01, ha, 10",
    "etcd, EtcdMembers, , 2025-11-01, ha, 5",
    "etcd, EtcdMembers, , 2026-08-01, ha, ",
    "kube-apiserver, NodeController, 4.21, 2026-10-01, ha, 2",
    "kube-apiserver, NodeController, 4.22, 2026-08-01, ha, 2",
    "kube-scheduler, StaticPods, 4.22, 2026-10-01, ha, 10",
    "kube-apiserver, NodeController, 5.0, 2026-06-01, ha, 2",
    "kube-controller-manager, StaticPods, 5.0, 2026-08-01, ha, 10",
    "kube-apiserver, GuardController, 5.0, 2026-08-01, ha, 2",
    "kube-apiserver, GuardController, 5.0, 2026-10-01, ha, ",
    "kube-apiserver, GuardController, 5.1, 2026-10-01, ha, 10",
    "kube-apiserver, Other, , 2026-10-01, ha, 2",
    "authentication, OAuthServerDeployment, 4.20, 2026-08-01, ha, 30",
    "authentication, OAuthServerDeployment, 4.20, 2026-08-01, single, 2",
    "openshift-apiserver, APIServerDeployment, 4.20, 2026-08-01, , ",
    "operator-lifecycle-manager, Other, 4.20, 2026-08-01, ha, "
  })
  void itDependsOnReleaseDateAndTopology(
      String operator,
      String inner,
      String release,
      String date,
      String topology,
      Integer minutes) {
    List<String> facts = new ArrayList<>(List.of("--fact", "date=" + date));
    facts.addAll(release == null ? List.of() : List.of("--fact", "release=" + release));
    facts.addAll(topology == null ? List.of() : List.of("--fact", "topology=" + topology));
    String answer =
        replay(
                lasting(operator, "Degraded=True", inner + "_Why", "2h"),
                "--degraded-inertia",
                "1h",
                facts)
            .episodes("Degraded");
    assertTrue(
        minutes == null
            ? answer.startsWith("undecided")
            : answer.equals("shortened " + (60 - minutes) * 60),
        answer);
  }

  @ParameterizedTest
  @CsvSource({"1, shortened 600", "21, undecided 120", "51, shortened 120", "95, shortened 120"})
  void anUpgradeChangesItWhenItReplacesTheOperator(int minute, String answer) {
    FakeMonitor monitor =
        FakeMonitor.monitored("0s", "2h")
            .marker("UpgradeStarted", "20m")
            .clusterVersion("Progressing", "True", "Working towards 4.21.0", "20m")
            .version("etcd", "4.20.1", "4.21.0", "50m")
            .marker("UpgradeComplete", "90m")
            .abnormalSpan("etcd", "Degraded=True", "Other_Why", minute + "m", (minute + 15) + "m");
    assertEquals(answer, replay(monitor, "--degraded-inertia", "12m").episodes("Degraded"));
  }

  @ParameterizedTest
  @CsvSource({
    "etcd, 11m, 12m, removed 60 marginal, 0",
    "etcd, 15m, 12m, undecided 120, 3",
    "etcd, 30m, 12m, undecided 120, 1",
    "etcd, 11m, 4m, undecided 0, 1",
    "operator-lifecycle-manager, 11m, 12m, undecided 0, 3",
    "operator-lifecycle-manager, 30m, 12m, undecided 0, 1"
  })
  void whatHoldsForEveryPossibleInertiaIsStillDecided(
      String operator, String end, String inertia, String answer, int exit) {
    Run run =
        replay(
            lasting(operator, "Degraded=True", "EtcdMembers_Why", end),
            "--degraded-inertia",
            inertia);
    assertEquals(answer + " " + exit, run.episodes("Degraded") + " " + run.exit());
  }

  @ParameterizedTest
  @CsvSource({"4.22, shortened 30", "5.0, undecided 25", "5.1, shortened 25"})
  void availableCanHaveAnInertiaToo(String release, String answer) {
    assertEquals(
        answer,
        replay(
                lasting("olm", "Available=False", "Catalogd_Deploying", "20m"),
                List.of("--available-inertia", "30s"),
                List.of("--fact", "date=2026-10-01", "--fact", "release=" + release))
            .episodes("Available"));
  }

  @ParameterizedTest
  @CsvSource({
    "1m, 300, 240",
    "dns=1m, 300, 240",
    "A=1m, 300, 240",
    "ADegraded=1m, 300, 240",
    "dns/AAvailable=1m, 300, 240",
    "available:1m, 240, 180",
    "available:dns=1m, 240, 180",
    "available:dns/AAvailable=1m, 240, 180",
    "available:B=1m, 300, 180"
  })
  void theOptionIsForDegradedUnlessItSaysAvailable(String served, int available, int degraded) {
    Run run =
        replay(
            lasting("dns", "Available=False", "A_Why", "30m")
                .abnormalSpan("dns", "Degraded=True", "A_Why", "10m", "30m"),
            List.of("--available-inertia", "5m", "--degraded-inertia", "5m"),
            List.of("--served-inertia", served));
    assertEquals("shortened " + available, run.episodes("Available"));
    assertEquals("shortened " + degraded, run.episodes("Degraded"));
  }

  @Test
  void aLikelyMisspellingGetsAWarning() {
    FakeMonitor monitor = lasting("dns", "Available=False", "A_Why", "30m");
    Run run = replay(monitor, "--available-inertia", "30s", "--served-inertia", "Available=5s");
    assertEquals("shortened 30", run.episodes("Available"));
    assertTrue(run.out().contains("--served-inertia available:"), run.out());
  }

  @Test
  void aServedAvailableInertiaCanBeSweptAndRejectsAShorterOne() {
    FakeMonitor monitor = lasting("dns", "Available=False", "A_Why", "30m");
    assertEquals(
        List.of(
            "available-inertia 30s, served-inertia available:dns=5s",
            "available-inertia 30s, served-inertia available:dns=10s"),
        replay(monitor, "--available-inertia", "30s", "--served-inertia", "available:dns=5s,10s")
            .all("scenarios")
            .stream()
            .map(scenario -> scenario.get("name").asText())
            .toList());
    Run run = replay(monitor, "--available-inertia", "3s", "--served-inertia", "available:5s");
    assertTrue(run.exit() == 2 && run.err().contains("never recorded"), run.err());
  }
}
