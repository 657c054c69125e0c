package io.holdfast.explain;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.testing.Dump;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeProblemsTest extends InScratch {
  private static String node(String desired, String ready, String since, boolean cordoned) {
    return """
    apiVersion: v1
    kind: Node
    metadata:
      name: w1
      annotations:
        machineconfiguration.openshift.io/currentConfig: rendered-worker-1a
        machineconfiguration.openshift.io/desiredConfig: rendered-worker-%s
    spec: {unschedulable: %s}
    status: {conditions: [{type: Ready, status: '%s', lastTransitionTime: '%s'}]}
    """
        .formatted(desired, cordoned, ready, FakeMonitor.at(since));
  }

  @ParameterizedTest
  @CsvSource({
    "2b, Unknown, 85m, true, pool worker is updating",
    "2b, Unknown, 84m, true, node w1 is not ready",
    "1a, Unknown, 99m, false, node w1 is not ready",
    "1a, 'True', 1m, true, node w1 is cordoned",
    "1a, 'True', 1m, false, pool worker is updating"
  })
  void aRebootIsNoFaultAndACordonByHandIsOne(
      String desired, String ready, String since, boolean cordoned, String cause) {
    String pool =
        Manifests.object(
                "MachineConfigPool", "worker", List.of("Updating=True 80m", "Degraded=False old"))
            + "  machineCount: 3\n  updatedMachineCount: 0\n";
    Path dump =
        new Dump()
            .file(
                "cluster-scoped-resources/core/nodes/w1.yaml",
                node(desired, ready, since, cordoned))
            .file(
                "cluster-scoped-resources/machineconfiguration.openshift.io/machineconfigpools/worker.yaml",
                pool)
            .writeTo(folder);
    assertEquals(
        cause, Run.explain(dump).json().at("/causes/0/summary").asText().replaceFirst(":.*", ""));
  }
}
