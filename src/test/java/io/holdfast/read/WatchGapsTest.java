package io.holdfast.read;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.Dump;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Olm;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Time that a watch missed is unknown. The upgrade runs from 10 s to minute 90. */
class WatchGapsTest extends InScratch {
  private static final String HEADING =
      "NAME   VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE\n";

  private static String operator(String name, int revision, String... conditions) {
    return Manifests.operator(name, "4.21.0", conditions)
        .replace("metadata:\n", "metadata:\n  resourceVersion: '" + revision + "'\n");
  }

  private Run gate(String watch, String lastState, Object... more) {
    Path last =
        write("last.yaml", Manifests.list(Manifests.clusterVersion("4.21.0", "90m"), lastState));
    return Run.check(
        write("watch.yaml", watch),
        last,
        "--subject",
        "widget",
        "--require",
        "co-available",
        List.of(more));
  }

  @Test
  void anEmptyRecordingIsNoPass() {
    assertEquals(3, gate("", operator("widget", 1)).exit());
  }

  @Test
  void aWatchThatDiedEarlyMeetsNoRequirementAfterAMovedTransitionTime() {
    String watch =
        Manifests.documents(operator("widget", 1), operator("widget", 2, "Progressing=True 5s"));
    assertEquals(0, gate(watch, operator("widget", 3, "Progressing=False 60m")).exit());
    Run run = gate(watch, operator("widget", 3, "Available=True 50m", "Progressing=False 60m"));
    assertEquals(List.of(3, "warn"), List.of(run.exit(), run.verdict("co-available", "widget")));
  }

  @Test
  void aReconnectionIsNoticedWithoutWrappersAndWithoutDocumentMarks() {
    String before =
        Manifests.documents(
            operator("dns", 1),
            operator("etcd", 2),
            operator("widget", 3),
            operator("dns", 4, "Progressing=True 5s"));
    String widget = operator("widget", 6, "Available=True 40m");
    String after =
        Manifests.documents(
            operator("dns", 5, "Progressing=False 41m"),
            operator("etcd", 2),
            widget,
            operator("etcd", 7, "Progressing=True 95m"));
    Run run = gate(before + after, widget);
    assertEquals(List.of(3, "warn"), List.of(run.exit(), run.verdict("co-available", "widget")));
  }

