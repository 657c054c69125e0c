package io.holdfast.judge;

import java.util.Locale;

/** What a rule says of a subject, worst first. */
public enum Verdict {
  FAIL,
  WARN,
  EXCEPTED,
  UNKNOWN,
  PASS,
  SKIPPED;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether the subject was judged and did not fail. */
  public boolean opensGate() {
    return this == PASS || this == WARN || this == EXCEPTED;
  }
}
