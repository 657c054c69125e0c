package io.holdfast.health;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.Dump;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The health of one object, which was captured 30 minutes after {@code 10:00} and 5 after {@code
 * 10:25}.
 */
class HealthTest extends InScratch {
  private static String condition(String text) {
    String[] parts = (text + " AsExpected 10:00").split("[= ]", -1);
    return "{type: %s, status: '%s', reason: %s, lastTransitionTime: '2026-03-01T%s:00Z'}"
        .formatted(parts[0], parts[1], parts[2], parts[3].contains(":") ? parts[3] : "10:00");
  }

  private Path object(
      String kind, @Nullable String conditions, @Nullable String fields, @Nullable String spec) {
    String list =
        conditions == null
            ? ""
            : Stream.of(conditions.split("; ", -1))
                .map(HealthTest::condition)
                .collect(Collectors.joining(", "));
    String group =
        kind.matches("Deployment|StatefulSet|DaemonSet")
            ? "apps/v1"
            : kind.equals("Job") ? "batch/v1" : kind.equals("Pod") ? "v1" : "example.com/v1";
    return write(
        "object.yaml",
        """
        apiVersion: %s
        kind: %s
        metadata: {name: a, namespace: n, generation: 2, creationTimestamp: '2026-03-01T09:00:00Z'}
        spec: {%s}
        status: {conditions: [%s], %s}
        """
            .formatted(
                group, kind, Objects.toString(spec, ""), list, Objects.toString(fields, "")));
  }

