package io.holdfast.judge;

import io.holdfast.rules.Comparison;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.forms.Never;
import io.holdfast.rules.forms.NeverStarts;
import io.holdfast.rules.forms.Transitions;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The rule language by its definition, one second at a time. It shares no code with the judge. */
record NaiveJudge(RandomCase world) {
  private static final int NO = -1;
  private static final int MAYBE = 0;
  private static final int YES = 1;
  private static final int END = RandomCase.SECONDS;

  private record Interval(int from, int to) {
    IntStream seconds() {
      return IntStream.range(from, to);
    }
  }

  /**
   * The verdict. Unknown time is understood only in the form never, with no reason or exception.
   */
  Verdict verdict() {
    Form form = world.rule().form();
    if (form instanceof Never never) {
      List<Interval> sure = violations(never, YES);
      if (!sure.isEmpty()) {
        return sure.stream().allMatch(this::isExcepted) ? Verdict.EXCEPTED : Verdict.FAIL;
      }
      return otherwise(!violations(never, MAYBE).isEmpty());
    }
    if (form instanceof NeverStarts starts) {
      // Whether an episode began in the first second depends on the unknown time before it.
      return tooMany(starts, NO) ? Verdict.FAIL : otherwise(tooMany(starts, MAYBE));
    }
    if (form instanceof Transitions steps) {
      IntFunction<String> value = t -> world.signals().get(steps.signal()).get(t).value();
      boolean broken =
          IntStream.range(1, END)
              .filter(t -> scope(t) == YES && !value.apply(t).equals(value.apply(t - 1)))
              .anyMatch(
                  t ->
                      !steps
                          .allow()
                          .getOrDefault(value.apply(t - 1), List.of())
                          .contains(value.apply(t)));
      return broken ? Verdict.FAIL : otherwise(false);
    }
    boolean missed =
        intervals(t -> scope(t) == YES).stream()
            .anyMatch(s -> s.seconds().noneMatch(t -> value(form.expr(), t) == YES));
    return missed ? Verdict.FAIL : otherwise(false);
  }

  /** The sure violations of the form never. */
  List<Span> spans(Never never) {
    return violations(never, YES).stream()
        .map(s -> new Span(RandomCase.tick(s.from()), RandomCase.tick(s.to())))
        .toList();
  }

  private Verdict otherwise(boolean undecided) {
    int scope = IntStream.range(0, END).map(this::scope).max().orElseThrow();
    return scope == NO
        ? Verdict.SKIPPED
        : undecided || scope == MAYBE ? Verdict.UNKNOWN : Verdict.PASS;
  }

  private List<Interval> violations(Never never, int least) {
    List<Interval> episodes = new ArrayList<>();
    for (String reason : never.sameReason() ? List.of("A", "B") : List.of("")) {
      episodes.addAll(
          intervals(
              t ->
                  value(never.expr(), t) >= least
                      && (t >= 0 || least == MAYBE)
                      && (reason.isEmpty()
                          || t < 0
                          || world.signals().get("Degraded").get(t).reason().equals(reason))));
    }
    return episodes.stream()
        .filter(s -> s.seconds().anyMatch(t -> scope(t) >= least))
        .filter(
            s ->
                never.longerThan() == null
                    || s.from() < 0
                    || s.to() - s.from() > never.longerThan().toSeconds())
        .sorted(Comparator.comparingInt(Interval::from))
        .toList();
  }

  private boolean isExcepted(Interval episode) {
    return world.exceptions().stream()
        .anyMatch(
            e ->
                episode.to() - episode.from() < e.shorterThan().toSeconds()
                    && (e.during() == null
                        || episode.seconds().allMatch(t -> value(e.during(), t) == YES)));
  }

  private boolean tooMany(NeverStarts form, int before) {
    for (Interval interval : intervals(t -> scope(t) == YES)) {
      int[] starts =
          interval
              .seconds()
              .filter(t -> value(form.expr(), t) == YES && value(form.expr(), t - 1) <= before)
              .toArray();
      for (int last = form.times() - 1; last < starts.length; last++) {
        if (form.within() == null
            || starts[last] - starts[last - form.times() + 1] <= form.within().toSeconds()) {
          return true;
        }
      }
    }
    return false;
  }

  /** The second -1 stands for all the time before the recording. */
  private static List<Interval> intervals(IntPredicate holds) {
    List<Interval> found = new ArrayList<>();
    int from = -1;
    for (int t = -1; t <= END; t++) {
      if (t == END || !holds.test(t)) {
        if (from < t) {
          found.add(new Interval(from, t));
        }
        from = t + 1;
      }
    }
    return found;
  }

  private int scope(int t) {
    return value(world.rule().scope(), t);
  }

  private int value(Expr expr, int t) {
    if (expr instanceof Expr.InWindow window) {
      return t >= 0 && (window.name().equals(Names.MONITORED) || world.upgrade().get(t)) ? YES : NO;
    }
    if (expr instanceof Expr.OfSignal test) {
      State state =
          t < 0
              ? null
              : world
                  .signals()
                  .get((test.subject() == null ? "" : "other ") + test.signal())
                  .get(t);
      boolean wantsEqual = test.comparison().operator() == Comparison.Operator.EQUAL;
      return state == null
          ? MAYBE
          : state.value().equals(test.comparison().operand()) == wantsEqual ? YES : NO;
    }
    if (expr instanceof Expr.Latch latch) {
      return t < 0
          ? NO
          : Math.min(
              -value(latch.until(), t), Math.max(value(latch.from(), t), value(latch, t - 1)));
    }
    IntStream parts = expr.children().stream().mapToInt(part -> value(part, t));
    return expr instanceof Expr.Not
        ? -parts.sum()
        : expr instanceof Expr.And ? parts.min().orElseThrow() : parts.max().orElseThrow();
  }
}
