package io.holdfast.read.events;

import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.PodStepCollector.PodRef;
import java.time.Instant;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Adds the pod steps that events about pods and workloads report. */
public record PodEventReader(EvidenceBuilder builder) {
  private static final Set<String> ROLLOUT_REASONS =
      Set.of("ScalingReplicaSet", "SuccessfulDelete");
  private static final Pattern CREATED_POD = Pattern.compile("Created pod: (\\S++)");

  static boolean reads(String reason) {
    return PodEvent.reads(reason)
        || ROLLOUT_REASONS.contains(reason)
        || reason.equals("SuccessfulCreate");
  }

  /** Adds an event on a Deployment, ReplicaSet or DaemonSet. These delete pods only to roll out. */
  public void addWorkload(
      PodRef workload, String reason, String text, Instant first, Instant last, int line) {
    Matcher created = CREATED_POD.matcher(text);
    boolean createdPod = created.find();
    PodRef who =
        new PodRef(workload.namespace(), createdPod ? created.group(1) : workload.name(), "");
    if (createdPod) {
      builder.podSteps().add(who, PodTransition.CREATED, "", last, last, line);
    } else if (ROLLOUT_REASONS.contains(reason)) {
      builder.podSteps().add(who, PodTransition.ROLLOUT, "", first, first, line);
      builder.podSteps().add(who, PodTransition.ROLLOUT, "", last, last, line);
    }
  }

  /** Adds an event on a pod, which was repeated from {@code first} to {@code last}. */
  public void add(PodRef pod, PodEvent event, Instant first, Instant last, int line) {
    PodTransition transition = event.transition();
    if (transition != null) {
      PodRef who =
          event.node().isEmpty() ? pod : new PodRef(pod.namespace(), pod.name(), event.node());
      Instant until = transition == PodTransition.FAULT ? last : first;
      builder.podSteps().add(who, transition, event.cause(), first, until, line);
    }
  }
}
