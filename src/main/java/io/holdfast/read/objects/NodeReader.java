package io.holdfast.read.objects;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.NodeStep;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Adds a node's roles, and the step of its update from the Machine Config Daemon's annotations. */
final class NodeReader implements KindReader {
  private static final String MACHINE_CONFIG = "machineconfiguration.openshift.io/";
  private static final String ROLE = "node-role.kubernetes.io/";

  @Override
  public List<Observation> read(
      Kind kind, DocumentNode object, EvidenceBuilder builder, boolean listed) {
    SnapshotBuilder state = new SnapshotBuilder(object, builder).withConditions();
    for (DocumentNode condition : object.get("status", "conditions").elements()) {
      state.pastTime(condition.get("lastHeartbeatTime"));
    }
    DocumentNode annotations = object.get("metadata", "annotations");
    UnaryOperator<String> annotation = key -> annotations.text(MACHINE_CONFIG + key);
    String current = annotation.apply(DetailKeys.CURRENT_CONFIG);
    String desired = annotation.apply(DetailKeys.DESIRED_CONFIG);
    state.detail(DetailKeys.CURRENT_CONFIG, current);
    state.detail(DetailKeys.DESIRED_CONFIG, desired);
    for (String key : List.of(DetailKeys.STATE, DetailKeys.REASON, DetailKeys.TOPOLOGY)) {
      state.detail(key, annotation.apply(key));
    }
    state.detail(
        DetailKeys.ROLES,
        object.get("metadata", "labels").fields().keySet().stream()
            .filter(label -> label.startsWith(ROLE))
            .map(label -> label.substring(ROLE.length()))
            .sorted()
            .collect(Collectors.joining(",")));
    state.flag(DetailKeys.LISTED, listed);
    state.flag(
        DetailKeys.CORDONED, object.get("spec").text("unschedulable").equalsIgnoreCase("true"));
    state.markIfOpenShift();
    if (!current.isEmpty() && !desired.isEmpty()) {
      String drain = annotation.apply("desiredDrain");
      boolean draining =
          drain.startsWith("drain-") && !drain.equals(annotation.apply("lastAppliedDrain"));
      // A layered node also updates for a new image, with the same config.
      boolean sameImage = annotation.apply("currentImage").equals(annotation.apply("desiredImage"));
      String step = current.equals(desired) && sameImage ? Names.NONE : NodeStep.UPDATING;
      state.value(Names.UPDATE, draining ? NodeStep.DRAIN : step, annotations.line());
    }
    return state.build(kind);
  }
}
