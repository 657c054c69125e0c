package io.holdfast.judge;

import io.holdfast.timeline.FileLocation;

/** Something on record that came with a violation. It is not claimed to be the cause. */
public record Coincidence(String text, FileLocation source) {}
