package io.holdfast.derive;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.Dump;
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
import org.junit.jupiter.params.provider.ValueSource;

/** master-1 drains from minute 92 to 96, after the upgrade, and packageserver reacts at 93m3s. */
class DisruptionTest extends InScratch {
  private static final String OPERATOR = "operator-lifecycle-manager-packageserver";
  private static final String OLD = "packageserver-7d9c6b8f5-aaaa1";
  private static final String NEW = "packageserver-7d9c6b8f5-bbbb2";
  private static final String BLIP =
      Olm.INSTALL
          + ", 93m3s Failed/ComponentUnhealthy apiServices not installed, 93m3s Pending, 93m3s"
          + " InstallReady, 93m3s Installing, 93m17s Succeeded";

  private static FakeMonitor drain() {
    return FakeMonitor.upgrade().nodeStep("master-1", "Drain", "92m", "96m");
  }

  private static FakeMonitor moved(FakeMonitor monitor, String replacement) {
    return monitor
        .pod(OLD, "master-1", "GracefulDelete", "93m")
        .pod(OLD, "master-1", "Deleted", "93m2s")
        .pod(replacement, "master-0", "Created", "93m");
  }

  private Run reacting(FakeMonitor monitor) {
    return check(
        monitor.abnormalSpan(OPERATOR, "Progressing=True", "", "93m3s", "93m17s"),
        write("csv.yaml", Olm.csv(BLIP)));
  }

  private static String verdicts(Run run) {
    return run.verdict("co-quiet-in-disruption", OPERATOR)
        + " "
        + run.verdict("csv-steady-in-disruption", "packageserver");
  }

