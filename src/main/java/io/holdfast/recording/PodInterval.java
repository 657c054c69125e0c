package io.holdfast.recording;

import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Span;

/**
 * A span in which a pod, or a whole workload, was starting, terminating or failing.
 *
 * @param transition the transition that began it
 * @param node empty if it is not known
 * @param cause the cause, if the transition is a fault
 */
public record PodInterval(
    Span span,
    PodTransition transition,
    String name,
    String node,
    String cause,
    Basis basis,
    FileLocation source) {}
