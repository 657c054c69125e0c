package io.holdfast.read.core;

import io.holdfast.timeline.Subject;
import org.jspecify.annotations.Nullable;

/**
 * What the user says of text that does not say it itself.
 *
 * @param subject what a fragment with no name is of
 * @param dayFirst whether 01/02/2026 is in February
 */
public record PasteOptions(@Nullable Subject subject, @Nullable Boolean dayFirst) {
  public static final PasteOptions NONE = new PasteOptions(null, null);
}
