package io.holdfast.rules;

import java.util.Locale;

/** Whether a rule's violation fails the check, or only warns. */
public enum Severity {
  ERROR,
  WARNING;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