  @Test
  void everySubjectMustBeCovered() {
    Path last =
        write(
            "last.yaml",
            Manifests.list(
                Manifests.clusterVersion("4.21.0", "90m"),
                operator("dns", 1),
                operator("widget", 2, "Available=True 50m")));
    assertEquals(0, Run.check(last, "--require", "co-available", "--subject", "dns").exit());
    assertEquals(3, Run.check(last, "--require", "co-available").exit());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theEarlierRowsOfAWatchedTableAreJudged(boolean events) {
    String table =
        HEADING
            + """
            dns    4.21.0    True        False         False      24h
            dns    4.21.0    False       False         False      0s
            dns    4.21.0    True        False         False      0s
            """;
    String text =
        events
            ? table.replaceAll("(?m)^dns", "MODIFIED   dns").replace("NAME", "EVENT      NAME")
            : table;
    assertEquals("fail", Run.check(write("watch.txt", text)).verdict("co-available", "dns"));
  }

  @Test
  void aWatchedTableKeepsTheOrderBetweenOperators() {
    String rest = "dns 4.21.0 True False False 24h\nmachine-config 4.21.0 True False False 24h\n";
    String dns = "dns 4.21.0 True True False 24h\ndns 4.21.0 True False False 24h\n";
    String starts = "machine-config 4.21.0 True True False 24h\n";
    String ends = "machine-config 4.21.0 True False False 24h\n";
    assertEquals(
        "fail",
        Run.check(write("a.txt", HEADING + rest + starts + dns + ends))
            .verdict("co-quiet-during-mco", "dns"));
    assertEquals(
        "pass",
        Run.check(write("a.txt", HEADING + rest + dns + starts + ends))
            .verdict("co-quiet-during-mco", "dns"));
  }

  private static String csv(String name, int revision, String history, String metadata) {
    return Olm.csv(history)
        .replace(
            "name: packageserver",
            "name: " + name + "\n  resourceVersion: '" + revision + "'" + metadata);
  }

  @Test
  void aLaterListWithTheSameResourceVersionShowsThatTheWatchMissedNothing() {
    String last = operator("widget", 2, "Progressing=True 5s");
    String updated =
        last.replace(
            "metadata:\n",
            "metadata:\n  managedFields:\n  - time: '" + FakeMonitor.at("80m") + "'\n");
    assertEquals(0, gate(Manifests.documents(operator("widget", 1), updated), last).exit());
  }

  @Test
  void aDeletedCsvDidNotExistBeforeItsCreation() {
    String created = "\n  creationTimestamp: '" + FakeMonitor.at("5m") + "'";
    String watch =
        Manifests.documents(
            csv("other", 1, "0s Pending", ""),
            csv("other", 2, "0s Pending, 1s InstallReady", ""),
            csv("old", 3, "5m Pending", created),
            csv(
                "old",
                4,
                "5m Pending, 6m Failed",
                created + "\n  deletionTimestamp: '" + FakeMonitor.at("7m") + "'"));
    assertEquals(
        "pass", Run.check(write("watch.yaml", watch)).verdict("csv-legal-transition", "old"));
  }

  @Test
  void aDeletedCsvIsNotStillFailing() {
    String failing =
        Manifests.documents(
            csv("old", 1, "0s Pending", ""), csv("old", 2, "0s Pending, 1m Failed", ""));
    assertEquals(1, Run.check(write("watch.yaml", failing)).exit());
    Path later =
        write(
            "later.yaml",
            Manifests.list(
                csv("new", 9, "0s Pending, 1s InstallReady, 2s Installing, 9m Succeeded", "")));
    assertEquals(
        "unknown",
        Run.check(folder.resolve("watch.yaml"), later).verdict("csv-healthy-at-capture", "old"));
    String deleted =
        csv(
            "old",
            3,
            "0s Pending, 1m Failed",
            "\n  deletionTimestamp: '" + FakeMonitor.at("2m") + "'");
    Run run = Run.check(write("watch.yaml", Manifests.documents(failing, deleted)), later);
    assertEquals(
        List.of(0, "skipped", "pass"),
        List.of(
            run.exit(),
            run.verdict("csv-healthy-at-capture", "old"),
            run.verdict("csv-legal-transition", "old")));
  }

  @Test
  void anOutageInADumpIsReportedWithNoEvidenceOfAnUpgrade() throws IOException {
    new Dump()
        .event("Available=False", "20m")
        .event("Available=True", "21m")
        .operator("etcd", "Available=True 21m")
        .writeTo(folder);
    Files.delete(folder.resolve(Dump.CONFIG + "clusterversions/version.yaml"));
    assertTrue(
        Run.of("check", folder)
            .out()
            .contains(
                "clusteroperator/etcd Available=False for 1m, 2026-03-01 10:20:00 to 10:21:00"));
  }

  @Test
  void aDeadWatchWithNoLastSnapshotMeetsNoRequirement() {
    Path version = write("version.yaml", Manifests.clusterVersion("4.21.0", "90m"));
    Path watch =
        write(
            "watch.yaml",
            Manifests.documents(
                operator("widget", 1), operator("widget", 2, "Progressing=True 5m")));
    assertEquals(3, Run.check(watch, version, "--require", "co-available").exit());
  }

  @Test
  void aMistypedSubjectBesideARightOneMeetsNoRequirement() {
    String watch =
        Manifests.documents(operator("widget", 1), operator("widget", 2, "Progressing=True 5s"));
    assertEquals(
        3,
        gate(watch, operator("widget", 3, "Progressing=False 60m"), "--subject", "gadget").exit());
  }
}
