package io.holdfast.read.objects;

import io.holdfast.evidence.Observation;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Kind;
import java.util.List;

/**
 * Reads the objects of a kind. {@link GeneralReader} is for any kind. A kind that needs more has a
 * reader of its own, which is listed in {@link ObjectReader}.
 */
interface KindReader {
  /** {@code listed} is whether the object comes from a listing of all objects of its kind. */
  List<Observation> read(Kind kind, DocumentNode object, EvidenceBuilder builder, boolean listed);

  /** Whether the status of a file's last object lacks a field that the API server always sends. */
  default boolean isStatusCut(DocumentNode status, boolean endsInLineBreak) {
    return false;
  }

  /**
   * Whether an object with only a spec is a manifest, and not an object whose status is missing.
   */
  default boolean hasManifests() {
    return true;
  }

  /** Whether a watch records each new message of a condition, and not only each new reason. */
  default boolean tracksMessages() {
    return false;
  }

  /** Whether an object counts as deleted if a reconnected watch does not list it again. */
  default boolean isDeletedIfUnlisted() {
    return false;
  }
}
