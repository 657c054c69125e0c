package io.holdfast.rules;

import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.util.List;

/** Compares two signals with each other at every instant. */
record ValueComparison(Expr.Compare compare, Signal left, Signal right) {
  Truth truth() {
    Truth.Builder truth = new Truth.Builder(Truth.UNKNOWN);
    for (Span piece : Signal.split(Span.ALWAYS, List.of(left, right))) {
      Segment first = left.at(piece.from());
      Segment second = right.at(piece.from());
      if (first != null && second != null) {
        Boolean holds =
            new Comparison(
                    compare.operator(),
                    second.value(),
                    null,
                    compare.asVersions() ? ValueOrder.VERSIONS : ValueOrder.NUMBERS)
                .test(first.value());
        int grade = first.basis().weaker(second.basis()).grade();
        truth.set(piece, holds == null ? Truth.UNKNOWN : holds ? grade : -grade);
      }
    }
    return truth.build();
  }
}
