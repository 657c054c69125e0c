package io.holdfast.read.objects;

import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Identity;
import io.holdfast.evidence.Observation.UpdateEntry;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Adds the history of updates and the cluster's id. */
final class ClusterVersionReader implements KindReader {
  @Override
  public List<Observation> read(
      Kind kind, DocumentNode object, EvidenceBuilder builder, boolean listed) {
    SnapshotBuilder state = new SnapshotBuilder(object, builder).withConditions();
    List<Observation> observations = new ArrayList<>();
    for (DocumentNode entry : object.get("status", "history").elements()) {
      Instant started = state.pastTime(entry.get("startedTime"));
      Instant ended = state.pastTime(entry.get("completionTime"));
      if (started == null) {
        builder.damaged(entry.line(), "an entry of the history has no startedTime");
      } else {
        boolean completed = entry.text("state").equals("Completed");
        observations.add(
            new UpdateEntry(
                entry.text("version"), completed, started, ended, builder.source(entry.line())));
      }
    }
    DocumentNode id = object.get("spec", "clusterID");
    if (!id.text().isEmpty()) {
      observations.add(new Identity(Identity.CLUSTER, id.text(), builder.source(id.line())));
    }
    observations.addAll(state.build(Subject.CLUSTER_VERSION));
    return observations;
  }

  @Override
  public boolean isStatusCut(DocumentNode status, boolean endsInLineBreak) {
    return !status.has("history")
        || (!status.has("versionHash") && (!endsInLineBreak || status.has("capabilities")));
  }

  /** The messages name the operators that the CVO waits on. */
  @Override
  public boolean tracksMessages() {
    return true;
  }
}
