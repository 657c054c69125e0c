package io.holdfast.recording;

import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.util.List;

/** A window that is the same for every subject, with the stretches of it that reports list. */
public record Window(Truth truth, List<Part> parts) {
  public static final Window UNKNOWN = new Window(Truth.constant(Truth.UNKNOWN), List.of());

  /** One stretch of a window. */
  public record Part(Span span, Basis basis, FileLocation source) {}

  /** True in the stretches, and as given outside them. */
  public static Window of(List<Part> stretches, Truth outside) {
    Truth truth = outside;
    for (Basis basis : Basis.values()) {
      List<Span> spans =
          stretches.stream().filter(s -> s.basis() == basis).map(Part::span).toList();
      truth = truth.or(Truth.during(spans).atMost(basis.grade()));
    }
    return new Window(truth, stretches);
  }
}
