package io.holdfast.judge;

import io.holdfast.timeline.FileLocation;

/** Something that was recorded at the time of a violation. It need not be the cause. */
public record Coincidence(String text, FileLocation source) {}
