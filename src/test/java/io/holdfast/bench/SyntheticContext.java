package io.holdfast.bench;

import io.holdfast.testing.FakeMonitor;
import java.util.List;

/**
 * Monitor runs in which an operator is unavailable once a minute, while nodes or its pods are busy.
 */
final class SyntheticContext {
  private SyntheticContext() {}

  static FakeMonitor nodes(int episodes, int nodes) {
    FakeMonitor monitor = episodes(episodes);
    for (int node = 0; node < nodes; node++) {
      long from = 60L * episodes * node / nodes;
      monitor
          .nodeStep("node-" + node, "Drain", from + "s", (from + 300) + "s")
          .nodeStep("node-" + node, "Reboot", (from + 300) + "s", (from + 600) + "s");
    }
    return monitor;
  }

  static FakeMonitor pods(int episodes, int pods) {
    FakeMonitor monitor = episodes(episodes);
    for (int pod = 0; pod < pods; pod++) {
      long at = 60L * episodes * pod / pods + 15;
      for (String reason : List.of("Created", "Ready", "GracefulDelete", "Deleted")) {
        monitor.pod(
            "packageserver-7d9c6b8f5-" + (10_000 + pod), "node-" + pod % 3, reason, at++ + "s");
      }
    }
    return monitor;
  }

  private static FakeMonitor episodes(int count) {
    FakeMonitor monitor =
        FakeMonitor.monitored("0s", (count + 20) + "m")
            .marker("UpgradeStarted", "1s")
            .marker("UpgradeComplete", (count + 15) + "m");
    for (int minute = 0; minute < count; minute++) {
      monitor.abnormalSpan(
          "operator-lifecycle-manager-packageserver",
          "Available=False",
          "Down",
          minute + "m20s",
          minute + "m30s");
    }
    return monitor;
  }
}
