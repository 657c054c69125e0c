package io.holdfast.read.objects;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import java.util.List;

/** Adds the lifecycle of OLM v1's objects, an extension's version, and a revision's deadline. */
final class ExtensionReader implements KindReader {
  @Override
  public List<Observation> read(
      Kind kind, DocumentNode object, EvidenceBuilder builder, boolean listed) {
    SnapshotBuilder state = new SnapshotBuilder(object, builder).withConditions();
    DocumentNode spec = object.get("spec");
    boolean deleting = !object.get("metadata").text("deletionTimestamp").isEmpty();
    String lifecycle = deleting ? "Deleting" : spec.text("lifecycleState");
    state.value(Names.LIFECYCLE, lifecycle.isEmpty() ? Names.ACTIVE : lifecycle, object.line());
    if (Kind.CLUSTER_EXTENSION.equals(kind)) {
      DocumentNode version = object.get("status", "install", "bundle", "version");
      state.value(Names.VERSION, version.text(), version.line());
    } else {
      String minutes = spec.text(DetailKeys.DEADLINE);
      if (!minutes.matches("\\d{0,6}")) {
        int line = spec.get(DetailKeys.DEADLINE).line();
        builder.damaged(line, DetailKeys.DEADLINE + " is not a number of minutes");
      }
      state.detail(DetailKeys.DEADLINE, minutes.matches("0*+[1-9]\\d{0,5}") ? minutes : "");
    }
    return state.build(kind);
  }
}
