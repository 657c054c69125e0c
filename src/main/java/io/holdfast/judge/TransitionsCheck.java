package io.holdfast.judge;

import io.holdfast.rules.Form;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.List;

/** The form {@code transitions}. */
record TransitionsCheck(CaseContext frame, Form.Transitions form) {
  FormResult find() {
    Signal signal = frame.evaluator().history().signal(form.signal());
    List<Segment> segments = signal.segments();
    List<RawViolation> breaches = new ArrayList<>();
    List<Span> doubts = new ArrayList<>();
    for (int i = 1; i < segments.size(); i++) {
      Segment before = segments.get(i - 1);
      Segment after = segments.get(i);
      long at = after.span().from();
      if (before.span().to() != at
          || after.basis() == Basis.HINTED
          || isAllowed(before.value(), after.value())) {
        continue;
      }
      Span held = held(segments, i);
      if (frame.scope().at(at) >= Truth.SURE && !frame.isOfInstall(held)) {
        String what = form.signal() + " went from " + before.value() + " to " + after.value();
        breaches.add(
            new RawViolation(
                List.of(held),
                after.basis().grade(),
                what,
                before.basis() == Basis.HINTED ? RawViolation.HINTED : null));
      } else if (frame.scope().at(at) >= Truth.POSSIBLE && !frame.isOfInstall(held)) {
        doubts.add(Span.tick(at));
      }
    }
    // A step may hide in unknown time inside the horizon, and at the first tick after it.
    List<Span> gaps =
        signal.known().not().and(frame.horizon()).spans(Truth.POSSIBLE).stream()
            .map(gap -> new Span(gap.from(), gap.to() + 1))
            .toList();
    Truth unseen = Truth.during(gaps).and(frame.scope().atLeast(Truth.POSSIBLE));
    return new FormResult(
        breaches, Truth.during(doubts).or(unseen), frame.basisOfPass(frame.truth()));
  }

  private boolean isAllowed(String from, String to) {
    return from.equals(to) || form.allow().getOrDefault(from, List.of()).contains(to);
  }

  /** How long the value that begins with a segment lasts. */
  private static Span held(List<Segment> segments, int first) {
    Span span = segments.get(first).span();
    for (int i = first + 1;
        i < segments.size()
            && segments.get(i).span().from() == span.to()
            && segments.get(i).is(segments.get(first).value());
        i++) {
      span = span.hull(segments.get(i).span());
    }
    return span;
  }
}
