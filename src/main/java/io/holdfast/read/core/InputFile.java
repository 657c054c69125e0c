package io.holdfast.read.core;

import io.holdfast.read.core.DumpLayout.Role;
import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import java.util.regex.Pattern;

/**
 * A file whose format is to be chosen, with its role in a dump and the start of its text. Messages
 * of oc before that are left out.
 */
public record InputFile(Entry entry, Role role, String head) {
  /** The start of one of oc's tables or descriptions. */
  private static final Pattern OC_OUTPUT =
      Pattern.compile(
          "\\s*+(?:\\$"
              + " .*+\\s++)?(?:(?:EVENT\\s++|NAMESPACE\\s++)?NAME\\s++(?:VERSION\\s++AVAILABLE|DISPLAY\\s++VERSION|CONFIG\\s++UPDATED)|Name:\\s.*+\\s++Namespace:)");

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
        && (!DumpLayout.isOutputOfJobStep(entry) || OC_OUTPUT.matcher(head).lookingAt());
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
