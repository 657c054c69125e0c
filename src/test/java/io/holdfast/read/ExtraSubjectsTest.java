package io.holdfast.read;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Alerts, nodes, backends, events, static pods and containers, from each input that records them.
 */
class ExtraSubjectsTest extends InScratch {
  private static final String NOT_SHOWN_UP =
      "static pod lifecycle failure - static pod: \"etcd\" in namespace: \"openshift-etcd\" for"
          + " revision: 7 on node: \"m0\" didn't show up, waited: 3m";
  private static final String EXITED = "c namespace/openshift-dns pod/dns-1 uid/1";

  /** An upgrade in which every kind is watched, and nothing goes wrong. */
  private static FakeMonitor healthy() {
    FakeMonitor monitor =
        FakeMonitor.upgrade()
            .pod("p", "m0", "Created", "1m")
            .item(
                "Alert",
                "alert/Watchdog namespace/openshift-monitoring",
                "alertstate=firing severity=none",
                "",
                "0s",
                "100m")
            .item(
                "Disruption",
                "backend-disruption-name/console-new-connections",
                "reason=DisruptionEnded",
                "responding",
                "0s",
                "100m")
            .item(
                "KubeEvent",
                "pod/dns-1 namespace/openshift-dns hmsg/1",
                "reason=Pulled count=2",
                "pulled",
                "1m",
                "1m");
    for (int i = 0; i < 3; i++) {
      int start = 60 + 8 * i;
      node(monitor, "m" + i, "Ready", "2s")
          .nodeStep("m" + i, "Update", start + "m", (start + 7) + "m");
      node(
          node(monitor, "m" + i, "NotReady", (start + 3) + "m"),
          "m" + i,
          "Ready",
          (start + 6) + "m");
    }
    return monitor;
  }

  private static FakeMonitor node(FakeMonitor monitor, String name, String reason, String time) {
    return monitor.item(
        "NodeMonitor",
        "node/" + name,
        "reason=" + reason + " roles=" + (name.startsWith("m") ? "control-plane,master" : "worker"),
        "changed",
        time,
        time);
  }

  private static FakeMonitor troubled() {
    FakeMonitor monitor =
        healthy()
            .abnormalSpan("dns", "Available=False", "NoPods", "64m", "65m")
            .item(
                "Alert",
                "alert/etcdMembersDown namespace/openshift-etcd",
                "alertstate=firing severity=critical",
                "ALERTS{alertname=\"etcdMembersDown\", alertstate=\"firing\","
                    + " namespace=\"openshift-etcd\", pod=\"etcd-1\", severity=\"critical\"}",
                "63m",
                "66m")
            .item(
                "Disruption",
                "backend-disruption-name/console-new-connections",
                "reason=DisruptionBegan",
                "refused",
                "64m",
                "65m")
            .item(
                "Disruption",
                "backend-disruption-name/console-new-connections",
                "reason=DisruptionBegan",
                "refused",
                "70m",
                "70m")
            .item(
                "KubeEvent",
                "pod/dns-1 namespace/openshift-dns hmsg/2",
                "reason=FailedMount count=20",
                "no secret",
                "5m",
                "5m")
            .item(
                "KubeEvent",
                "pod/dns-1 namespace/openshift-dns hmsg/2",
                "reason=FailedMount count=21",
                "no secret",
                "6m",
                "6m")
            .item(
                "KubeEvent",
                "deployment/etcd-operator namespace/openshift-etcd-operator",
                "reason=MissingStaticPod",
                NOT_SHOWN_UP,
                "7m",
                "7m");
    for (int i = 1; i <= 5; i++) {
      monitor.item(
          "PodMonitor",
          "container/" + EXITED,
          "reason=ContainerExit code=1 cause=Error",
          "panic",
          i + "m",
          i + "m");
    }
    return node(
        node(node(monitor, "m1", "NotReady", "64m"), "m1", "NodeStatusUnknown", "64m"),
        "m1",
        "Ready",
        "65m");
  }

  private static String failedRules(Run run) {
    return run.all("results").stream()
        .filter(result -> result.get("verdict").asText().equals("fail"))
        .map(result -> result.get("rule").asText())
        .collect(Collectors.joining(" "));
  }

  private Run cluster(FakeMonitor monitor) {
    return check(
        monitor,
        "--rules",
        "cluster",
        "--fact",
        "topology=HighlyAvailable",
        "--fact",
        "platform=azure");
  }

  @Test
  void aHealthyUpgradePassesEveryRule() {
    Run run = cluster(healthy());
    assertEquals(
        List.of("pass"),
        run.all("results").stream()
            .map(result -> result.get("verdict").asText())
            .distinct()
            .toList(),
        run.out());
    assertEquals(
        10, run.all("results").stream().map(result -> result.get("rule")).distinct().count());
  }

