package io.holdfast.read.objects;

import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.PodStepCollector.PodRef;
import io.holdfast.read.events.PodEvent;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads Pod and Deployment objects for their times. Nothing of a pod's spec is kept but its node.
 */
record Workloads(DocumentNode object, EvidenceBuilder builder) {
  void read(Kind kind) {
    if (kind.equals(Kind.POD)) {
      pod();
    } else {
      deployment();
    }
  }

  private void pod() {
    DocumentNode meta = object.get("metadata");
    DocumentNode status = object.get("status");
    boolean oneShot =
        status.text("phase").equals(Names.SUCCEEDED)
            || meta.get("ownerReferences").elements().stream()
                .anyMatch(owner -> owner.text("kind").equals("Job"));
    if (oneShot) {
      return;
    }
    new PodContainers(object, builder).read();
    Instant created = meta.get("creationTimestamp").time(builder);
    add(PodTransition.CREATED, "", created, false);
    Instant changed = transitionTime("Ready");
    boolean ready = hasStatus("Ready", Names.TRUE);
    add(ready ? PodTransition.READY : PodTransition.UNREADY, "", changed, !ready);
    List<DocumentNode> containers =
        Stream.of("initContainerStatuses", "containerStatuses")
            .flatMap(field -> status.get(field).elements().stream())
            .toList();
    for (DocumentNode container : containers) {
      Instant started = container.get("state", "running", "startedAt").time(builder);
      add(PodTransition.STARTED, "", started, false);
    }
    Stream.concat(
            containers.stream()
                .map(container -> container.get("state", "waiting", "reason").text()),
            Stream.of(condition("PodScheduled").text("reason")))
        .flatMap(reason -> PodEvent.fault(reason).stream())
        .findFirst()
        .ifPresent(
            fault -> add(PodTransition.FAULT, fault, changed != null ? changed : created, true));
    // deletionTimestamp is the end of the grace period.
    Instant deadline = meta.get("deletionTimestamp").time(builder);
    if (deadline != null) {
      long grace = number(meta.get("deletionGracePeriodSeconds"));
      add(PodTransition.LEAVING, "", deadline.minusSeconds(grace), true);
    }
    if (hasStatus("DisruptionTarget", Names.TRUE)) {
      add(PodTransition.EVICTED, "", transitionTime("DisruptionTarget"), false);
    }
  }

  /**
   * Progressing is True at rest too, but its lastUpdateTime moves only during a rollout and at its
   * end.
   */
  private void deployment() {
    DocumentNode status = object.get("status");
    boolean rolling =
        number(status.get("observedGeneration")) < number(object.get("metadata", "generation"))
            || condition(Names.PROGRESSING).text("reason").equals("ReplicaSetUpdated")
            || (status.has("updatedReplicas")
                && number(status.get("updatedReplicas")) < number(status.get("replicas")));
    Instant updated = condition(Names.PROGRESSING).get("lastUpdateTime").time(builder);
    add(PodTransition.ROLLOUT, "", updated, rolling);
    if (!rolling
        && number(status.get("unavailableReplicas")) > 0
        && hasStatus(Names.AVAILABLE, Names.FALSE)) {
      add(PodTransition.SHORT, "", transitionTime(Names.AVAILABLE), true);
    }
  }

  private boolean hasStatus(String type, String status) {
    return condition(type).text("status").equalsIgnoreCase(status);
  }

  private @Nullable Instant transitionTime(String type) {
    return condition(type).get("lastTransitionTime").time(builder);
  }

  private DocumentNode condition(String type) {
    return object.get("status", "conditions").elements().stream()
        .filter(condition -> condition.text("type").equals(type))
        .findFirst()
        .orElse(DocumentNode.MISSING);
  }

  private void add(PodTransition transition, String cause, @Nullable Instant at, boolean ongoing) {
    DocumentNode meta = object.get("metadata");
    PodRef who =
        new PodRef(meta.text("namespace"), meta.text("name"), object.get("spec").text("nodeName"));
    builder.podSteps().add(who, transition, cause, at, ongoing ? null : at, object.line());
  }

  private static long number(DocumentNode scalar) {
    return scalar.text().matches("\\d{1,9}") ? Long.parseLong(scalar.text()) : 0;
  }
}
