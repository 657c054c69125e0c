package io.holdfast.timeline;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A signal's value with its reason and message. A null reason or message was not recorded; an empty
 * one was recorded as empty.
 */
public record State(String value, @Nullable String reason, @Nullable String message) {
  private static final int LONGEST_MESSAGE = 4096;

  public State {
    message = message == null ? null : truncate(message);
  }

  /** Truncates a text to the longest message that is kept. */
  public static String truncate(String text) {
    if (text.length() <= LONGEST_MESSAGE) {
      return text;
    }
    boolean splitsPair = Character.isHighSurrogate(text.charAt(LONGEST_MESSAGE - 1));
    return text.substring(0, LONGEST_MESSAGE - (splitsPair ? 1 : 0));
  }

  /** A value with no recorded reason or message. */
  public static State of(String value) {
    return new State(value, null, null);
  }

  public String reasonOrEmpty() {
    return reason == null ? "" : reason;
  }

  public String messageOrEmpty() {
    return message == null ? "" : message;
  }

  /** Fills in a missing reason or message from another record of the same change. */
  public State filledFrom(State other) {
    return new State(
        value, reason != null ? reason : other.reason, message != null ? message : other.message);
  }

  // Written by hand: a record's generated equals and hashCode slow down start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof State that
        && value.equals(that.value)
        && Objects.equals(reason, that.reason)
        && Objects.equals(message, that.message);
  }

  @Override
  public int hashCode() {
    return Objects.hash(value, reason, message);
  }
}
