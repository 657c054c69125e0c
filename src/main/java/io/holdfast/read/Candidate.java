package io.holdfast.read;

import io.holdfast.read.Layout.Role;
import io.holdfast.source.Entry;

/** A file whose format is to be chosen, with its role in a dump and the start of its text. */
record Candidate(Entry entry, Role role, String head) {
  /** Whether it is worth a word when it gives nothing. */
  boolean shouldHoldEvidence() {
    return role == Role.OBJECTS
        || (role == Role.SUBJECTS && head.isBlank())
        || FileNames.shouldHoldEvidence(entry);
  }

  /** Whether it is to be parsed even if its start shows no evidence. */
  boolean mayHoldEvidence() {
    return role != Role.OTHER || shouldHoldEvidence();
  }

  /**
   * Whether a person may have put it together. A copy that is cut short is damaged, and a paste
   * never.
   */
  boolean mayBePasted() {
    return !FileNames.isBuildLog(entry)
        && !FileNames.isComplete(entry)
        && role == Role.OTHER
        && !head.startsWith("\0")
        && (entry.named() || PasteSigns.besideOthers(this));
  }

  /** Whether its place in a dump says that it is YAML or JSON. */
  boolean mustHoldObjects() {
    return !entry.named()
        && (role == Role.OBJECTS || role == Role.SUBJECTS || role == Role.CONTEXT);
  }
}
