package io.holdfast.read.core;

import io.holdfast.read.core.DumpLayout.Role;
import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import java.util.regex.Pattern;

/** A file, its role in a dump, and the start of its text without any leading messages of oc. */
public record InputFile(Entry entry, Role role, String head) {
  /** The start of one of oc's tables or descriptions. */
  private static final Pattern OC_OUTPUT =
      Pattern.compile(
          "\\s*+(?:\\$"
              + " .*+\\s++)?(?:(?:EVENT\\s++|NAMESPACE\\s++)?NAME\\s++(?:VERSION\\s++AVAILABLE|DISPLAY\\s++VERSION|CONFIG\\s++UPDATED)|Name:\\s.*+\\s++Namespace:)");

  public static InputFile of(Entry entry, Role role, Content content) {
    return new InputFile(entry, role, OcMessages.withoutLeading(content.head()));
  }

  /** Whether the file must be reported if it yields no evidence. */
  public boolean shouldHoldEvidence() {
    return role == Role.OBJECTS
        || (role == Role.SUBJECTS && head.isBlank())
        || FileNames.shouldHoldEvidence(entry);
  }

  /** Whether its name or location makes any error in it count as damage, whatever it contains. */
  public boolean mayHoldEvidence() {
    return role != Role.OTHER || shouldHoldEvidence();
  }

  /** Whether a person may have assembled it. Unlike a file, a paste may be cut without damage. */
  public boolean mayBePasted() {
    return !FileNames.isBuildLog(entry)
        && !FileNames.isCompleteIntervalFile(entry)
        && (role == Role.OTHER || role == Role.MAYBE)
        && (!DumpLayout.isOutputOfJobStep(entry) || OC_OUTPUT.matcher(head).lookingAt());
  }

  /** Whether its location in a dump requires it to be YAML or JSON. */
  public boolean mustHoldObjects() {
    return !entry.named()
        && (role == Role.OBJECTS || role == Role.SUBJECTS || role == Role.CONTEXT);
  }

  public boolean isBinary() {
    return head.indexOf('\0') >= 0;
  }
}
