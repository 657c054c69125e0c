package io.holdfast.read.objects;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import java.util.List;
import java.util.Optional;

/** Adds the operator's own version, and the text fields of {@code status.extension}. */
final class ClusterOperatorReader implements KindReader {
  @Override
  public List<Observation> read(
      Kind kind, DocumentNode object, EvidenceBuilder builder, boolean listed) {
    SnapshotBuilder state = new SnapshotBuilder(object, builder).withConditions();
    Optional<DocumentNode> own =
        object.get("status", "versions").elements().stream()
            .filter(v -> v.text("name").equals("operator"))
            .findFirst();
    state.value(
        Names.VERSION, own.map(v -> v.text("version")).orElse(""), own.orElse(object).line());
    object
        .get("status", "extension")
        .texts()
        .forEach((key, text) -> state.detail(DetailKeys.EXTENSION + key, text));
    return state.build(kind);
  }

  @Override
  public boolean isStatusCut(DocumentNode status, boolean endsInLineBreak) {
    return !status.has("versions") && !endsInLineBreak;
  }

  @Override
  public boolean hasManifests() {
    return false;
  }
}
