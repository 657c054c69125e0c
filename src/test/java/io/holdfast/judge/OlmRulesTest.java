package io.holdfast.judge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Olm;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Both sides of each bound of the rules on CSVs and revisions, and of the set extended. */
class OlmRulesTest extends InScratch {
  private static final String PACKAGESERVER = "operator-lifecycle-manager-packageserver";

  private Run check(String capture, String... objects) {
    return Run.check(
        write("objects.yaml", Manifests.list(objects)),
        "--captured-at",
        FakeMonitor.at(capture),
        "--rules",
        "default",
        "--rules",
        "extended");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          csv-legal-transition | pass | 9m | 0s Pending, 1m Failed, 2m Succeeded
          csv-legal-transition | warn | 9m | 0s Pending, 1m Succeeded
          csv-no-hot-loop | pass | 9m | 0s Pending, 1m Failed, 1m Pending, 2m Failed, 3m Succeeded
          csv-no-hot-loop | fail | 9m | 0s Pending, 1s InstallReady, 1s Failed, 1s Pending, 1s InstallReady, 1s Failed, 1s Pending, 1s InstallReady, 1s Failed, 1s Pending
          csv-no-hot-loop | fail | 20m | 0s Pending, 1m Failed, 2m Succeeded, 5m Failed, 6m Succeeded, 11m Failed, 12m Succeeded
          csv-no-hot-loop | pass | 20m | 0s Pending, 5m Failed, 5m Pending, 10m6s Failed, 10m6s Pending, 15m12s Failed
          csv-no-hot-loop | pass | 9m | 0s Pending, 1m Failed/A, 2m Failed/B, 3m Failed/C
          csv-settles | pass | 20m | 0s Pending, 5m Failed, 5m Pending, 10m Failed, 12m Succeeded, 15m Failed
          csv-settles | fail | 20m | 0s Pending, 5m Failed, 5m Pending, 10m6s Failed, 10m6s Pending, 15m12s Failed
          csv-healthy-at-capture | pass | 9m | 0s Pending, 1m InstallReady, 1m Installing
          csv-healthy-at-capture | pass | 9m | 0s Pending, 1m Failed, 2m Succeeded
          csv-healthy-at-capture | fail | 9m | 0s Pending, 1m Failed, 1m Pending, 1m InstallReady, 1m Installing
          csv-healthy-at-capture | fail | 9m | 0s Pending, 1m Succeeded, 1m Failed
          csv-not-stuck | pass | 10m | 0s Pending
          csv-not-stuck | warn | 11m | 0s Pending, 8m InstallReady, 8m Installing
          csv-noretry-terminal | pass | 9m | 0s Pending, 1m Failed/InstallComponentFailedNoRetry, 2m Pending/DetectedClusterChange
          csv-noretry-terminal | pass | 9m | 0s Pending, 1m Failed/InstallComponentFailedNoRetry
          csv-noretry-terminal | fail | 9m | 0s Pending, 1m Failed/InstallComponentFailedNoRetry, 2m Pending/NeedsReinstall
          csv-install-timeout | pass | 9m | 0s Pending, 0s InstallReady, 0s Installing, 5m Failed
          csv-install-timeout | fail | 7m | 0s Pending, 0s InstallReady, 0s Installing/InstallSucceeded, 3m Installing/InstallWaiting
          """)
  void aCsvIsJudgedByItsHistory(String rule, String verdict, String capture, String history) {
    assertEquals(verdict, check(capture, Olm.csv(history)).verdict(rule, "packageserver"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          olmv1-succeeded-after-probes | pass | 5m | Active | Progressing=True 1s RollingOut, Available=False 1s ProbeFailure
          olmv1-succeeded-after-probes | pass | 50m | Active | Progressing=True 1s Succeeded, Succeeded=True 3m, Available=False 40m ProbeFailure
          olmv1-succeeded-after-probes | fail | 5m | Active | Progressing=True 1s Succeeded, Available=False 1s ProbeFailure
          olmv1-deadline | pass | 12m | Active | Progressing=False 10m ProgressDeadlineExceeded
          olmv1-deadline | pass | 11m | Active | Progressing=True 1s RollingOut
          olmv1-deadline | fail | 12m | Active | Progressing=True 1s RollingOut
          olmv1-deadline | fail | 9m | Active | Progressing=False 9m ProgressDeadlineExceeded
          olmv1-deadline | pass | 50m | Active | Progressing=True 1s Succeeded, Succeeded=True 30m
          olmv1-deadline | pass | 50m | Archived | Progressing=True 1s RollingOut
          olmv1-not-stuck | pass | 50m | Active | Progressing=False 9m Archived
          olmv1-not-stuck | fail | 50m | Active | Progressing=False 9m Blocked
          olmv1-not-stuck | fail | 50m | Active | Progressing=False 10m ProgressDeadlineExceeded
          olmv1-not-stuck | skipped | 50m | Archived | Progressing=False 9m Blocked
          """)
  void aRevisionIsJudgedUnderBothItsNames(
      String rule, String verdict, String capture, String lifecycle, String conditions) {
    for (String kind : List.of("ClusterObjectSet", "ClusterExtensionRevision")) {
      assertEquals(
          verdict,
          check(capture, Olm.revision(kind, lifecycle, conditions.split(", ", -1)))
              .verdict(rule, "widgets-1"));
    }
  }

