package io.holdfast.read.core;

import io.holdfast.evidence.Warning;
import io.holdfast.source.Content;
import io.holdfast.source.Lines;

/** Records why some lines of a text were not read: the file is damaged, or they are too long. */
public final class SkippedLines {
  private SkippedLines() {}

  public static void report(Lines text, Content content, EvidenceBuilder builder) {
    if (content.damage() != null) {
      builder.damaged(text.number(), content.damage());
    }
    if (text.overlong() > 0) {
      String message = "skipped " + text.overlong() + " of its lines for being over 1 MiB long";
      builder.warn(Warning.Code.LONG_LINE, 0, message);
    }
  }
}
