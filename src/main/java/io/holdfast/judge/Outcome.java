package io.holdfast.judge;

import java.util.Locale;

/**
 * The answer of a whole check.
 *
 * @param reason why the answer is error or unknown, or how a watched command failed; otherwise
 *     empty
 */
public record Outcome(Answer answer, String reason) {

  public enum Answer {
    PASS,
    WARN,
    FAIL,
    UNKNOWN,
    ERROR;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
