package io.holdfast.recording;

import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.util.List;

/** A named period that is the same for every subject, with the parts that reports list. */
public record Window(Truth truth, List<Part> parts) {
  public static final Window UNKNOWN = new Window(Truth.constant(Truth.UNKNOWN), List.of());

  /** One continuous part of a window. */
  public record Part(Span span, Basis basis, FileLocation source) {}

  /** A window that is true in the parts, and has the given truth outside them. */
  public static Window of(List<Part> parts, Truth outside) {
    Truth truth = outside;
    for (Basis basis : Basis.values()) {
      List<Span> spans =
          parts.stream().filter(part -> part.basis() == basis).map(Part::span).toList();
      truth = truth.or(Truth.during(spans).atMost(basis.grade()));
    }
    return new Window(truth, parts);
  }
}
