package io.holdfast.judge;

import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The forms {@code never} and {@code always}. */
record NeverCheck(CaseContext frame, Form.Never form) {
  FormResult find() {
    Truth truth = frame.counted();
    Truth scope = frame.scope();
    List<RawViolation> breaches = new ArrayList<>();
    List<RawViolation> ifInScope = new ArrayList<>();
    for (Span episode : frame.episodes(truth)) {
      for (Span run : runs(episode, true)) {
        int touch = scope.max(run);
        if (touch >= Truth.HINT && isLongEnough(run)) {
          String weakness =
              touch == Truth.HINT ? RawViolation.HINTED : new ClockSkewCheck(frame).weakness(run);
          breaches.add(
              new RawViolation(
                  List.of(run),
                  Math.max(Truth.SURE, Math.min(touch, truth.max(run))),
                  null,
                  weakness));
        } else if (touch >= Truth.UNKNOWN && isLongEnough(run)) {
          ifInScope.add(new RawViolation(List.of(run), truth.max(run), null, null));
        }
      }
    }
    if (form.longerThan() == null) {
      truth.spans(Truth.HINT, frame.recorded()).stream()
          .filter(instant -> truth.max(instant) == Truth.HINT && scope.max(instant) >= Truth.SURE)
          .forEach(
              instant ->
                  breaches.add(
                      new RawViolation(List.of(instant), Truth.HINT, null, RawViolation.HINTED)));
    }
    List<Span> possible =
        truth.spans(Truth.POSSIBLE, frame.recorded()).stream()
            .flatMap(episode -> runs(episode, false).stream())
            .filter(run -> scope.max(run) >= Truth.POSSIBLE && isLongEnough(run))
            .toList();
    Truth safety = truth.and(scope);
    Basis basis =
        frame
            .basisOfPass(truth)
            .weaker(
                Basis.of(safety.map(grade -> grade <= -Truth.SURE ? grade : Truth.FALSE).max()));
    return new FormResult(
        breaches,
        Truth.during(possible)
            .and(
                form.longerThan() == null
                    ? safety.atLeast(Truth.POSSIBLE)
                    : Truth.constant(Truth.TRUE)),
        basis,
        ifInScope);
  }

  private boolean isLongEnough(Span run) {
    return form.longerThan() == null || run.longerThan(form.longerThan());
  }

  /**
   * The parts of an episode in which the reason stays the same: surely, or else possibly, in which
   * case time with no known reason belongs to the runs on both sides of it.
   */
  private List<Span> runs(Span episode, boolean surely) {
    if (!form.sameReason()) {
      return List.of(episode);
    }
    List<Span> runs = new ArrayList<>();
    long start = episode.from();
    long knownUntil = episode.from();
    String current = null;
    for (Span piece : Signal.pieces(episode, frame.evaluator().signals(frame.expr()))) {
      String reason = reasonAt(piece.from());
      boolean breaks = reason == null ? surely : current != null && !current.equals(reason);
      if (breaks) {
        runs.add(new Span(start, piece.from()));
        start = reason == null ? piece.to() : surely ? piece.from() : knownUntil;
      }
      if (reason != null || surely) {
        current = reason;
        knownUntil = piece.to();
      }
    }
    runs.add(new Span(start, episode.to()));
    return runs.stream().filter(run -> !run.isEmpty()).toList();
  }

  private @Nullable String reasonAt(long tick) {
    if (frame.truth().at(tick) < Truth.SURE) {
      return null;
    }
    List<Evaluator.SignalState> causes = frame.evaluator().causes(frame.expr(), tick);
    return causes.isEmpty() ? "" : Expr.Field.REASON.of(causes.get(0).state());
  }
}
