package io.holdfast.knowledge;

import io.holdfast.timeline.BuiltInData;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What {@code --redact} looks for. {@code invariants/knowledge/redaction.yaml} holds the data and
 * explains each part.
 */
public record RedactionKnowledge(
    List<Form> values,
    List<Form> names,
    List<String> nodeLabels,
    Pattern nodeName,
    Pattern podPrefix,
    Pattern servicePrefix,
    List<String> topLevelDomains,
    Pattern publicNames,
    List<String> commonWords) {
  private static final class Loaded {
    static final RedactionKnowledge KNOWLEDGE =
        BuiltInData.read("redaction.yaml", RedactionKnowledge.class);
  }

  /** What a stand-in stands for. */
  public enum Sensitive {
    NODE,
    CLUSTER,
    HOST,
    ADDRESS,
    UUID,
    ID,
    EMAIL,
    TOKEN
  }

  /** Group 1 of the pattern is the text to replace. */
  public record Form(Sensitive as, Pattern pattern) {}

  /** Loads the file on first use. */
  public static RedactionKnowledge builtIn() {
    return Loaded.KNOWLEDGE;
  }
}
