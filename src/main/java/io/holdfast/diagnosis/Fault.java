package io.holdfast.diagnosis;

import io.holdfast.timeline.Subject;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A bad state of one subject, as a known cause matches it.
 *
 * @param age how long it has lasted; null if that is not known
 * @param rule the rule that it broke, if it is over; else empty
 */
public record Fault(
    Subject subject,
    String state,
    String reason,
    String message,
    @Nullable Duration age,
    String rule) {}
