package io.holdfast.knowledge;

import io.holdfast.timeline.BuiltInData;
import io.holdfast.timeline.Names;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The conventions by which objects of any kind show their health. {@code
 * invariants/knowledge/health.yaml} holds the data and explains each field.
 */
public record HealthKnowledge(
    Duration unreadyForAtMost,
    Types types,
    Words words,
    List<String> stateSignals,
    List<String> partsIn,
    List<String> stateKeysOfParts,
    List<String> errorFields) {
  private static final class Loaded {
    static final HealthKnowledge KNOWLEDGE = BuiltInData.read("health.yaml", HealthKnowledge.class);
  }

  /** What a condition's type says about its status. */
  public enum Meaning {
    BAD,
    SUMMARY,
    REQUIRED,
    GOOD,
    PAUSED,
    ACTIVE,
    PROGRESS,
    NONE;

    public boolean shouldBeTrue() {
      return this == SUMMARY || this == REQUIRED || this == GOOD;
    }
  }

  /** A pattern for each {@link Meaning}, which must match a whole type. */
  public record Types(
      Pattern bad,
      Pattern summary,
      Pattern required,
      Pattern good,
      Pattern paused,
      Pattern active,
      Pattern progress) {}

  /** Patterns that are searched for in reasons and in states. */
  public record Words(
      Pattern failure,
      Pattern failedState,
      Pattern progress,
      Pattern done,
      Pattern stopped,
      Pattern asleep,
      Pattern goodState) {}

  /** Loads the file on first use. */
  public static HealthKnowledge builtIn() {
    return Loaded.KNOWLEDGE;
  }

  /** A type with a domain, such as {@code example.com/Ready}, is judged by its last part. */
  public Meaning meaningOf(String type) {
    String name = type.substring(type.lastIndexOf('/') + 1);
    for (Meaning meaning : Meaning.values()) {
      boolean matches =
          switch (meaning) {
            case BAD -> types.bad.matcher(name).matches();
            case SUMMARY -> types.summary.matcher(name).matches();
            case REQUIRED -> types.required.matcher(name).matches();
            case GOOD -> types.good.matcher(name).matches();
            case PAUSED -> types.paused.matcher(name).matches();
            case ACTIVE -> types.active.matcher(name).matches();
            case PROGRESS -> types.progress.matcher(name).matches();
            case NONE -> false;
          };
      if (matches) {
        return meaning;
      }
    }
    return Meaning.NONE;
  }

  /** Whether a condition has the status that its type should not have. */
  public boolean isBad(String type, String status) {
    Meaning meaning = meaningOf(type);
    return meaning == Meaning.BAD
        ? status.equalsIgnoreCase(Names.TRUE)
        : meaning.shouldBeTrue() && status.equalsIgnoreCase(Names.FALSE);
  }

  /** Whether a phase, a state or a container's reason names a failure. */
  public boolean isFailedState(String value) {
    return words.failure.matcher(value).find() || words.failedState.matcher(value).find();
  }
}
