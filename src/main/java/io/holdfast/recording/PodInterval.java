package io.holdfast.recording;

import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Span;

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
