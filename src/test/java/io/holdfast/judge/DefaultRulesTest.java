package io.holdfast.judge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each built-in rule on both sides of its bound. */
class DefaultRulesTest extends InScratch {
  @ParameterizedTest
  @CsvSource({
    "co-quiet-during-mco, dns, Progressing=True, 20m, 60m, pass",
    "co-quiet-during-mco, dns, Progressing=True, 85m, 88m, pass",
    "co-quiet-during-mco, dns, Progressing=True, 55m, 65m, fail",
    "co-quiet-during-mco, dns, Progressing=True, 70m, 70m, fail",
    "co-available, dns, Available=False, 10m, 10m6s, fail",
    "co-available, dns, Available=False, 95m, 96m, fail",
    "co-available, dns, Available=Unknown, 10m, 11m, fail",
    "co-available, dns, Available=Unknown, 95m, 96m, pass",
    "co-not-degraded, dns, Degraded=True, 70m, 72m, fail",
    "co-not-degraded, dns, Degraded=Unknown, 95m, 96m, pass",
    "co-not-degraded, cluster-api, Degraded=True, 95m, 95m59s, excepted",
    "co-not-degraded, cluster-api, Degraded=True, 95m, 96m, fail",
    "co-not-degraded, cluster-api, Degraded=True, 20m, 20m1s, fail",
    "co-healthy-at-capture, dns, Degraded=True, 70m, 99m, pass",
    "co-healthy-at-capture, dns, Degraded=True, 99m, , fail",
    "co-progress-on-upgrade, dns, Progressing=True, 20m, 25m, pass",
    "co-progress-on-upgrade, dns, Progressing=True, 92m, 93m, excepted",
    "alert-down, dns, Available=False, 10m, 20m, pass",
    "alert-down, dns, Available=False, 10m, 20m1s, warn",
    "alert-degraded, dns, Degraded=True, 10m, 40m, pass",
    "alert-degraded, dns, Degraded=True, 10m, 40m1s, warn"
  })
  void oneSpell(
      String rule, String operator, String state, String from, String to, String verdict) {
    assertEquals(
        verdict,
        check(FakeMonitor.upgrade().abnormalSpan(operator, state, "Why", from, to))
            .verdict(rule, operator));
  }

  @ParameterizedTest
  @CsvSource({
    "4.21.0, co-available, ingress, Available=False, IngressUnavailable, 10m, 19m59s, excepted",
    "4.21.0, co-available, ingress, Available=False, IngressUnavailable, 10m, 20m, fail",
    "4.21.0, co-available, ingress, Available=False, IngressUnavailable, 89m, 91m, fail",
    "4.21.0, co-available, ingress, Available=False, IngressUnavailable::Other, 10m, 11m, fail",
    "4.21.0, co-available, ingress, Available=Unknown, IngressUnavailable, 10m, 11m, fail",
    "4.21.0, co-not-degraded, kube-apiserver, Degraded=True, Any, 10m, 95m, excepted",
    "4.21.0, co-not-degraded, etcd, Degraded=True, Any, 10m, 11m, fail",
    "4.20.9, co-not-degraded, etcd, Degraded=True, Any, 10m, 11m, excepted",
    "4.21.0, co-quiet-during-mco, operator-lifecycle-manager-packageserver, Progressing=True, '',"
        + " 70m, 71m, fail",
    "4.20.9, co-quiet-during-mco, operator-lifecycle-manager-packageserver, Progressing=True, '',"
        + " 70m, 71m, excepted",
    "5.0.0, co-quiet-during-mco, network, Progressing=True, Deploying, 61m, 84m, excepted"
  })
  void exceptionsFollowTheRelease(
      String target,
      String rule,
      String operator,
      String state,
      String reason,
      String from,
      String to,
      String verdict) {
    assertEquals(
        verdict,
        check(FakeMonitor.upgrade("4.20.1", target).abnormalSpan(operator, state, reason, from, to))
            .verdict(rule, operator));
  }

