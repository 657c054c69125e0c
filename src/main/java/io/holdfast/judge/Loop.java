package io.holdfast.judge;

import io.holdfast.rules.CaseContext;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A violation that repeats the same cycle of states.
 *
 * @param cycle the states of its last round, from the one before the violation
 * @param period the mean time from one onset to the next
 * @param atLeast whether the record begins too late to show the first round
 */
public record Loop(List<String> cycle, int count, Duration period, boolean atLeast) {
  private static final int LONGEST_CYCLE = 8;

  /** Null unless there are several episodes. */
  static @Nullable Loop of(List<Span> episodes, CaseContext context) {
    int count = episodes.size();
    Signal signal =
        context.evaluator().signals(context.form().expr()).stream().findFirst().orElse(null);
    if (count < 2 || signal == null) {
      return null;
    }
    long first = episodes.get(0).from();
    long previous = episodes.get(count - 2).from();
    long last = episodes.get(count - 1).from();
    List<Segment> round = new ArrayList<>();
    for (Segment step : signal.within(new Span(previous, last))) {
      if (round.isEmpty() || !round.get(round.size() - 1).is(step.value())) {
        round.add(step);
      }
    }
    Collections.rotate(round, 1);
    List<String> cycle = round.stream().limit(LONGEST_CYCLE).map(Loop::text).toList();
    // An earlier round is possible unless two quiet rounds are recorded before the first.
    Span before = new Span(first - 2 * (last - previous) - Ticks.of(context.clockSkew()), first);
    boolean atLeast =
        signal.known().not().and(context.evaluator().history().exists()).max(before) > 0;
    return new Loop(cycle, count, new Span(first, last).length().dividedBy(count - 1L), atLeast);
  }

  private static String text(Segment step) {
    String reason = Objects.toString(step.state().reason(), "");
    return reason.isEmpty() ? step.value() : step.value() + "/" + reason;
  }
}
