package io.holdfast;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Explanations of real stuck upgrades, which are not part of the project. */
class RealExplanationsTest {
  private static List<Path> snapshot(String name, boolean machines) {
    return Stream.concat(
            Shared.snapshot(name).stream(),
            Stream.of("mcp", "node")
                .filter(kind -> machines)
                .map(
                    kind ->
                        Shared.path(
                            "data/cluster/oc-upgrade-status/" + name + "-" + kind + ".yaml")))
        .toList();
  }

  private static String subjects(JsonNode links) {
    return String.join(" ", links.findValuesAsText("subject")).replaceAll("\\w+/", "");
  }

  @Test
  void oneMasterThatIsNotReadyIsReportedOnce() {
    List<JsonNode> causes = Run.explain(snapshot("4.14.1-degraded", false)).all("causes");
    assertEquals(1, causes.size());
    assertEquals(
        "etcd kube-apiserver kube-controller-manager kube-scheduler machine-config",
        subjects(causes.get(0).get("operators")));
    String text = Run.of("explain", snapshot("4.14.1-degraded", false)).out();
    assertEquals(2, text.split("node ip-10-0-12-74", -1).length, text);
    assertTrue(
        text.contains("node ip-10-0-12-74.ec2.internal is not ready")
            && text.contains("since 2023-11-03 16:28:43"),
        text);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void machineConfigWaitsOnAMasterThatCannotPull(boolean machines) {
    JsonNode cause = Run.explain(snapshot("ocpbugs-60768", machines)).all("causes").get(0);
    assertTrue(cause.get("summary").asText().endsWith("master-1 cannot pull an image"));
    assertEquals(
        List.of("machine-config", "authentication openshift-apiserver", "master"),
        Stream.of("operators", "probableOperators", "pools")
            .map(part -> subjects(cause.get(part)))
            .toList());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theControlPlaneIsDoneAndWorkersFailToDrain(boolean machines) {
    Run run =
        Run.explain(snapshot("4.16.0-ec2-control-plane-updated-pdb-prohibits-draining", machines));
    assertEquals("nodes-pending", run.json().get("status").asText());
    assertEquals(
        "7 worker nodes cannot be drained", run.all("causes").get(0).get("summary").asText());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "4.18-aws-micro",
        "4.18-aws-sno-micro",
        "4.18-gcp-minor",
        "4.20-aws-micro-fips",
        "4.20-gcp-minor"
      })
  void theStalledUpgradesWaitOnAFailingUpload(String job) {
    Run run = Run.explain(Shared.path("data/ci/" + job));
    assertEquals(
        "failed insights",
        run.json().get("status").asText() + " " + subjects(run.json().get("waitingOn")));
    assertEquals(
        "insights is unavailable: it cannot send its reports",
        run.all("causes").get(0).get("summary").asText());
  }

  @ParameterizedTest
  @CsvSource({
    "4.14.1-degraded, upgrading, 32, etcd kube-apiserver",
    "4.14.1-paused-worker-pool, upgrading, 4, kube-scheduler",
    "4.14.1-workers-started-updating-multiple-pools, upgrading, 32, machine-config",
    "4.15.0-ec2-b02-cos-not-annotated, upgrading, 9, cluster-api",
    "4.15.0-ec2-early, upgrading, 1, etcd kube-apiserver",
    "4.15.0-ec2-unavailable-mco-20m, upgrading, 32, etcd",
    "4.16.0-compact, upgrading, 30, openshift-apiserver",
    "4.16.0-ec2-control-plane-updated-pdb-prohibits-draining, nodes-pending, 36, machine-config",
    "4.16.0-single-node, upgrading, 2, etcd kube-apiserver",
    "no-version-upgrading, nodes-pending, 33, ''",
    "not-upgrading, no-upgrade, 33, ''",
    "ocpbugs-60768, upgrading, 33, authentication openshift-apiserver",
    "to-multi-arch, upgrading, 0, machine-config"
  })
  void eachSnapshotHasItsStatus(String name, String status, int done, String awaited) {
    JsonNode explanation = Run.explain(snapshot(name, false)).json();
    assertEquals(
        List.of(status, done, awaited),
        List.of(
            explanation.get("status").asText(),
            explanation.at("/operators/done").size(),
            subjects(explanation.get("waitingOn"))));
  }
}
