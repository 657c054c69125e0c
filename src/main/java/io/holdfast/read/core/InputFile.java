package io.holdfast.read.core;

import io.holdfast.read.core.DumpLayout.Role;
import io.holdfast.read.paste.PasteDetector;
import io.holdfast.source.Content;
import io.holdfast.source.Entry;

/**
 * A file whose format is to be chosen, with its role in a dump and the start of its text. Messages
 * of oc before that are left out.
 */
public record InputFile(Entry entry, Role role, String head) {
  public static InputFile of(Entry entry, Role role, Content content) {
    return new InputFile(entry, role, OcMessages.withoutLeading(content.head()));
  }

  /** Whether it is worth a word when it gives nothing. */
  public boolean shouldHoldEvidence() {
    return role == Role.OBJECTS
        || (role == Role.SUBJECTS && head.isBlank())
        || FileNames.shouldHoldEvidence(entry);
  }

  /** Whether its name or its place makes any fault in it damage, whatever it shows. */
  public boolean mayHoldEvidence() {
    return role != Role.OTHER || shouldHoldEvidence();
  }

  /**
   * Whether a person may have put it together. A copy that is cut short is damaged, and a paste
   * never.
   */
  public boolean mayBePasted() {
    return !FileNames.isBuildLog(entry)
        && !FileNames.isComplete(entry)
        && (role == Role.OTHER || role == Role.MAYBE)
        && (!DumpLayout.isOutputOfJobStep(entry) || PasteDetector.beginsAsOcText(head));
  }

  /** Whether its place in a dump says that it is YAML or JSON. */
  public boolean mustHoldObjects() {
    return !entry.named()
        && (role == Role.OBJECTS || role == Role.SUBJECTS || role == Role.CONTEXT);
  }

  public boolean isBinary() {
    return head.indexOf('\0') >= 0;
  }
}
