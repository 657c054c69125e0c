package io.holdfast;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The set {@code cluster} on real alerts, dumps and jobs. The expected failures are model-labelled.
 */
class RealClusterSetTest {
  @ParameterizedTest
  @CsvSource({
    "fixtures/alerts/4.16.27-degraded-monitoring-alerts.json,"
        + " alert/openshift-cluster-version/ClusterOperatorDown:monitoring",
    "fixtures/alerts/4.19.0-okd-scos.16-alerts.json, ''",
    "fixtures/alerts/4.15.0-ec2-unavailable-mco-20m-alerts.json, ''",
    "fixtures/insights/4.17-after-outage.tar.gz, ''",
    "cluster/must-gather/aws-4.8.zip, ''",
    "ci/4.20-aws-sno-micro, alert/openshift-cluster-version/ClusterOperatorDown:insights"
        + " staticpod/openshift-kube-apiserver/kube-apiserver:ip-10-0-22-88.ec2.internal",
    "jobs/5.0-aws-sno-events,"
        + " repeatedevent/openshift-machine-config-operator/OperatorDegraded:machine-config",
    "jobs/5.0-metal-stuck, clusterversion/version"
  })
  void onlyTheTrueFaultsFail(String input, String failed) {
    Run run = Run.check(Shared.path("data/" + input), "--rules", "cluster");
    assertEquals(failed, run.subjects("fail"));
    assertEquals(failed.isEmpty() ? 0 : 1, run.exit());
  }

  @Test
  void everyAlertOfARealListIsASubject() {
    Run run =
        Run.timeline(Shared.path("data/fixtures/alerts/4.16.27-degraded-monitoring-alerts.json"));
    assertEquals(
        14,
        run.all("changes").stream()
            .map(change -> change.get("subject").asText())
            .filter(id -> id.startsWith("alert/"))
            .distinct()
            .count());
    assertEquals(
        "2025-01-28T23:16:24",
        run.changes("ClusterOperatorDown:monitoring", "alerting")
            .get(0)
            .get("at")
            .asText()
            .substring(0, 19));
  }
}
