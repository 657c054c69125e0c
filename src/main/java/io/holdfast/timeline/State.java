package io.holdfast.timeline;

import org.jspecify.annotations.Nullable;

/**
 * A signal's value with its explanation. A null reason or message was not recorded; an empty one
 * was recorded as empty.
 */
public record State(String value, @Nullable String reason, @Nullable String message) {
  private static final int LONGEST_MESSAGE = 4096;

  public State {
    if (message != null && message.length() > LONGEST_MESSAGE) {
      boolean splitsPair = Character.isHighSurrogate(message.charAt(LONGEST_MESSAGE - 1));
      message = message.substring(0, LONGEST_MESSAGE - (splitsPair ? 1 : 0));
    }
  }

  /** A value with no recorded explanation. */
  public static State of(String value) {
    return new State(value, null, null);
  }

  /** This state, with what it lacks taken from another record of the same change. */
  public State filledFrom(State other) {
    return new State(
        value, reason != null ? reason : other.reason, message != null ? message : other.message);
  }
}
