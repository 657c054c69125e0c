package io.holdfast.read.events;

import io.holdfast.evidence.Observation.NodeStep;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Maps events and a monitor's intervals to the steps of a node's update. */
public final class NodeSteps {
  private static final Map<String, String> BY_REASON =
      Map.of(
          "MachineConfigChange", NodeStep.UPDATING,
          "Cordon", NodeStep.DRAIN,
          "Drain", NodeStep.DRAIN,
          "OSUpdateStarted", "OperatingSystemUpdate",
          "Reboot", "Reboot",
          "Starting", NodeStep.STARTED,
          "Uncordon", Names.NONE,
          "NodeDone", Names.NONE,
          "MachineConfigReached", Names.NONE);

  private NodeSteps() {}

  public static Optional<NodeStep> of(
      String node,
      String reason,
      UnaryOperator<String> annotation,
      Instant from,
      @Nullable Instant to,
      FileLocation source) {
    if (!reason.equals("NodeUpdate")) {
      return ofEvent(node, reason, from, source);
    }
    String step =
        annotation.apply("phase").isEmpty() ? annotation.apply("state") : annotation.apply("phase");
    boolean wholeUpdate = step.isEmpty() || step.equals("Update");
    return Optional.of(
        new NodeStep(node, wholeUpdate ? NodeStep.UPDATING : step, from, to, source));
  }

  static Optional<NodeStep> ofEvent(String node, String reason, Instant at, FileLocation source) {
    return Optional.ofNullable(BY_REASON.get(reason))
        .map(step -> new NodeStep(node, step, at, null, source));
  }

  static boolean reads(String reason) {
    return BY_REASON.containsKey(reason);
  }
}