  @ParameterizedTest
  @ValueSource(chars = {'A', 'B', 'C'})
  void everyPlantedFaultIsFoundInEveryGenerationAndInItsSavedTimeline(char generation) {
    Path file = write("intervals.json", troubled().intervals(generation));
    Run run = Run.check(file, "--rules", "cluster");
    assertEquals(
        "no-critical-alert node-ready-unless-updating node-unready-once one-master-down"
            + " disruption-budget events-do-not-repeat static-pods-start containers-do-not-crash",
        failedRules(run));
    assertEquals(
        run.resultSummaries(),
        Run.check(write("saved.json", Run.timeline(file).out()), "--rules", "cluster")
            .resultSummaries());
  }

  @Test
  void aRunThatDidNotWatchAKindCannotTell() {
    Run run = cluster(FakeMonitor.upgrade());
    // The upgrade's markers are events, so events were watched.
    assertEquals(
        "events-do-not-repeat static-pods-start upgrade-duration upgrade-order",
        run.all("results").stream()
            .filter(result -> !result.get("verdict").asText().equals("unknown"))
            .map(result -> result.get("rule").asText())
            .distinct()
            .collect(Collectors.joining(" ")));
  }

  @Test
  void theDefaultSetKeepsItsVerdictsAndGainsContext() {
    Run run = check(troubled());
    assertEquals(
        check(healthy().abnormalSpan("dns", "Available=False", "NoPods", "64m", "65m"))
            .resultSummaries(),
        run.resultSummaries());
    String context = run.violation("co-available", "dns").toString();
    assertTrue(
        context.contains(
            "node m0 was not ready; alert etcdMembersDown:etcd-1 was firing; backend"
                + " console-new-connections was not responding"),
        context);
  }

  @Test
  void explainNamesTheTroubleOfTheUpgrade() {
    String text = Run.of("explain", write("intervals.json", troubled().intervals('C'))).out();
    assertTrue(
        text.contains("node m1 was unreachable")
            && text.contains("alert etcdMembersDown:etcd-1 was firing")
            && !text.contains("node m0 was"),
        text);
  }

  @Test
  void theTimelineFoldsWhatShowsNoTrouble() {
    String chart =
        Run.of("timeline", write("intervals.json", troubled().intervals('C')))
            .out()
            .split("\nChanges", -1)[0];
    assertTrue(chart.contains("alert etcdMembersDown") && !chart.contains("Watchdog"), chart);
  }

  @Test
  void anOutageWithNoEndLastsToTheEndOfTheRun() {
    String text =
        healthy()
            .item(
                "Disruption",
                "backend-disruption-name/console-new-connections",
                "reason=DisruptionBegan",
                "refused",
                "50m",
                "50m7s")
            .intervals('C')
            .replace("\"to\":\"2026-03-01T10:50:07Z\"", "\"to\":null");
    assertEquals(
        "disruption-budget",
        failedRules(Run.check(write("intervals.json", text), "--rules", "cluster")));
  }

  @Test
  void anAlertWithNoEndFiresToTheEndOfTheRun() {
    String text =
        healthy()
            .item(
                "Alert",
                "alert/KubeAPIDown",
                "alertstate=firing severity=critical",
                "",
                "50m",
                "50m7s")
            .intervals('C')
            .replace("\"to\":\"2026-03-01T10:50:07Z\"", "\"to\":null");
    String report = Run.of("check", write("intervals.json", text), "--rules", "cluster").out();
    assertTrue(report.contains("firing=True for at least 50m"), report);
  }

