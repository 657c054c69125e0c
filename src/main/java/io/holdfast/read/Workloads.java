package io.holdfast.read;

import io.holdfast.timeline.Names;
import io.holdfast.timeline.Observation.PodMove;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads Pod and Deployment objects for their times. Nothing of a pod's spec is kept but its node.
 */
record Workloads(Tree object, Findings findings) {
  void pod() {
    Tree meta = object.get("metadata");
    Tree status = object.get("status");
    boolean oneShot =
        status.text("phase").equals(Names.SUCCEEDED)
            || meta.get("ownerReferences").elements().stream()
                .anyMatch(owner -> owner.text("kind").equals("Job"));
    if (oneShot) {
      return;
    }
    Instant created = meta.get("creationTimestamp").time(findings);
    add(PodMove.CREATED, "", created, false);
    Instant changed = condition("Ready").get("lastTransitionTime").time(findings);
    boolean ready = condition("Ready").text("status").equalsIgnoreCase(Names.TRUE);
    add(ready ? PodMove.READY : PodMove.UNREADY, "", changed, !ready);
    List<Tree> containers =
        Stream.of("initContainerStatuses", "containerStatuses")
            .flatMap(field -> status.get(field).elements().stream())
            .toList();
    containers.forEach(
        container ->
            add(
                PodMove.STARTED,
                "",
                container.get("state", "running", "startedAt").time(findings),
                false));
    Stream.concat(
            containers.stream()
                .map(container -> container.get("state", "waiting", "reason").text()),
            Stream.of(condition("PodScheduled").text("reason")))
        .flatMap(reason -> PodNews.fault(reason).stream())
        .findFirst()
        .ifPresent(fault -> add(PodMove.FAULT, fault, changed != null ? changed : created, true));
    // The deletion's time is when its grace period ends.
    Instant deadline = meta.get("deletionTimestamp").time(findings);
    add(
        PodMove.LEAVING,
        "",
        deadline == null
            ? null
            : deadline.minusSeconds(number(meta.get("deletionGracePeriodSeconds"))),
        true);
    if (condition("DisruptionTarget").text("status").equalsIgnoreCase(Names.TRUE)) {
      add(
          PodMove.EVICTED,
          "",
          condition("DisruptionTarget").get("lastTransitionTime").time(findings),
          false);
    }
  }

  /**
   * A Deployment's Progressing is True at rest too. It is updated while a rollout runs, and as that
   * ends.
   */
  void deployment() {
    Tree status = object.get("status");
    boolean rolling =
        number(status.get("observedGeneration")) < number(object.get("metadata", "generation"))
            || condition(Names.PROGRESSING).text("reason").equals("ReplicaSetUpdated")
            || (status.has("updatedReplicas")
                && number(status.get("updatedReplicas")) < number(status.get("replicas")));
    Instant updated = condition(Names.PROGRESSING).get("lastUpdateTime").time(findings);
    add(PodMove.ROLLOUT, "", updated, rolling);
    if (!rolling
        && number(status.get("unavailableReplicas")) > 0
        && condition(Names.AVAILABLE).text("status").equalsIgnoreCase(Names.FALSE)) {
      add(
          PodMove.SHORT,
          "",
          condition(Names.AVAILABLE).get("lastTransitionTime").time(findings),
          true);
    }
  }

  private Tree condition(String type) {
    return object.get("status", "conditions").elements().stream()
        .filter(condition -> condition.text("type").equals(type))
        .findFirst()
        .orElse(Tree.MISSING);
  }

  private void add(PodMove move, String cause, @Nullable Instant at, boolean still) {
    Tree meta = object.get("metadata");
    PodSteps.Who who =
        new PodSteps.Who(
            meta.text("namespace"), meta.text("name"), object.get("spec").text("nodeName"));

    findings.pods().add(who, move, cause, at, still ? null : at, object.line());
  }

  private static long number(Tree scalar) {
    return scalar.text().matches("\\d{1,9}") ? Long.parseLong(scalar.text()) : 0;
  }
}
