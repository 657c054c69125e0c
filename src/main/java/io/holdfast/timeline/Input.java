package io.holdfast.timeline;

import java.util.Locale;

/** A file that was read, and how whole it was. */
public record Input(String path, String format, Status status) {
  /** How whole an input is. */
  public enum Status {
    OK,
    EXCERPT,
    EMPTY,
    REDACTED,
    DAMAGED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
