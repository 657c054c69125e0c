package io.holdfast.derive;

import static org.junit.jupiter.api.Assertions.assertEquals;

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

/** What follows from the evidence, and what does not. */
class InferenceTest extends InScratch {
  private Run snapshot(List<String> objects, Object... more) {
    return Run.check(
        write("objects.yaml", Manifests.list(objects.toArray(String[]::new))), List.of(more));
  }

  @Test
  void silenceUnderACompleteWatchIsAnAssumedPass() {
    JsonNode result = check(FakeMonitor.upgrade()).result("co-available", "dns");
    assertEquals(
        List.of("pass", "assumed"),
        List.of(result.get("verdict").asText(), result.get("basis").asText()));
    assertEquals(
        "unknown", check(FakeMonitor.upgrade(), "--no-assume").verdict("co-available", "dns"));
  }

  @Test
  void nothingIsAssumedOfAnUnknownOperator() {
    assertEquals(
        "unknown",
        check(FakeMonitor.upgrade().abnormalSpan("acme", "Progressing=True", "", "5m", "6m"))
            .verdict("co-available", "acme"));
  }

  @Test
  void aFirstRecoveryMeansAnOutageBeforeIt() {
    JsonNode violation =
        check(FakeMonitor.upgrade().change("dns", "Available=True", "AsExpected", "5m"))
            .violation("co-available", "dns");
    assertEquals(
        List.of("inferred", "true", "300"),
        Stream.of("basis", "openStart", "seconds")
            .map(field -> violation.get(field).asText())
            .toList());
  }

  @ParameterizedTest
  @CsvSource({"29m59s, pass", "30m, pass", "30m1s, fail"})
  void aNewOperatorHasTenMinutes(String available, String verdict) {
    FakeMonitor monitor =
        FakeMonitor.upgrade()
            .operatorMessage("olm", "created", "20m")
            .change("olm", "Degraded=False", "", "20m")
            .abnormalSpan("olm", "Available=False", "Starting", "20m", available);
    assertEquals(verdict, check(monitor).verdict("co-available", "olm"));
    assertEquals("pass", check(monitor).verdict("co-not-degraded", "olm"));
  }

  @Test
  void aDeletedOperatorHasNoCapture() {
    FakeMonitor monitor =
        FakeMonitor.upgrade()
            .operatorMessage("test", "created", "20m")
            .change("test", "Available=False", "", "20m")
            .operatorMessage("test", "deleted", "21m");
    assertEquals(0, check(monitor).exit());
  }

  @Test
  void aFaultLeftByOneRunIsNotAssumedAwayInTheNext() {
    Path first =
        write(
            "first.json",
            FakeMonitor.upgrade()
                .abnormalSpan("dns", "Degraded=True", "Stuck", "95m", null)
                .intervals('C'));
    Path second =
        write(
            "second.json",
            FakeMonitor.monitored("110m", "150m")
                .abnormalSpan("etcd", "Progressing=True", "", "120m", "121m")
                .intervals('C'));
    assertEquals("unknown", Run.check(first, second).verdict("co-healthy-at-capture", "dns"));
  }

  @Test
  void aSnapshotRevealsAFaultThatTheWatchNeverSawChange() {
    Run run =
        check(
            FakeMonitor.upgrade(),
            write("co.yaml", Manifests.operator("dns", "4.21.0", "Degraded=True old Stuck")));
    assertEquals("fail", run.verdict("co-not-degraded", "dns"));
  }

  @Test
  void aSnapshotFromBeforeTheWatchDoesNotHideTheEnd() {
    Run run =
        check(
            FakeMonitor.upgrade().abnormalSpan("dns", "Available=False", "Gone", "95m", null),
            write("co.yaml", Manifests.operator("dns", "4.20.1")));
    assertEquals("fail", run.verdict("co-healthy-at-capture", "dns"));
  }

