package io.holdfast.judge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The set {@code preflight} on synthetic objects. The bounds of its rules are in {@code
 * invariants/tests}.
 */
class PreflightTest extends InScratch {
  private static final String SINCE = ", lastTransitionTime: '2026-03-01T10:00:00Z'}";
  private static final String VERSION =
      """
      apiVersion: config.openshift.io/v1
      kind: ClusterVersion
      metadata: {name: version}
      status:
        desired: {version: 4.20.1}
        history: [{version: 4.20.1, state: Completed, startedTime: '2026-03-01T09:00:00Z', completionTime: '2026-03-01T09:30:00Z'}]
        conditions:
        - {type: Available, status: 'True'%1$s
        - {type: Failing, status: 'False'%1$s
        - {type: Progressing, status: 'False'%1$s
        - {type: Upgradeable, status: 'False', reason: AdminAckRequired%1$s
      """
          .formatted(SINCE);
  private static final String OPERATOR =
      """
      apiVersion: config.openshift.io/v1
      kind: ClusterOperator
      metadata: {name: dns}
      status:
        conditions:
        - {type: Available, status: 'True'%1$s
        - {type: Degraded, status: 'False'%1$s
        - {type: Progressing, status: 'False'%1$s
      """
          .formatted(SINCE);

  private Run preflight(String target, Object... more) {
    write("version.yaml", VERSION);
    return Run.check(folder, "--rules", "preflight", "--fact", "target=" + target, List.of(more));
  }

  @ParameterizedTest
  @CsvSource({"4.20.9, 0", "4.20, 0", "4.21.0, 1", "5.0.0, 1", "latest, 1"})
  void onlyAPatchGetsPastUpgradeableFalse(String target, int exit) {
    write("operator.yaml", OPERATOR);
    assertEquals(exit, preflight(target).exit());
  }

  @ParameterizedTest
  @CsvSource({
    "4.20.0, fail",
    "4.19, fail",
    "4.20, pass",
    "4.21.7, pass",
    "4.22.0, fail",
    "5.0.0, pass",
    "latest, unknown"
  })
  void theTargetMustBeReachable(String target, String verdict) {
    assertEquals(verdict, preflight(target).verdict("preflight-target-reachable", "version"));
  }

  @Test
  void aPatchIsToldOfTheNextMinorUpgrade() {
    assertTrue(preflight("4.20.9").warningCodes().contains("remark"));
    assertFalse(preflight("4.21.0").warningCodes().contains("remark"));
  }

  @Test
  void itDoesNotPassWithoutOperatorsAndNamesWhatItDidNotSee() {
    assertEquals(3, preflight("4.20.9").exit());
    String text = Run.of("check", folder, "--rules", "preflight").out();
    for (String kind :
        List.of(
            "ClusterOperator",
            "ClusterServiceVersion",
            "MachineConfigPool",
            "Node",
            "PodDisruptionBudget",
            "Alert")) {
      assertTrue(text.contains("no record of any " + kind), text);
    }
  }

  @Test
  void poolsNodesAndBudgetsAreReadFromObjects() {
    write(
        "objects.yaml",
        OPERATOR
            + """
            ---
            apiVersion: machineconfiguration.openshift.io/v1
            kind: MachineConfigPool
            metadata: {name: worker}
            spec: {paused: true}
            status: {machineCount: 1, conditions: [{type: Degraded, status: 'False'%1$s]}
            ---
            apiVersion: v1
            kind: Node
            metadata: {name: worker-1}
            spec: {unschedulable: true}
            status: {conditions: [{type: Ready, status: 'True'%1$s]}
            ---
            apiVersion: policy/v1
            kind: PodDisruptionBudget
            metadata: {name: db, namespace: app}
            status: {disruptionsAllowed: 0, expectedPods: 1}
            """
                .formatted(SINCE));
    Run run = preflight("4.20.9");
    assertEquals("machineconfigpool/worker poddisruptionbudget/app/db", run.subjects("fail"));
    assertEquals("node/worker-1", run.subjects("warn"));
  }

  @Test
  void aTableOfBudgetsThatAllowNoEvictionEarnsNoPass() {
    write("operator.yaml", OPERATOR);
    Path table =
        write(
            "budgets.txt",
            """
            NAMESPACE   NAME   MIN AVAILABLE   MAX UNAVAILABLE   ALLOWED DISRUPTIONS   AGE
            app         db     2               N/A               0                     9d
            """);
    assertEquals(3, preflight("4.20.9", table).exit());
  }

  @Test
  void insightsHasBudgetsWithoutAKind() {
    write(
        "config/pdbs/app/db.json",
        """
               {"metadata": {"name": "db", "namespace": "app"}, "status": {"disruptionsAllowed": 0, "expectedPods": 2,
        "conditions": [{"type": "DisruptionAllowed", "status": "False"}]}}
        """);
    assertEquals("poddisruptionbudget/app/db", preflight("4.20.9").subjects("fail"));
  }

  @Test
  void theRealAlertsAreThoseThatOcRecommendNames() {
    String name = "data/fixtures/alerts/4.16.27-degraded-monitoring-";
    Run run =
        Run.check(
            Shared.path(name + "cv.yaml"),
            Shared.path(name + "alerts.json"),
            "--rules",
            "preflight",
            "--only",
            "*-alert");
    assertEquals(
        "alert/openshift-cluster-version/ClusterOperatorDown:monitoring"
            + " alert/openshift-monitoring/PodDisruptionBudgetAtLimit:prometheus-k8s",
        run.subjects("fail"));
  }
}
