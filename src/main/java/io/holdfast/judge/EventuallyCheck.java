package io.holdfast.judge;

import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.List;

/** The form {@code eventually}. A stretch of scope is taken whole, however the time is narrowed. */
record EventuallyCheck(CaseContext frame) {
  FormResult find() {
    Truth truth = frame.truth();
    Truth whole = frame.whole();
    List<RawViolation> breaches = new ArrayList<>();
    List<Span> doubts = new ArrayList<>();
    int strength = Truth.TRUE;
    for (Span possible : whole.spans(Truth.POSSIBLE)) {
      boolean closed = possible.to() <= frame.recording().end();
      int touch = frame.scope().max(possible);
      if (touch >= Truth.SURE && closed && truth.max(possible) <= -Truth.SURE) {
        breaches.add(
            new RawViolation(List.of(possible), Math.min(touch, -truth.max(possible)), null, null));
      } else if (touch >= Truth.POSSIBLE) {
        for (Span sure : whole.spans(Truth.SURE, possible)) {
          if (frame.scope().max(sure) >= Truth.SURE && truth.max(sure) < Truth.HINT) {
            doubts.add(sure);
          } else if (frame.scope().max(sure) >= Truth.SURE) {
            strength = Math.min(strength, truth.max(sure));
          }
        }
      }
    }
    // Where the scope is not known, a stretch of it may be as short as one tick.
    Truth unsureScope = frame.scope().uncertain().and(truth.atLeast(Truth.SURE).not());
    return new FormResult(
        breaches,
        Truth.during(doubts).or(unsureScope),
        Basis.of(Math.min(strength, frame.scope().max())));
  }
}
