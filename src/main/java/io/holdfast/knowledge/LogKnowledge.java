package io.holdfast.knowledge;

import io.holdfast.timeline.BuiltInData;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The errors to read from controllers' logs. {@code invariants/knowledge/logs.yaml} holds the data
 * and explains each field.
 */
public record LogKnowledge(
    Duration currentFor,
    Duration lastingAfter,
    int linesOfWholeLog,
    Pattern node,
    List<ErrorLine> errors) {
  private static final class Loaded {
    static final LogKnowledge KNOWLEDGE = BuiltInData.read("logs.yaml", LogKnowledge.class);
  }

  /** One kind of line that shows an error, or its end. */
  public record ErrorLine(String kind, String contains, Pattern pattern, boolean ends) {}

  /** Loads the file on first use. */
  public static LogKnowledge builtIn() {
    return Loaded.KNOWLEDGE;
  }
}