  @Test
  void operatorRulesIgnoreAnIdleExtensionThatIsProgressing() {
    Run run =
        check(
            "50m",
            Manifests.object(
                "ClusterExtension",
                "widgets",
                List.of("Progressing=True 1s Succeeded", "Available=False 1s")));
    assertEquals(
        List.of("olmv1-not-stuck pass", "olmv1-installs pass", "olmv1-upgrade-proceeds pass"),
        run.all("results").stream()
            .filter(result -> result.has("subject"))
            .map(result -> result.get("rule").asText() + " " + result.get("verdict").asText())
            .toList());
    assertEquals(
        1,
        check(
                "50m",
                Manifests.object(
                    "ClusterExtension", "widgets", List.of("Progressing=False 1m Blocked")))
            .exit());
  }

  @Test
  void aStreamShowsAnEarlyClaimThatLaterCameTrue() {
    String stream =
        Manifests.documents(
            Olm.revision(
                "ClusterObjectSet",
                "Active",
                "Progressing=True 1s RollingOut",
                "Available=Unknown 1s"),
            Olm.revision(
                "ClusterObjectSet",
                "Active",
                "Progressing=True 1s Succeeded",
                "Available=False 5s ProbeFailure"),
            Olm.revision(
                "ClusterObjectSet",
                "Active",
                "Progressing=True 1s Succeeded",
                "Available=True 3m",
                "Succeeded=True 3m"));
    assertEquals(
        175,
        Run.check(write("watch.yaml", stream))
            .violation("olmv1-succeeded-after-probes", "widgets-1")
            .get("seconds")
            .asInt());
  }

  @Test
  void operatorsReportTheirStatus() {
    String healthy = Manifests.operator("dns", "4.21.0");
    assertEquals("pass", check("1m", healthy).verdict("co-reports-status", "dns"));
    assertEquals(
        "fail",
        check("1m", healthy.replace("type: Degraded", "type: Other"))
            .verdict("co-reports-status", "dns"));
    assertEquals(
        "fail",
        check("1m", healthy.replace("name: operator", "name: operand"))
            .verdict("co-reports-status", "dns"));
  }

  @ParameterizedTest
  @CsvSource({"59m, pass", "61m, warn"})
  void notUpgradeableFiresAfterAnHour(String end, String verdict) {
    FakeMonitor monitor =
        FakeMonitor.upgrade()
            .clusterVersion("Upgradeable", "False", "no", "1s")
            .clusterVersion("Upgradeable", "True", "yes", end);
    assertEquals(
        verdict, check(monitor, "--rules", "extended").verdict("alert-not-upgradeable", "version"));
  }

  @Test
  void packageserverMirrorsItsCsv() {
    Path csv = write("csv.yaml", Olm.csv(Olm.INSTALL + ", 10m Failed, 20m Succeeded"));
    assertEquals(
        "pass",
        check(
                FakeMonitor.upgrade()
                    .abnormalSpan(PACKAGESERVER, "Available=False", "", "10m", "20m"),
                csv,
                "--rules",
                "extended")
            .verdict("csv-packageserver-mirror", PACKAGESERVER));
    assertEquals(
        "fail",
        check(FakeMonitor.upgrade(), csv, "--rules", "extended")
            .verdict("csv-packageserver-mirror", PACKAGESERVER));
  }

  @Test
  void aLoopIsReportedWithItsCycleCountPeriodAndMessage() {
    Path file = write("csv.yaml", Olm.csv(Olm.loop("10s", "14s", "18s", "22s")));
    JsonNode violation = Run.check(file).violation("csv-no-hot-loop", "packageserver");
    assertEquals(
        "{\"cycle\":[\"InstallReady\",\"Failed/InstallComponentFailed\",\"Pending\"],\"count\":4,\"atLeast\":false,\"periodSeconds\":4}",
        violation.get("loop").toString());
    for (String format : List.of("text", "junit")) {
      String report = Run.of("check", file, "--format", format).out();
      assertTrue(
          report.contains("4 times, one every 4s") && report.contains("it is invalid"), report);
    }
  }
}
