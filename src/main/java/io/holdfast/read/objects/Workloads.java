package io.holdfast.read.objects;

import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.PodStepCollector;
import io.holdfast.read.events.PodEvent;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Names;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads Pod and Deployment objects for their times. Nothing of a pod's spec is kept but its node.
 */
record Workloads(DocumentNode object, EvidenceBuilder findings) {
  void pod() {
    DocumentNode meta = object.get("metadata");
    DocumentNode status = object.get("status");
    boolean oneShot =
        status.text("phase").equals(Names.SUCCEEDED)
            || meta.get("ownerReferences").elements().stream()
                .anyMatch(owner -> owner.text("kind").equals("Job"));
    if (oneShot) {
      return;
    }
    Instant created = meta.get("creationTimestamp").time(findings);
    add(PodTransition.CREATED, "", created, false);
    Instant changed = condition("Ready").get("lastTransitionTime").time(findings);
    boolean ready = condition("Ready").text("status").equalsIgnoreCase(Names.TRUE);
    add(ready ? PodTransition.READY : PodTransition.UNREADY, "", changed, !ready);
    List<DocumentNode> containers =
        Stream.of("initContainerStatuses", "containerStatuses")
            .flatMap(field -> status.get(field).elements().stream())
            .toList();
    containers.forEach(
        container ->
            add(
                PodTransition.STARTED,
                "",
                container.get("state", "running", "startedAt").time(findings),
                false));
    Stream.concat(
            containers.stream()
                .map(container -> container.get("state", "waiting", "reason").text()),
            Stream.of(condition("PodScheduled").text("reason")))
        .flatMap(reason -> PodEvent.fault(reason).stream())
        .findFirst()
        .ifPresent(
            fault -> add(PodTransition.FAULT, fault, changed != null ? changed : created, true));
    // The deletion's time is when its grace period ends.
    Instant deadline = meta.get("deletionTimestamp").time(findings);
    add(
        PodTransition.LEAVING,
        "",
        deadline == null
            ? null
            : deadline.minusSeconds(number(meta.get("deletionGracePeriodSeconds"))),
        true);
    if (condition("DisruptionTarget").text("status").equalsIgnoreCase(Names.TRUE)) {
      add(
          PodTransition.EVICTED,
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
    DocumentNode status = object.get("status");
    boolean rolling =
        number(status.get("observedGeneration")) < number(object.get("metadata", "generation"))
            || condition(Names.PROGRESSING).text("reason").equals("ReplicaSetUpdated")
            || (status.has("updatedReplicas")
                && number(status.get("updatedReplicas")) < number(status.get("replicas")));
    Instant updated = condition(Names.PROGRESSING).get("lastUpdateTime").time(findings);
    add(PodTransition.ROLLOUT, "", updated, rolling);
    if (!rolling
        && number(status.get("unavailableReplicas")) > 0
        && condition(Names.AVAILABLE).text("status").equalsIgnoreCase(Names.FALSE)) {
      add(
          PodTransition.SHORT,
          "",
          condition(Names.AVAILABLE).get("lastTransitionTime").time(findings),
          true);
    }
  }

  private DocumentNode condition(String type) {
    return object.get("status", "conditions").elements().stream()
        .filter(condition -> condition.text("type").equals(type))
        .findFirst()
        .orElse(DocumentNode.MISSING);
  }

  private void add(PodTransition move, String cause, @Nullable Instant at, boolean still) {
    DocumentNode meta = object.get("metadata");
    PodStepCollector.Who who =
        new PodStepCollector.Who(
            meta.text("namespace"), meta.text("name"), object.get("spec").text("nodeName"));

    findings.pods().add(who, move, cause, at, still ? null : at, object.line());
  }

  private static long number(DocumentNode scalar) {
    return scalar.text().matches("\\d{1,9}") ? Long.parseLong(scalar.text()) : 0;
  }
}
