package io.holdfast.knowledge;

import io.holdfast.timeline.BuiltInData;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * How to read alerts, nodes' conditions, repeated events and metrics. {@code
 * invariants/knowledge/cluster.yaml} holds the data and explains each field.
 */
public record ClusterKnowledge(
    AlertLabels alerts,
    Map<String, NodeReason> nodeReasons,
    Map<String, String> healthyNode,
    int repeatedFrom,
    Map<String, String> staticPods,
    String earliestUnlistedRunLevel,
    Sampling samples) {
  private static final class Loaded {
    static final ClusterKnowledge KNOWLEDGE =
        BuiltInData.read("cluster.yaml", ClusterKnowledge.class);
  }

  /** The knowledge in the jar. It is loaded once, on first use. */
  public static ClusterKnowledge builtIn() {
    return Loaded.KNOWLEDGE;
  }

  /** What the names and labels of alerts mean. */
  public record AlertLabels(
      String heartbeat,
      List<String> severities,
      List<String> routine,
      List<String> namingLabels,
      List<String> droppedLabels) {}

  /** The condition of a node that a record's reason shows. */
  public record NodeReason(String type, String status, boolean event, boolean outsideUpdate) {}

  /** How far apart the samples of a metric are. */
  public record Sampling(Duration scrapedEvery, Duration longestStep) {}
}
