package io.holdfast.rules.forms;

import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Expr;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When the clocks of a {@link Deadline} start.
 *
 * @param sure the clocks that did start, in order
 * @param possible true wherever one may have started
 * @param unsure true where the evidence that starts them is missing
 */
record Clocks(List<Start> sure, Truth possible, Truth unsure) {
  /** A clock that started at some tick of {@code range}. {@code grade} is how surely. */
  record Start(Span range, int grade) {
    long latest() {
      return range.to() - 1;
    }
  }

  static Clocks of(CaseContext context, @Nullable Expr after) {
    Truth trigger = after == null ? context.fullScope() : context.evaluator().truth(after);
    Truth scope = after == null ? wholeSpans(context) : context.scope();
    List<Start> sure = new ArrayList<>();
    for (Span episode : trigger.spans(Truth.SURE, context.recorded())) {
      long earliest = episode.from();
      boolean hinted = trigger.at(earliest - 1) == -Truth.HINT;
      while (!hinted
          && earliest > Ticks.BEGINNING
          && Math.abs(trigger.at(earliest - 1)) < Truth.SURE) {
        earliest = trigger.stepAt(earliest - 1).from();
      }
      Span range = new Span(earliest, episode.from() + 1);
      if (earliest > Ticks.BEGINNING
          && trigger.at(earliest - 1) < 0
          && scope.min(range) >= Truth.SURE) {
        sure.add(new Start(range, hinted ? Truth.HINT : trigger.at(episode.from())));
      }
    }
    List<Span> possible = new ArrayList<>(trigger.uncertain().spans(Truth.SURE));
    for (Span episode : trigger.spans(Truth.SURE)) {
      // What is true when the horizon begins is not taken to turn true then.
      long before = episode.from() - 1;
      if (after == null
          || (before >= Ticks.BEGINNING
              && (trigger.at(before) < 0 || context.horizon().at(before) >= Truth.POSSIBLE))) {
        possible.add(Span.tick(episode.from()));
      }
    }
    return new Clocks(
        sure,
        Truth.during(possible).and(scope.atLeast(Truth.POSSIBLE)),
        trigger.uncertain().or(context.fullScope().uncertain()));
  }

  /** A span of the scope is judged whole, even if only a part of it is selected. */
  private static Truth wholeSpans(CaseContext context) {
    return Truth.during(
        context.fullScope().spans(Truth.POSSIBLE, context.recorded()).stream()
            .filter(span -> context.scope().max(span) >= Truth.POSSIBLE)
            .toList());
  }
}