  @Test
  void anAlertWithNoEndBeginsAtItsEarliestItemInAnyOrder() {
    String labels = "alertstate=firing severity=critical";
    String text =
        healthy()
            .item("Alert", "alert/KubeAPIDown", labels, "", "50m", "50m7s")
            .item("Alert", "alert/KubeAPIDown", labels, "", "55m", "55m7s")
            .intervals('C')
            .replaceAll("\"to\":\"2026-03-01T10:5[05]:07Z\"", "\"to\":null")
            .replace("T10:55:00Z", "T10:30:00Z");
    String report = Run.of("check", write("intervals.json", text), "--rules", "cluster").out();
    assertTrue(report.contains("firing=True for at least 1h10m"), report);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UnexpectedNotReady unexpected node not ready",
        "UnexpectedUnreachable unexpected node unreachable"
      })
  void aNodeThatJunitQuotesWasUnreadyOutsideItsUpdate(String message) {
    String time = "2026-03-01 10:20:00.1 +0000 UTC m=+1200.1";
    Path file =
        write(
            "e2e-monitor-tests__20260301-100000.xml",
            "<testsuite name='openshift-tests-upgrade'><testcase name='t'><failure>node/w0 - reason/%s at from: %s - to: %s</failure></testcase></testsuite>"
                .formatted(message, time, time));
    assertEquals(
        "fail", Run.check(file, "--rules", "cluster").verdict("node-ready-unless-updating", "w0"));
  }

  @Test
  void theSamplesPass() {
    for (String sample : List.of("clean-upgrade", "packageserver-blip")) {
      assertEquals(0, Run.check("samples/" + sample, "--rules", "cluster").exit(), sample);
    }
  }

  @Test
  void theSamplersOwnFaultsAndCleanExitsDoNotCount() {
    FakeMonitor monitor =
        healthy()
            .item(
                "Disruption",
                "backend-disruption-name/console-new-connections",
                "reason=DisruptionSamplerOutageBegan",
                "no DNS",
                "10m",
                "20m");
    for (int i = 1; i <= 5; i++) {
      monitor.item(
          "PodMonitor",
          "container/" + EXITED,
          "reason=ContainerExit code=" + (i == 3 ? 0 : 1),
          "stopped",
          i + "m",
          i + "m");
    }
    assertEquals("", failedRules(cluster(monitor)));
  }

  @ParameterizedTest
  @CsvSource({"6, fail", "7, pass", "8, pass"})
  void aStaticPodMustReachTheRevisionThatWasMissing(int revision, String verdict) {
    String ready =
        "Updated node \"m0\" from revision 5 to " + revision + " because static pod is ready";
    assertEquals(
        verdict,
        cluster(
                troubled()
                    .item(
                        "KubeEvent",
                        "deployment/etcd-operator namespace/openshift-etcd-operator",
                        "reason=NodeCurrentRevisionChanged",
                        ready,
                        "9m",
                        "9m"))
            .verdict("static-pods-start", "etcd:m0"));
  }

  @Test
  void nodesThatJoinOrAreDeletedMayBeUnready() {
    FakeMonitor monitor = node(node(healthy(), "new", "NotReady", "20m"), "new", "Ready", "22m");
    node(node(monitor, "old", "Ready", "2s"), "old", "NotReady", "30m")
        .item("NodeMonitor", "node/old", "roles=worker", "deleted", "32m", "32m");
    node(node(monitor, "slow", "Ready", "2s"), "slow", "NotReady", "40m")
        .item(
            "MachineMonitor",
            "machine/slow-1",
            "reason=MachinePhase phase=Deleting node=slow",
            "",
            "39m",
            "39m");
    assertEquals("", failedRules(cluster(monitor)));
  }

  @Test
  void usersRulesNameTheNewSubjects() {
    FakeMonitor monitor =
        node(node(troubled(), "m2", "NodeDiskPressure", "5m"), "m2", "NodeNoDiskPressure", "6m");
    assertEquals(
        "node/m2",
        checkRule(monitor, "for: {kind: Node}, never: DiskPressure=True").subjects("fail"));
    Run run =
        checkRule(
            monitor,
            "for: {kind: Alert, names: [etcdMembersDown, KubeAPIDown]}, never: firing=True");
    assertEquals(
        "fail pass",
        run.verdict("r", "etcdMembersDown:etcd-1") + " " + run.verdict("r", "KubeAPIDown"));
    assertEquals(
        "fail",
        checkRule(monitor, "for: {kind: Alert, labels: pod=etcd-1}, never: alerting=True")
            .verdict("r", "etcdMembersDown:etcd-1"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for: {kind: Alert, names: [EtcdMembersDown]}, never: firing=True",
        "for: {kind: Alert, labels: severity=Critical}, never: firing=True",
        "for: {kind: Alert, labels: serverity=critical}, never: firing=True",
        "for: {kind: Backend, names: [console]}, never: Available=False"
      })
  void aMistypedNameOrLabelNeverPasses(String rule) {
    Run run = checkRule(troubled(), rule);
    assertEquals(3, run.exit());
    assertTrue(run.out().contains("did you mean"), run.out());
  }

  @Test
  void aMistypedSignalIsRefused() {
    assertTrue(
        checkRule(healthy(), "for: {kind: Alert}, never: Firing=True")
            .err()
            .contains("did you mean 'firing'"));
  }

  @Test
  void anOperatorsConditionIsNoTypoOfTheseSignals() {
    assertEquals(
        "",
        checkRule(
                healthy(),
                "never: Missing=True or Revision=True or Severity=True or Membership=True")
            .err());
  }

  @Test
  void aDumpShowsAlertsEventsAndCrashLoops() {
    write("mg/timestamp", "2026-03-01 12:00:00 +0000 UTC\n2026-03-01 12:02:00 +0000 UTC\n");
    write(
        "mg/monitoring/prometheus/rules.json",
        """
        {"status": "success", "data": {"groups": [{"name": "g", "rules": [{"name": "KubeAPIDown", "state": "firing", "labels": {"severity": "critical"}, "alerts": [
        {"labels": {"alertname": "KubeAPIDown", "severity": "critical"}, "state": "firing", "activeAt": "2026-03-01T11:00:00Z"},
        {"labels": {"alertname": "etcdNoLeader", "severity": "critical"}, "state": "pending", "activeAt": "2026-03-01T11:59:00Z"}]}]}]}}
        """);
    write(
        "mg/namespaces/openshift-dns/core/events.yaml",
        "apiVersion: v1\nitems:\n" + event("twenty", 20) + event("more", 21) + "kind: EventList\n");
    write(
        "mg/namespaces/openshift-dns/core/pods.yaml",
        "apiVersion: v1\nitems:\n"
            + pod("loop", 4, "waiting: {reason: CrashLoopBackOff}")
            + pod("young", 3, "waiting: {reason: CrashLoopBackOff}")
            + pod("rebooted", 9, "running: {}")
            + "kind: PodList\n");
    Run run = Run.check(folder.resolve("mg"), "--rules", "cluster");
    assertEquals(
        "alert/KubeAPIDown container/openshift-dns/c:loop"
            + " repeatedevent/openshift-dns/FailedMount:more",
        run.subjects("fail"));
    assertEquals(
        "pass pass unknown",
        run.verdict("no-critical-alert", "etcdNoLeader")
            + " "
            + run.verdict("containers-do-not-crash", "c:young")
            + " "
            + run.verdict("containers-do-not-crash", "c:rebooted"));
  }

  private static String event(String pod, int count) {
    return "- {kind: Event, metadata: {name: e}, involvedObject: {kind: Pod, namespace: openshift-dns, name: %s}, reason: FailedMount, message: no secret, count: %d, firstTimestamp: '2026-03-01T11:00:00Z', lastTimestamp: '2026-03-01T11:50:00Z'}\n"
        .formatted(pod, count);
  }

  private static String pod(String name, int restarts, String state) {
    return "- {apiVersion: v1, kind: Pod, metadata: {name: %s, namespace: openshift-dns, uid: u}, status: {containerStatuses: [{name: c, restartCount: %d, state: {%s}, lastState: {terminated: {exitCode: 1, finishedAt: '2026-03-01T11:58:00Z'}}}]}}\n"
        .formatted(name, restarts, state);
  }

  @ParameterizedTest
  @ValueSource(strings = {"e2e-monitor-tests__20260301-100000.xml", "e2e-monitor-tests.xml"})
  void aJunitFileShowsFailuresAndProvesNoPass(String name) {
    String exits =
        IntStream.rangeClosed(1, 5)
            .mapToObj(
                i ->
                    "non-zero exit at 2026-03-01 10:0"
                        + i
                        + ":00.5 +0000 UTC m=+1.5: cause/Error code/2 reason/ContainerExit panic\n")
            .collect(Collectors.joining());
    String text =
        "V2 alert KubeAPIDown fired for 2m3s seconds with labels: alertstate/firing"
            + " severity/critical ALERTS{alertname=\"KubeAPIDown\", alertstate=\"firing\","
            + " severity=\"critical\"} result=reject\n"
            + "event happened 21 times, something is wrong: namespace/openshift-dns pod/dns-1"
            + " hmsg/1 - reason/FailedMount no secret (10:20:00Z) result=reject\n"
            + "Mar 01 10:30:00.000 - 61s   E backend-disruption-name/console-new-connections"
            + " connection/new reason/DisruptionBegan refused\n"
            + NOT_SHOWN_UP
            + "\nnamespace/openshift-dns pod/dns-1 uid/1 container/c restarted 5 times at:\n"
            + exits;
    Run run =
        Run.check(
            write(
                name,
                "<testsuite name='openshift-tests'><testcase name='t'><failure>"
                    + text
                    + "</failure><system-out>"
                    + text
                    + "</system-out></testcase></testsuite>"),
            "--rules",
            "cluster");
    assertEquals(
        "no-critical-alert disruption-budget events-do-not-repeat static-pods-start"
            + " containers-do-not-crash",
        failedRules(run));
    assertEquals("", run.subjects("pass"));
  }
}