  @Test
  void reactingToAMovedPodBreaksBothRulesInEachFormat() {
    FakeMonitor monitor =
        moved(drain(), NEW)
            .pod(OLD, "master-1", "Evicted", "93m")
            .pod(NEW, "master-0", "Ready", "93m14s");
    assertEquals("pass pass", verdicts(check(monitor, write("csv.yaml", Olm.csv(Olm.INSTALL)))));
    assertEquals("fail fail", verdicts(reacting(monitor)));
    for (String text :
        List.of(monitor.intervals('A'), monitor.intervals('B'), monitor.textLines())) {
      assertEquals(
          "fail fail", verdicts(Run.check(write("other", text), folder.resolve("csv.yaml"))));
    }
    for (String format : List.of("text", "json", "junit")) {
      assertTrue(
          Run.of("check", folder.resolve("intervals.json"), "--format", format)
              .out()
              .contains(
                  "began 3s after pod " + OLD + " was evicted from master-1, which was draining"),
          format);
    }
    Run saved =
        Run.check(
            write(
                "saved.json",
                Run.timeline(folder.resolve("intervals.json"), folder.resolve("csv.yaml")).out()));
    assertEquals(Run.check(folder.resolve("intervals.json"), folder.resolve("csv.yaml")), saved);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ContainerWait/ImagePullBackOff",
        "ContainerWait/CrashLoopBackOff",
        "ContainerWait/CreateContainerConfigError",
        "FailedScheduling"
      })
  void aRealFailureIsNoExpectedDisruption(String fault) {
    Run run = reacting(moved(drain(), NEW).pod(NEW, "master-0", fault, "93m8s"));
    assertEquals("skipped skipped", verdicts(run));
  }

  @Test
  void anOwnRolloutIsNoViolation() {
    assertEquals(
        "skipped skipped", verdicts(reacting(moved(drain(), "packageserver-55f4b7c9d8-bbbb2"))));
    assertEquals(
        "skipped skipped",
        verdicts(
            reacting(
                moved(drain(), NEW)
                    .event(
                        "deployment", "packageserver", "ScalingReplicaSet", "Scaled up", "93m"))));
    assertEquals(
        "skipped",
        reacting(moved(drain(), NEW).version(OPERATOR, "4.20.1", "4.21.0", "93m17s"))
            .verdict("co-quiet-in-disruption", OPERATOR));
  }

  @Test
  void aPodDeletedOnAnIdleNodeIsNotAttributedToAnotherNodesUpdate() {
    assertEquals(
        "skipped skipped",
        verdicts(
            reacting(
                moved(FakeMonitor.upgrade().nodeStep("worker-3", "Drain", "92m", "96m"), NEW))));
  }

  @Test
  void withNoNodeUpdateOnlyTheCsvIsAtFault() {
    assertEquals("skipped fail", verdicts(reacting(moved(FakeMonitor.upgrade(), NEW))));
  }

  @Test
  void anotherWorkloadsPodsDoNotCount() {
    assertEquals(
        "skipped skipped",
        verdicts(
            reacting(
                drain().pod("olm-operator-7d9c6b8f5-cccc3", "master-1", "GracefulDelete", "93m"))));
  }

  @Test
  void withNoRecordOfPodsItCannotTell() {
    assertEquals("unknown unknown", verdicts(reacting(drain())));
  }

  @ParameterizedTest
  @CsvSource({"88m4s, fail", "88m2s, pass"})
  void aNewPodIsExpectedToStartForFiveMinutes(String created, String verdict) {
    assertEquals(
        verdict,
        reacting(drain().pod(NEW, "master-0", "Created", created))
            .verdict("csv-steady-in-disruption", "packageserver"));
  }

  @Test
  void aCsvsEventInTheIntervalsIsEnough() {
    FakeMonitor monitor =
        moved(drain(), NEW)
            .event(
                "clusterserviceversion",
                "packageserver",
                "ComponentUnhealthy",
                "apiServices not installed",
                "93m3s");
    assertEquals("fail", check(monitor).verdict("csv-steady-in-disruption", "packageserver"));
  }

  private String pod(String meta, String status) {
    return "apiVersion: v1\nkind: Pod\nmetadata: {name: %s, namespace: %s, %s}\nspec: {nodeName: master-1, containers: [{env: [{value: hunter2}]}]}\nstatus: {%s}\n"
        .formatted(NEW, Olm.NAMESPACE, meta, status);
  }

  @ParameterizedTest
  @CsvSource({"ContainerCreating, fail", "PodInitializing, fail", "ImagePullBackOff, unknown"})
  void aPodObjectShowsWhyItWaits(String reason, String verdict) {
    String pod =
        pod(
            "creationTimestamp: '" + FakeMonitor.at("93m") + "'",
            "phase: Pending, containerStatuses: [{state: {waiting: {reason: " + reason + "}}}]");
    Path file =
        write(
            "objects.yaml", Manifests.list(pod, Olm.csv(BLIP.substring(0, BLIP.lastIndexOf(',')))));
    Run run = Run.check(file);
    assertEquals(verdict, run.verdict("csv-steady-in-disruption", "packageserver"));
    assertEquals(
        reason.endsWith("Off"),
        run.violation("csv-healthy-at-capture", "packageserver")
            .get("context")
            .toString()
            .contains(reason));
    assertFalse(Run.timeline(file).out().contains("hunter2"));
  }

  @Test
  void aTerminatingPodLeftWhenItsGraceBegan() {
    String pod =
        pod(
            "creationTimestamp: '"
                + FakeMonitor.START
                + "', deletionGracePeriodSeconds: 30, deletionTimestamp: '"
                + FakeMonitor.at("93m30s")
                + "'",
            "phase: Running");
    Run run = Run.check(write("objects.yaml", Manifests.list(pod, Olm.csv(BLIP))));
    assertEquals(
        "began 3s after pod " + NEW + " began to terminate on master-1",
        run.violation("csv-steady-in-disruption", "packageserver").at("/context/0/text").asText());
  }

  @ParameterizedTest
  @CsvSource({"NewReplicaSetAvailable, fail", "ReplicaSetUpdated, skipped"})
  void aDeploymentLacksReplicasInADrain(String reason, String verdict) {
    String deployment =
        """
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: packageserver, namespace: %s}
        status:
          unavailableReplicas: 1
          conditions:
          - {type: Available, status: 'False', lastTransitionTime: '%s'}
          - {type: Progressing, status: 'True', reason: %s, lastUpdateTime: '%s'}
        """
            .formatted(Olm.NAMESPACE, FakeMonitor.at("93m"), reason, FakeMonitor.START);
    write("deployment.yaml", deployment);
    reacting(drain().pod("other-1", "master-0", "Ready", "1m"));
    assertEquals(verdict, Run.check(folder).verdict("csv-steady-in-disruption", "packageserver"));
  }

  @Test
  void aDumpsEventsShowTheMove() {
    String here = ", namespace: " + Olm.NAMESPACE;
    Dump dump =
        new Dump()
            .event(
                "Killing", "Pod", OLD + here, "Stopping container packageserver", 1, "93m", "93m")
            .event("Cordon", "Node", "master-1", "x", 1, "92m", "92m")
            .event("Uncordon", "Node", "master-1", "x", 1, "96m", "96m")
            .file(
                "namespaces/"
                    + Olm.NAMESPACE
                    + "/operators.coreos.com/clusterserviceversions/packageserver.yaml",
                Olm.csv(BLIP));
    assertEquals(
        List.of(
            "began 3s after pod " + OLD + " began to terminate",
            "began while node master-1 was draining"),
        Run.check(dump.writeTo(folder))
            .violation("csv-steady-in-disruption", "packageserver")
            .get("context")
            .findValuesAsText("text"));
  }

  @Test
  void anyRulesViolationHasItsContextAndOnlyFromEvidence() {
    Run run =
        check(
            drain()
                .abnormalSpan("console", "Available=False", "Down", "93m", "94m")
                .abnormalSpan("dns", "Available=False", "Down", "10m", "11m"));
    assertEquals(
        "began while node master-1 was draining",
        run.violation("co-available", "console").at("/context/0/text").asText());
    assertEquals(0, run.violation("co-available", "dns").get("context").size());
  }
}
