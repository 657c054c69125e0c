package io.holdfast.timeline;

import io.holdfast.timeline.Observation.PodTransition;

/**
 * A time in which one of a subject's pods, or a whole workload, was not simply running.
 *
 * @param move how it began
 * @param node empty if it is not known
 * @param cause of a fault
 */
public record PodInterval(
    Span span,
    PodTransition move,
    String name,
    String node,
    String cause,
    Basis basis,
    FileLocation source) {}
