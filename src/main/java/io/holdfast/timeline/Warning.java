package io.holdfast.timeline;

import org.jspecify.annotations.Nullable;

/** Something that the user should know of the inputs or the rules, beside the results. */
public record Warning(String code, String message, @Nullable Source source) {
  /** The code that says why an input is damaged. */
  public static final String DAMAGED = "damaged";

  /** The code of a log that lacks part of a phase. No gate may open on it. */
  public static final String CUT_LOG = "cut-log";

  /** A row of a pasted table that could not be read shows something amiss. */
  public static final String LOST_ROW = "lost-row";

  @Override
  public String toString() {
    return source == null ? message : source + ": " + message;
  }
}