  private static String health(Object... args) {
    List<JsonNode> changes =
        Run.timeline(List.of(args), "--captured-at", "2026-03-01T10:30:00Z").changes("a", "health");
    return changes.isEmpty() ? "unknown" : changes.get(changes.size() - 1).get("value").asText();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                   Widget|Ready=True|||Healthy
                   Widget|Ready=False|||Unhealthy
                   Widget|Ready=False Creating 10:25|||Progressing
                   Widget|Ready=False Creating 10:20|||Progressing
                   Widget|Ready=False Creating 10:19|||Unhealthy
                   Widget|Ready=False InstallFailed 10:25|||Unhealthy
                   Widget|Ready=False InstallFailed 10:25|observedGeneration: 1||Progressing
                   Widget|Ready=False InstallFailed|observedGeneration: 1||Unhealthy
                   Widget|Ready=True|observedGeneration: 1||Progressing
                   Widget|Ready=True; Synced=False ReconcileError|||Unhealthy
                   Widget|Ready=True; Degraded=True|||Unhealthy
                   Widget|Ready=True; BackupReady=False|||Healthy
                   Widget|Ready=True; NoErrors=True|||Healthy
                   Widget|Ready=True; Progressing=True Upgrading|||Progressing
                   Widget|Ready=True||suspend: true|Suspended
                   Widget|Ready=Unknown|||unknown
                   Widget|Frobnicated=True|||unknown
                   Widget||phase: Failed||Unhealthy
                   Widget||phase: Running||Healthy
                   Widget||phase: Provisioning||Progressing
                   Widget||phase: Running, failureMessage: no quota||Unhealthy
                   Deployment|Available=True; Progressing=True NewReplicaSetAvailable|replicas: 2, updatedReplicas: 2, availableReplicas: 2|replicas: 2|Healthy
                   Deployment|Available=True; Progressing=True ReplicaSetUpdated|replicas: 3, updatedReplicas: 1, availableReplicas: 2|replicas: 2|Progressing
                   Deployment|Available=True; Progressing=False ProgressDeadlineExceeded|replicas: 3, updatedReplicas: 1, availableReplicas: 2|replicas: 2|Unhealthy
                   StatefulSet||replicas: 3, readyReplicas: 3|replicas: 3|Healthy
                   Widget|Ready=False NoTraffic|||Suspended
          Widget|Ready=False; example.com/hibernation=True|||Suspended
          Widget|Ready=True|ceph: {health: HEALTH_ERR}||Unhealthy
          Widget|Ready=True|connectorStatus: {tasks: [{state: FAILED}]}||Unhealthy
          Job|Failed=True BackoffLimitExceeded|||Unhealthy
                   Pod|Ready=False PodCompleted|phase: Succeeded||Healthy
                   Pod|Ready=False ContainersNotReady 10:25|phase: Running, containerStatuses: [{name: c, state: {waiting: {reason: CrashLoopBackOff}}}]||Unhealthy
          """)
  void followsTheConventions(
      String kind,
      @Nullable String conditions,
      @Nullable String fields,
      @Nullable String spec,
      String expected) {
    assertEquals(expected, health(object(kind, conditions, fields, spec)));
  }

  @ParameterizedTest
  @CsvSource({"gold, Healthy", "lead, Unhealthy", "tin, unknown"})
  void aRuleFileCanDeclareIt(String metal, String expected) {
    Path rules =
        write(
            "rules.yaml",
"""
version: 1
kinds:
  Widget: {signals: {metal: status.metal}, health: {Unhealthy: metal=lead, Healthy: metal=gold}}
""");
    assertEquals(
        expected,
        health(object("Widget", "Ready=True", "metal: " + metal, null), "--rules", rules));
  }

  @Test
  void anObjectThatSaysNothingEarnsNoPass() {
    assertEquals(3, Run.check(object("Widget", "Frobnicated=True", null, null)).exit());
  }

  @Test
  void unreadinessOfUnknownLengthIsNoPass() {
    assertEquals(3, Run.check(object("Widget", "Ready=False Creating", null, null)).exit());
  }

  @Test
  void anObjectBesideOperatorsIsJudgedByDefault() {
    Path operator = write("dns.yaml", Manifests.operator("dns", "4.21.0"));
    assertEquals(
        "widget/n/a",
        Run.check(operator, object("Widget", "Degraded=True", null, null)).subjects("fail"));
  }

  @Test
  void aDumpsObjectIsJudgedOnlyIfARuleNamesItsKind() throws IOException {
    String broken = Files.readString(object("Widget", "Degraded=True", null, null));
    Path dump =
        new Dump()
            .file("namespaces/n/example.com/widgets/a.yaml", broken)
            .writeTo(folder.resolve("dump"));
    assertEquals(0, Run.check(dump).exit());
    assertEquals(
        "widget/n/a",
        Run.check(dump, "--rules", ruleFile("for: {kind: Widget}, never: Degraded=True"))
            .subjects("fail"));
  }

  @Test
  void twoKindsOfOneNameGetTheirGroups() throws IOException {
    String one = Files.readString(object("Widget", "Degraded=True", null, null));
    assertEquals(
        "widget.example.com/n/a widget.example.org/n/a",
        Run.check(
                write(
                    "two.yaml",
                    Manifests.documents(one, one.replace("example.com", "example.org"))))
            .subjects("fail"));
  }

  @Test
  void theFailedTryOfACompletedJobIsNoFault() {
    String pod =
"""
apiVersion: v1
kind: Pod
metadata: {name: %s, namespace: n, ownerReferences: [{kind: Job, name: j}]}
status: {phase: %s}
""";
    assertEquals(1, Run.check(write("one.yaml", pod.formatted("a", "Failed"))).exit());
    assertEquals(
        0,
        Run.check(
                write(
                    "two.yaml",
                    Manifests.list(pod.formatted("a", "Failed"), pod.formatted("b", "Succeeded"))))
            .exit());
  }

  @Test
  void anAssertionAppliesToABrokenObjectThatHasLostItsCondition() {
    Path other =
        write(
            "other.yaml",
"""
apiVersion: example.com/v1
kind: Gadget
metadata: {name: b, namespace: n}
status: {conditions: [{type: Ready, status: 'True'}]}
""");
    assertEquals(
        "widget/n/a",
        Run.check(
                other,
                object("Widget", "NotReady=True Timeout", null, null),
                "--assert",
                "Ready=True")
            .subjects("fail"));
  }

  @Test
  void aSecretIsNeverRead() {
    Run run =
        Run.timeline(
            write(
                "s.yaml",
"""
apiVersion: v1
kind: Secret
metadata: {name: a, namespace: n}
status: {phase: hunter2}
"""));
    assertFalse(run.out().contains("hunter2"), run.out());
  }
}