  @Test
  void aMonitorRunWithNoUpgradeHasItsOwnExceptions() {
    FakeMonitor stable =
        FakeMonitor.monitored("0s", "100m")
            .abnormalSpan("image-registry", "Available=False", "Any", "10m", "50m");
    assertEquals("excepted", check(stable).verdict("co-available", "image-registry"));
    assertEquals(
        "fail",
        check(stable.marker("UpgradeStarted", "1m").marker("UpgradeComplete", "2m"))
            .verdict("co-available", "image-registry"));
  }

  @ParameterizedTest
  @CsvSource({"20m, warn", "20m1s, pass"})
  void flapping(String third, String verdict) {
    FakeMonitor monitor = FakeMonitor.upgrade();
    Stream.of("10m", "15m", third)
        .forEach(at -> monitor.abnormalSpan("dns", "Degraded=True", "Why", at, at));
    assertEquals(verdict, check(monitor).verdict("co-no-degraded-flap", "dns"));
  }

  @Test
  void aNewReasonRestartsTheAlert() {
    FakeMonitor monitor =
        FakeMonitor.upgrade()
            .change("dns", "Available=False", "One", "10m")
            .change("dns", "Available=Unknown", "Two", "16m")
            .change("dns", "Available=True", "", "22m");
    assertEquals("pass", check(monitor).verdict("alert-down", "dns"));
  }

  @ParameterizedTest
  @CsvSource({"40m, pass", "40m1s, warn"})
  void theVersionDeadlineRunsWhileTheCvoWaits(String done, String verdict) {
    FakeMonitor monitor =
        FakeMonitor.upgrade()
            .cvoProgressing(
                "True", "Working towards 4.21.0: 1 of 9 done, waiting on console, dns", "20m")
            .version("dns", "4.20.1", "4.21.0", done);
    Run run = check(monitor);
    assertEquals(verdict, run.verdict("co-version-deadline", "dns"));
    assertEquals("warn", run.verdict("co-progress-on-upgrade", "dns"));
  }

  @ParameterizedTest
  @CsvSource({"5m, 50m, warn", "5m, 9m, pass"})
  void blockedByDegradedAlone(String from, String to, String verdict) {
    FakeMonitor monitor =
        FakeMonitor.upgrade()
            .abnormalSpan("etcd", "Degraded=True", "Why", from, to)
            .version("etcd", "4.20.1", "4.21.0", "10m")
            .cvoProgressing("True", "waiting up to 40 minutes on etcd", "10m");
    assertEquals(verdict, check(monitor).verdict("cvo-blocked-by-degraded", "etcd"));
  }

  @Test
  void anUpgradeMustFinishInItsMonitorRun() {
    Supplier<FakeMonitor> started =
        () ->
            FakeMonitor.monitored("0s", "50m")
                .marker("UpgradeStarted", "1m")
                .abnormalSpan("dns", "Progressing=True", "", "2m", "3m");
    assertEquals(
        "pass",
        check(started.get().marker("UpgradeComplete", "40m"))
            .verdict("cvo-upgrade-completes", "version"));
    assertEquals(
        "fail",
        check(started.get().marker("UpgradeFailed", "40m"))
            .verdict("cvo-upgrade-completes", "version"));
    assertEquals("fail", check(started.get()).verdict("cvo-upgrade-completes", "version"));
    assertEquals(
        "fail",
        check(FakeMonitor.upgrade().clusterVersion("Failing", "True", "Bad: it is", "95m"))
            .verdict("cvo-not-failing", "version"));
  }

  @ParameterizedTest
  @CsvSource({
    "39m59s, unknown, excepted",
    "40m, unknown, fail",
    "120m, unknown, fail",
    "120m1s, fail, fail"
  })
  void aRunningUpgradeIsUndecidedUntilItStalls(String capture, String completes, String healthy) {
    Path file =
        write(
            "all.yaml",
            Manifests.list(
                Manifests.operator("dns", "4.20.1", "Progressing=True 30m", "Degraded=True 30m"),
                Manifests.clusterVersion("4.21.0", null)));
    Run run = Run.check(file, "--captured-at", FakeMonitor.at(capture));
    assertEquals(completes, run.verdict("cvo-upgrade-completes", "version"));
    assertEquals(healthy, run.verdict("co-healthy-at-capture", "dns"));
    assertTrue(
        Run.of("check", file).out().lines().findFirst().orElseThrow().contains("still upgrading"));
  }
}
