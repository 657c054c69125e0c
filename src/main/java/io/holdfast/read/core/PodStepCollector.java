package io.holdfast.read.core;

import io.holdfast.evidence.Observation.PodHistory;
import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.evidence.PackedPodSteps;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.timeline.FileLocation;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the steps of pods and their workloads, from objects, events and monitors. */
public final class PodStepCollector {
  /** A constant, because it is compared with nearly every item of an interval file. */
  private static final String TEST_NAMESPACE_PREFIX =
      OpenShiftKnowledge.builtIn().evidence().testNamespacePrefix();

  private final EvidenceBuilder builder;

  /** By namespace, and then by name. */
  private final Map<String, Map<String, PackedPodSteps>> stepsByPod = new HashMap<>();

  /** Which pod or workload a record is about. Parts that are not known are empty. */
  public record PodRef(String namespace, String name, String node) {}

  PodStepCollector(EvidenceBuilder builder) {
    this.builder = builder;
  }

  /** Whether pods in the namespace may be an operator's. Those of CI's tests are not. */
  public static boolean isTrackedNamespace(String namespace) {
    return !namespace.isEmpty() && !namespace.startsWith(TEST_NAMESPACE_PREFIX);
  }

  public void add(
      PodRef pod,
      PodTransition transition,
      String cause,
      @Nullable Instant at,
      @Nullable Instant last,
      int line) {
    if (at != null && isTrackedNamespace(pod.namespace()) && !pod.name().isEmpty()) {
      FileLocation source = builder.source(line);
      if (steps(pod, source).append(transition, cause, pod.node(), at, last, source.line())) {
        builder.limits().changes(1, source.path());
      }
    }
  }

  private PackedPodSteps steps(PodRef pod, FileLocation first) {
    Map<String, PackedPodSteps> byName = stepsByPod.get(pod.namespace());
    PackedPodSteps steps = byName == null ? null : byName.get(pod.name());
    if (steps == null) {
      steps = new PackedPodSteps(first.path());
      stepsByPod
          .computeIfAbsent(pod.namespace(), namespace -> new HashMap<>())
          .put(pod.name(), steps);
      builder.add(new PodHistory(pod.namespace(), pod.name(), steps, first));
    }
    return steps;
  }
}
