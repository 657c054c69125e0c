package io.holdfast.judge;

import io.holdfast.rules.Exemption;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.util.List;

/** The spans in which exceptions cover what a total adds up. */
record ExceptedTime(List<Part> parts) {
  record Part(Span span, List<Exemption> exceptions) {}

  Truth truth() {
    return Truth.during(parts.stream().map(Part::span).toList());
  }

  List<Exemption> usedIn(Span span) {
    return parts.stream()
        .filter(part -> part.span().overlaps(span))
        .flatMap(part -> part.exceptions().stream())
        .distinct()
        .toList();
  }
}