  @Test
  void aSnapshotFromAfterTheWatchGivesTheLastState() {
    Path later = write("co.yaml", Manifests.operator("dns", "4.21.0", "Available=True 120m"));
    assertEquals(
        "pass",
        check(
                FakeMonitor.upgrade().abnormalSpan("dns", "Available=False", "Gone", "95m", null),
                later)
            .verdict("co-healthy-at-capture", "dns"));
  }

  @ParameterizedTest
  @CsvSource({
    "dns, old, pass",
    "dns, 30m, warn",
    "ingress, 30m, unknown",
    "node-tuning, 30m, unknown"
  })
  void aTransitionTimeInTheUpgradeOnlyHints(String operator, String since, String verdict) {
    Run run =
        snapshot(
            List.of(
                Manifests.operator(operator, "4.21.0", "Available=True " + since),
                Manifests.clusterVersion("4.21.0", "90m")));
    assertEquals(verdict, run.verdict("co-available", operator));
    assertEquals(List.of(), run.result("co-available", operator).findValues("seconds"));
  }

  @Test
  void theInstallIsNoUpgrade() {
    Run run =
        snapshot(
            List.of(
                Manifests.operator("dns", "4.20.1"),
                Manifests.clusterVersion("4.21.0", "90m")
                    .replaceFirst(".*version: 4.21.0.*\n", "")));
    assertEquals(List.of("0", "4.20"), List.of(run.fact("upgradeCount"), run.fact("release")));
    assertEquals("skipped", run.verdict("co-available", "dns"));
  }

  @Test
  void withoutClusterVersionTheUpgradeIsUnknownUnlessAssumed() {
    List<String> operators = List.of(Manifests.operator("dns", "4.21.0", "Degraded=True 30m"));
    assertEquals("unknown", snapshot(operators).verdict("co-not-degraded", "dns"));
    assertEquals("fail", snapshot(operators, "--assume-upgrade").verdict("co-not-degraded", "dns"));
  }

  @Test
  void twoSnapshotsOfOneOperatorLeaveTheTimeBetweenUnknown() {
    Path early = write("z.yaml", Manifests.operator("dns", "4.20.1", "Degraded=True 30m Stuck"));
    Path late = write("a.yaml", Manifests.operator("dns", "4.21.0", "Degraded=False 80m"));
    Run run = Run.check(early, late, write("cv.yaml", Manifests.clusterVersion("4.21.0", "90m")));
    assertEquals(
        List.of("fail", "pass", "unknown"),
        Stream.of("co-not-degraded", "co-healthy-at-capture", "alert-degraded")
            .map(rule -> run.verdict(rule, "dns"))
            .toList());
  }

  @ParameterizedTest
  @CsvSource({"60m2s, warn", "60m3s, fail"})
  void aThinOverlapOfTwoFilesOnlyWarns(String end, String verdict) {
    FakeMonitor dns =
        FakeMonitor.monitored("0s", "100m")
            .abnormalSpan("dns", "Progressing=True", "Late", "50m", end);
    Path mco =
        write("mco.yaml", Manifests.operator("machine-config", "4.20.1", "Progressing=True 60m"));
    assertEquals(verdict, check(dns, mco).verdict("co-quiet-during-mco", "dns"));
    assertEquals(
        "fail",
        check(dns.abnormalSpan("machine-config", "Progressing=True", "", "60m", "85m"))
            .verdict("co-quiet-during-mco", "dns"));
  }

  @Test
  void aRestatedProgressingFalseIsNoUpgrade() {
    assertEquals(
        "0",
        check(
                FakeMonitor.monitored("0s", "50m")
                    .cvoProgressing("False", "Error while reconciling", "5m")
                    .abnormalSpan("dns", "Progressing=True", "", "6m", "7m"))
            .fact("upgradeCount"));
  }

  @Test
  void aRollbackIsASecondUpgrade() {
    Run run = check(FakeMonitor.upgrade().marker("UpgradeRollback", "40m"));
    assertEquals(
        List.of("2", "Completed"), List.of(run.fact("upgradeCount"), run.fact("upgradeResult")));
  }
}
