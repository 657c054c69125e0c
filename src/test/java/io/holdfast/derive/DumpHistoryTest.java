package io.holdfast.derive;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.Dump;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What events and logs prove, and what they do not. */
class DumpHistoryTest extends InScratch {
  private Run timeline(Dump dump) {
    return Run.timeline(dump.writeTo(folder));
  }

  private Run check(Dump dump) {
    return Run.check(dump.writeTo(folder), "--no-exceptions");
  }

  @Test
  void aLostClosingEventIsClosedByTheSnapshot() {
    Dump dump = new Dump().event("Degraded=True", "20m").operator("etcd", "Degraded=False 25m");
    assertEquals("10:20:00-10:25:00", timeline(dump).spans("etcd", "Degraded=True"));
    assertEquals("pass", check(dump).verdict("co-healthy-at-capture", "etcd"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"20m", "20m1s", "30m"})
  void anEventThatALaterSnapshotContradictsLeavesNoOpenOutage(String time) {
    Run run = check(new Dump().event("Degraded=True", time).operator("etcd", "Degraded=False 20m"));
    assertEquals("pass", run.verdict("co-healthy-at-capture", "etcd"));
    assertEquals(0, run.violation("co-not-degraded", "etcd").get("seconds").asInt());
  }

  @Test
  void aLostEventBetweenTwoLeavesUnknownTime() {
    Run run =
        timeline(
            new Dump()
                .event("Degraded=True", "20m")
                .event("Degraded=True", "60m")
                .event("Degraded=False", "61m")
                .operator("etcd", "Degraded=False 61m"));
    assertEquals("10:20:00-10:20:00 11:00:00-11:01:00", run.spans("etcd", "Degraded=True"));
  }

  @Test
  void aLostOpeningEventIsNoPass() {
    Dump dump =
        new Dump()
            .event("Degraded=False", "5s")
            .event("Degraded=False", "60m")
            .operator("etcd", "Degraded=False 60m");
    assertEquals(
        "10:00:05-10:00:05 11:00:00-11:40:00", timeline(dump).spans("etcd", "Degraded=False"));
    assertEquals("fail", check(dump).verdict("co-not-degraded", "etcd"));
  }

  @Test
  void anEventFromDuringTheGatheringOverridesTheSnapshot() {
    assertEquals(
        "fail",
        check(new Dump().event("Degraded=True", "99m")).verdict("co-healthy-at-capture", "etcd"));
  }

  @Test
  void aDoubledChangeCountsOnceAcrossEventsLogsAndSnapshots() {
    Dump dump =
        new Dump()
            .event("Degraded=True", "20m")
            .event("Degraded=True", "20m2s")
            .logUpdate("Degraded=True", "Bad", "20m1s")
            .logUpdate("Degraded=True", "Bad", "20m1s")
            .event("Degraded=False", "21m1s")
            .logUpdate("Degraded=False", "Fine", "21m")
            .operator("etcd", "Degraded=False 21m");
    assertEquals("10:20:01-10:21:00", timeline(dump).spans("etcd", "Degraded=True"));
    assertEquals("Bad", check(dump).violation("co-not-degraded", "etcd").get("reason").asText());
  }

  @Test
  void aDiffWhoseWriteFailedIsNoChange() {
    Dump dump =
        new Dump()
            .logDiff("Degraded=True", "Bad", "20m", "20m")
            .logDiff("Degraded=True", "Bad", "20m7s", "20m7s")
            .logUpdate("Progressing=True", "Work", "20m8s");
    assertEquals("", timeline(dump).spans("etcd", "Degraded=True"));
  }

  @Test
  void aLogShowsAnOutageFromBeforeItsPodAndEachReasonInIt() {
    Dump dump =
        new Dump()
            .logDiff("Degraded=True", "First", "10m", "20m")
            .logEvent(
                "20m",
                "Status for clusteroperator/etcd changed: Degraded message changed from \"a,b\" to"
                    + " \"First\"")
            .logDiff("Degraded=True", "Second", "10m", "30m")
            .logEvent(
                "30m",
                "Status for clusteroperator/etcd changed: Degraded message changed from \"First\""
                    + " to \"Second\"")
            .logUpdate("Degraded=False", "Fine", "40m")
            .operator("etcd", "Degraded=False 40m");
    assertEquals("10:10:00-10:40:00", timeline(dump).spans("etcd", "Degraded=True"));
    assertEquals(
        "fail",
        Run.check(folder, "--rules", ruleFile("never: Degraded=True", "reason: First"))
            .verdict("r", "etcd"));
    assertEquals(
        "excepted",
        Run.check(folder, "--rules", ruleFile("never: Degraded=True", "reason: First|Second"))
            .verdict("r", "etcd"));
  }

  @Test
  void theMiddleOfTwoFoldedEventsIsUnknown() {
    Run run =
        timeline(
            new Dump()
                .repeatedEvent("Degraded=True", "bad", 4, "10m", "50m")
                .repeatedEvent("Degraded=False", "fine", 4, "11m", "51m")
                .operator("etcd", "Degraded=False 51m"));
    assertEquals("10:10:00-10:11:00 10:50:00-10:51:00", run.spans("etcd", "Degraded=True"));
    assertEquals("10:11:00-10:11:00 10:51:00-11:40:00", run.spans("etcd", "Degraded=False"));
  }

  @Test
  void aRepeatThatIsNotOnRecordLeavesOnlyItsOwnSpanUnknown() {
    Run run =
        timeline(
            new Dump()
                .event("Degraded=True", "10m")
                .event("Degraded=True", "30m")
                .event("Degraded=True", "50m")
                .repeatedEvent("Degraded=False", "fine", 3, "11m", "51m")
                .operator("etcd", "Degraded=False 51m"));
    assertEquals(
        "10:10:00-10:11:00 10:30:00-10:30:00 10:50:00-10:51:00",
        run.spans("etcd", "Degraded=True"));
  }

  @Test
  void aFlapWithinASecondEndsAsItsCountsImply() {
    Dump dump =
        new Dump()
            .repeatedEvent("Available=True", "up", 6, "20m", "20m1s")
            .repeatedEvent("Available=False", "down", 5, "20m", "20m1s")
            .file(Dump.CONFIG + "clusteroperators/etcd.yaml", "");
    List<JsonNode> changes = timeline(dump).changes("etcd", "Available");
    assertEquals("True", changes.get(changes.size() - 1).get("value").asText());
  }

  @Test
  void wordsInsideAMessageAreNoClause() {
    String text =
        "Status for clusteroperator/etcd changed: Degraded message changed from \"x\\\",Available"
            + " changed from True to False (\\\"\" to \"\",Progressing changed from False to True"
            + " (\"a,b\")";
    Run run =
        timeline(
            new Dump()
                .event("OperatorStatusChanged", "Deployment", "op", text, 1, "20m", "20m")
                .operator("etcd", "Progressing=True 20m"));
    assertEquals("", run.spans("etcd", "Available=False"));
    assertEquals("a,b", run.changes("etcd", "Progressing").get(0).get("message").asText());
  }

  @Test
  void theNewerEventsApiIsRead() {
    Dump dump =
        new Dump()
            .file(
                "namespaces/a/events.k8s.io/events/op.yaml",
                """
                apiVersion: events.k8s.io/v1
                kind: Event
                deprecatedFirstTimestamp: null
                eventTime: "2026-03-01T10:20:00.250000Z"
                series: {count: 2, lastObservedTime: "2026-03-01T10:30:00.000000Z"}
                note: '%s'
                reason: OperatorStatusChanged
                regarding: {kind: Deployment}
                """
                    .formatted(Dump.statusMessage("Degraded=True", "bad")))
            .operator("etcd", "Degraded=False 31m");
    assertEquals(
        "10:20:00-10:20:00 10:30:00-10:31:00", timeline(dump).spans("etcd", "Degraded=True"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"machine-config", "machine-config-operator"})
  void thePairOfVersionEventsGivesMachineConfigsProgress(String name) {
    String versions =
        " from [{operator 4.20.1} {operator-image a}] to [{operator 4.21.0} {operator-image b}]";
    Dump dump =
        new Dump()
            .operator("machine-config", "Progressing=False 85m")
            .operator("dns", "Progressing=False 50m")
            .operator("etcd", "Progressing=False 71m")
            .event("Progressing=True", "70m")
            .event(
                "OperatorVersionChanged",
                "ClusterOperator",
                name,
                "clusteroperator/" + name + " version changed" + versions,
                2,
                "84m50s",
                "84m55s");
    assertEquals("unknown", check(dump).verdict("co-quiet-during-mco", "etcd"));
    dump.event(
        "OperatorVersionChanged",
        "ClusterOperator",
        name,
        "clusteroperator/" + name + " started a version change" + versions,
        1,
        "60m",
        "60m");
    assertEquals("11:00:00-11:25:00", timeline(dump).spans("machine-config", "Progressing=True"));
    assertEquals(
        "inferred", check(dump).result("co-quiet-during-mco", "etcd").get("basis").asText());
    assertEquals("clusteroperator/etcd", check(dump).subjects("fail"));
    assertEquals("pass", check(dump).verdict("co-quiet-during-mco", "dns"));
  }

  @Test
  void anOperatorThatSendsNoEventsIsKnownOnlySinceItsTransition() {
    Run run = check(new Dump().operator("dns", "Available=True 50m"));
    assertEquals("warn", run.verdict("co-available", "dns"));
    assertEquals("pass", run.verdict("co-not-degraded", "dns"));
  }

  @Test
  void nodeEventsGiveTheWindowNodeUpdate() {
    Dump dump =
        new Dump()
            .event("Cordon", "Node", "m1", "x", 1, "60m", "60m")
            .event("Reboot", "Node", "m1", "x", 1, "63m", "63m")
            .event("Uncordon", "Node", "m1", "x", 1, "66m", "66m");
    assertEquals("11:03:00-11:06:00", timeline(dump).spans("m1", "update=Reboot"));
    JsonNode window = check(dump).all("windows").get(1);
    assertEquals(
        "node-update 2026-03-01T11:00:00Z 2026-03-01T11:06:00Z",
        window.get("name").asText()
            + " "
            + window.get("from").asText()
            + " "
            + window.get("to").asText());
  }

  @Test
  void aDegradedPoolFailsWithItsNodesMessage() {
    String pools =
        Manifests.list(
            Manifests.object(
                "MachineConfigPool",
                "worker",
                List.of("Degraded=True 80m", "NodeDegraded=True 80m Sync Node w1 is stuck")),
            Manifests.object("MachineConfigPool", "master", List.of("Degraded=False 70m")));
    Run run =
        check(
            new Dump()
                .file(
                    "cluster-scoped-resources/machineconfiguration.openshift.io/machineconfigpools.yaml",
                    pools));
    assertEquals("machineconfigpool/worker", run.subjects("fail"));
    assertEquals(
        "Node w1 is stuck", run.violation("pool-not-degraded", "worker").get("message").asText());
    assertEquals("pass", run.verdict("pool-not-degraded", "master"));
  }

  @Test
  void onlyAListingOfOneNodeShowsASingleNode() {
    String node =
        Manifests.object("Node", "m0", List.of("Ready=True old"))
            .replace(
                "  name: m0\n",
                "  name: m0\n"
                    + "  labels: {node-role.kubernetes.io/master: '',"
                    + " node-role.kubernetes.io/worker: ''}\n");
    assertEquals(
        "SingleReplica", Run.check(write("a.yaml", Manifests.list(node))).fact("topology"));
    assertEquals("", Run.check(write("a.yaml", node)).fact("topology"));
    assertEquals(
        "",
        Run.check(write("a.yaml", Manifests.list(node, node.replace("m0", "m1"))))
            .fact("topology"));
  }
}
