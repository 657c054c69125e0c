package io.holdfast.read.objects;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import java.util.List;

/** Adds the counts of machines, whether the pool is paused, and why it is degraded. */
final class MachineConfigPoolReader implements KindReader {
  @Override
  public List<Observation> read(
      Kind kind, DocumentNode object, EvidenceBuilder builder, boolean listed) {
    SnapshotBuilder state = new SnapshotBuilder(object, builder).withConditions();
    for (String count :
        List.of(DetailKeys.MACHINES, DetailKeys.UPDATED_MACHINES, DetailKeys.DEGRADED_MACHINES)) {
      state.detail(count, object.get("status").text(count));
    }
    state.flag(DetailKeys.PAUSED, object.get("spec").text("paused").equalsIgnoreCase("true"));
    state.inheritMessage(Names.DEGRADED, List.of("NodeDegraded", "RenderDegraded"));
    return state.build(kind);
  }

  @Override
  public boolean isStatusCut(DocumentNode status, boolean endsInLineBreak) {
    return !status.has("conditions") || (!status.has(DetailKeys.MACHINES) && !endsInLineBreak);
  }
}
