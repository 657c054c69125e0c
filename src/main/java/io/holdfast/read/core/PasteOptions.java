package io.holdfast.read.core;

import io.holdfast.timeline.Subject;
import org.jspecify.annotations.Nullable;

/**
 * Options that supply what pasted text leaves out.
 *
 * @param subject the subject of an object that has no name
 * @param dayFirst whether 01/02/2026 is in February
 */
public record PasteOptions(@Nullable Subject subject, @Nullable Boolean dayFirst) {
  public static final PasteOptions NONE = new PasteOptions(null, null);
}
