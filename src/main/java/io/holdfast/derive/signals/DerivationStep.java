package io.holdfast.derive.signals;

import io.holdfast.derive.signals.Derivation.Addition;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Computes signals or windows. To add a step, list a new subclass in {@link Derivation}. */
abstract class DerivationStep {
  /** A name for {@code needs} and {@code gives} that is no signal: the facts of the cluster. */
  static final String FACTS = "facts";

  /** Another such name: the histories of the operators that no record names. */
  static final String EXPECTED_OPERATORS = "expected operators";

  /** The names of the signals and windows that the step reads. */
  final Set<String> needs;

  /** The names of those that it adds or changes. */
  final Set<String> gives;

  DerivationStep(Set<String> needs, Set<String> gives) {
    this.needs = needs;
    this.gives = gives;
  }

  /** Returns what the step adds to the results of the steps before it. */
  abstract Stream<Addition> derive(Derivation soFar);

  /** A signal that has one state during one span. */
  static Signal constant(Span span, State state, Basis basis, FileLocation source) {
    return new Signal(List.of(new Segment(span, state, basis, source)));
  }
}
