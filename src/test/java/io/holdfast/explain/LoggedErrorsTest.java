package io.holdfast.explain;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.testing.Dump;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The logs of the CVO and of the machine-config controller name the last link. */
class LoggedErrorsTest extends InScratch {
  private static final String CONTROLLER =
      "namespaces/openshift-machine-config-operator/pods/machine-config-controller-1/machine-config-controller/machine-config-controller/logs/current.log";
  private static final String CVO =
      "namespaces/openshift-cluster-version/pods/cluster-version-operator-1/cluster-version-operator/cluster-version-operator/logs/current.log";
  private static final String EVICTION =
      "error when evicting pods/\"db-0\" -n \"shop\" (will retry after 5s): Cannot evict pod as it"
          + " would violate the pod's disruption budget.";
  private static final String APPLY =
      "error running apply for service \"web/front\" (6 of 9): Service \"front\" is invalid:"
          + " spec.ports: Required value";
  private static final String DRAINING =
      """
      apiVersion: v1
      kind: Node
      metadata:
        name: w1
        annotations:
          machineconfiguration.openshift.io/currentConfig: rendered-worker-1a
          machineconfiguration.openshift.io/desiredConfig: rendered-worker-2b
          machineconfiguration.openshift.io/desiredDrain: drain-rendered-worker-2b
      status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-03-01T09:00:00Z'}]}
      """;
  private static final String BUDGET =
      "apiVersion: policy/v1\n"
          + "kind: PodDisruptionBudget\n"
          + "metadata: {name: db, namespace: shop}\n"
          + "status: {disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods:"
          + " 1}\n";

  /** Logs the text at each of these minutes. The dump is taken at minute 100. */
  private static String log(String text, String minutes) {
    return Stream.of(minutes.split(" ", -1))
        .map(minute -> FakeMonitor.at(minute + "m").toString())
        .map(
            at ->
                "%s E0301 %s.000000       1 controller.go:1] %s\n"
                    .formatted(at, at.substring(11, 19), text))
        .collect(Collectors.joining());
  }

  private Path drainingDump(String log) {
    return new Dump()
        .file("cluster-scoped-resources/core/nodes/w1.yaml", DRAINING)
        .file("namespaces/shop/policy/poddisruptionbudgets.yaml", BUDGET)
        .file(CONTROLLER, log)
        .writeTo(folder.resolve("dump"));
  }

  private static List<String> summaries(Run run) {
    return run.json().get("causes").findValuesAsText("summary");
  }

  @Test
  void namesThePodAndTheBudgetThatBlockADrain() {
    Path dump = drainingDump(log(EVICTION, "90 95 99"));
    Run run = Run.explain(dump);
    assertEquals(
        List.of("node w1 cannot be drained: a disruption budget keeps pod db-0"), summaries(run));
    assertEquals(
        List.of("pod/shop/db-0", "poddisruptionbudget/shop/db"),
        run.json().at("/causes/0/objects").findValuesAsText("subject"));
    assertEquals(
        summaries(run), summaries(Run.explain(write("saved.json", Run.timeline(dump).out()))));
  }

  @ParameterizedTest
  @CsvSource({"97 99, ''", "50 60 70, ''", "90 95 99, Evicted pod shop/db-0"})
  void aBriefAnOldOrAnEndedErrorIsNoCause(String minutes, String after) {
    assertEquals(
        List.of(), summaries(Run.explain(drainingDump(log(EVICTION, minutes) + log(after, "99")))));
  }

  @Test
  void aHealthyDumpIsNotBlamedForItsLogs() {
    Run run =
        Run.check(
            new Dump()
                .file(CONTROLLER, log(EVICTION, "90 99"))
                .file(CVO, log(APPLY, "90 99"))
                .writeTo(folder));
    assertEquals(List.of(0, List.of()), List.of(run.exit(), summaries(run)));
  }

  @Test
  void theCvosLogHasTheErrorThatItsConditionLeavesOut() {
    String version =
        Manifests.clusterVersion(
            "4.21.0",
            null,
            "Failing=True 80m Invalid Could not update service \"web/front\" (6 of 9): the object"
                + " is invalid");
    Run run =
        Run.explain(
            new Dump()
                .file(Dump.CONFIG + "clusterversions/version.yaml", version)
                .file(CVO, log(APPLY, "99"))
                .writeTo(folder));
    assertEquals(APPLY, run.json().at("/causes/0/root/message").asText());
  }

  @Test
  void aPastedErrorIsACauseAndStopsAPass() {
    Path paste =
        write(
            "inputs/bug.txt",
            "E0301 10:05:00.000000       1 drain_controller.go:1] " + EVICTION + "\n");
    assertEquals(
        List.of("a node cannot be drained: a disruption budget keeps pod db-0"),
        summaries(Run.explain(paste)));
    Path healthy = write("inputs/dns.yaml", Manifests.operator("dns", "4.21.0"));
    assertEquals(3, Run.check(paste, healthy).exit());
    assertEquals(3, Run.check(folder.resolve("inputs")).exit());
  }
}
