package io.holdfast.evidence;

import io.holdfast.timeline.FileLocation;
import org.jspecify.annotations.Nullable;

/** Something that the user should know of the inputs or the rules, beside the results. */
public record Warning(String code, String message, @Nullable FileLocation source) {

  @Override
  public String toString() {
    return source == null ? message : source + ": " + message;
  }
}
