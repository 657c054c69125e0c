package io.holdfast.judge;

import io.holdfast.rules.Comparison;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.forms.Deadline;
import io.holdfast.rules.forms.Never;
import io.holdfast.rules.forms.NeverStarts;
import io.holdfast.rules.forms.Ordered;
import io.holdfast.rules.forms.Total;
import io.holdfast.rules.forms.Transitions;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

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

  /** Whether {@link #verdict} is right for this rule if some time is unknown. */
  boolean knowsUnknownTime() {
    Form form = world.rule().form();
    return world.exceptions().isEmpty()
        && ((form instanceof Never never && !never.sameReason())
            || form instanceof Total
            || form instanceof Deadline
            || form instanceof Ordered);
  }

  Verdict verdict() {
    Form form = world.rule().form();
    if (form instanceof Never never) {
      List<Interval> sure = violations(never, YES);
      if (!sure.isEmpty()) {
        return sure.stream().allMatch(this::isExcepted) ? Verdict.EXCEPTED : Verdict.FAIL;
      }
      return otherwise(!violations(never, MAYBE).isEmpty());
    }
    if (form instanceof Total total) {
      return total(total);
    }
    if (form instanceof Deadline deadline) {
      return deadline(deadline);
    }
    if (form instanceof Ordered ordered) {
      return ordered(ordered);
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

  private Verdict total(Total form) {
    List<Interval> episodes = intervals(t -> t >= 0 && value(form.expr(), t) == YES);
    IntPredicate excepted =
        t ->
            world.exceptions().stream()
                .anyMatch(
                    e ->
                        episodes.stream()
                                .anyMatch(
                                    s ->
                                        s.from() <= t
                                            && t < s.to()
                                            && s.to() - s.from() < e.shorterThan().toSeconds())
                            && (e.during() == null || value(e.during(), t) == YES));
    IntUnaryOperator counts = t -> Math.min(value(form.expr(), t), scope(t));
    if (isOver(form, t -> counts.applyAsInt(t) == YES && !excepted.test(t))) {
      return Verdict.FAIL;
    }
    boolean undecided = isOver(form, t -> counts.applyAsInt(t) >= MAYBE && !excepted.test(t));
    return !undecided && isOver(form, t -> counts.applyAsInt(t) == YES)
        ? Verdict.EXCEPTED
        : otherwise(undecided);
  }

  private boolean isOver(Total form, IntPredicate counts) {
    int upgrades = 0;
    int sum = 0;
    for (int t = 0; t < END; t++) {
      if (world.upgrade().get(t) && (t == 0 || !world.upgrade().get(t - 1)) && ++upgrades > 1) {
        sum = 0;
      }
      sum += counts.test(t) ? 1 : 0;
      if (sum > form.limit().toSeconds()) {
        return true;
      }
    }
    return false;
  }

  /**
   * It goes by half seconds, because a clock in an unknown second may start in the middle of it.
   */
  private Verdict deadline(Deadline form) {
    IntUnaryOperator trigger = t -> form.after() == null ? scope(t) : value(form.after(), t);
    boolean undecided = false;
    for (int t = 0; t < END; t++) {
      int now = trigger.applyAsInt(t);
      int before = trigger.applyAsInt(t - 1);
      int earliest = t;
      while (earliest >= 0 && trigger.applyAsInt(earliest - 1) == MAYBE) {
        earliest--;
      }
      if (now == YES
          && earliest >= 0
          && trigger.applyAsInt(earliest - 1) == NO
          && (form.after() == null
              || IntStream.rangeClosed(earliest, t).allMatch(s -> scope(s) == YES))
          && IntStream.rangeClosed(2 * earliest, 2 * t)
              .noneMatch(start -> isMet(form, start, MAYBE))) {
        return Verdict.FAIL;
      }
      boolean mayTurn =
          now == MAYBE || (now == YES && (before == NO || (before == MAYBE && t > 0)));
      undecided |=
          scope(t) >= MAYBE
              && mayTurn
              && (!isMet(form, 2 * t, YES) || (now == MAYBE && !isMet(form, 2 * t + 1, YES)));
    }
    return otherwise(undecided);
  }

  private boolean isMet(Deadline form, int start, int least) {
    int hold = Math.max(1, form.holdsFor() == null ? 0 : 2 * (int) form.holdsFor().toSeconds());
    return IntStream.rangeClosed(start, start + 2 * (int) form.within().toSeconds())
        .anyMatch(
            from ->
                IntStream.range(from, from + hold)
                    .allMatch(
                        half -> (half / 2 >= END ? MAYBE : value(form.expr(), half / 2)) >= least));
  }

  private Verdict ordered(Ordered form) {
    List<State> states = world.signals().get(form.signal());
    boolean undecided = false;
    int last = -1;
    for (int t = 0; t < END; t++) {
      undecided |=
          (states.get(t) == null || (t > 0 && states.get(t - 1) == null)) && scope(t) >= MAYBE;
      if (rank(states.get(t)) >= 0) {
        boolean gap = states.subList(last + 1, t).contains(null);
        undecided |= gap && scope(t) >= MAYBE;
        if (last >= 0
            && (rank(states.get(t)) - rank(states.get(last))) * (form.increasing() ? 1 : -1) < 0) {
          IntSummaryStatistics inScope =
              IntStream.rangeClosed(gap ? last + 1 : t, t).map(this::scope).summaryStatistics();
          if (inScope.getMin() == YES) {
            return Verdict.FAIL;
          }
          undecided |= inScope.getMax() >= MAYBE;
        }
        last = t;
      }
    }
    return otherwise(undecided);
  }

  private static int rank(State version) {
    return version == null ? -1 : RandomCase.VERSIONS.indexOf(version.value());
  }

  /** For {@link RandomCase#withExceptedMember}: the excepted operator is taken to be in order. */
  Verdict verdictWithExceptedMember() {
    Expr.Count count = (Expr.Count) world.rule().form().expr();
    int[] violated = IntStream.range(0, END).filter(t -> value(count, t) == YES).toArray();
    int inOrder = count.operator() == Comparison.Operator.AFTER ? NO : YES;
    boolean excepted =
        IntStream.of(violated)
            .allMatch(
                t ->
                    count(
                            count,
                            who ->
                                who.equals(RandomCase.OTHER)
                                        && state(who, "Degraded", t).reason().equals("A")
                                    ? inOrder
                                    : value(count.counted(), t, who))
                        == NO);
    return violated.length == 0 ? Verdict.PASS : excepted ? Verdict.EXCEPTED : Verdict.FAIL;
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

  private boolean isAnyKnown(Expr.Count count, int t) {
    int third = value(count.counted(), t, RandomCase.THIRD);
    return value(count.counted(), t, RandomCase.OWN) != MAYBE
        || value(count.counted(), t, RandomCase.OTHER) != MAYBE
        || (world.thirdsLabel() == null
            ? third == NO
            : world.thirdsLabel().equals(RandomCase.MEMBER) && third != MAYBE);
  }

  /** Tries every number that the count may be. */
  private int count(Expr.Count count, ToIntFunction<Subject> counts) {
    int third =
        world.thirdsLabel() == null
            ? MAYBE
            : world.thirdsLabel().equals(RandomCase.MEMBER) ? YES : NO;
    int[] values = {
      counts.applyAsInt(RandomCase.OWN),
      counts.applyAsInt(RandomCase.OTHER),
      Math.min(third, counts.applyAsInt(RandomCase.THIRD))
    };
    int[] answers =
        LongStream.rangeClosed(
                IntStream.of(values).filter(one -> one == YES).count(),
                IntStream.of(values).filter(one -> one >= MAYBE).count())
            .mapToInt(number -> compare(number, count.operator(), count.bound()))
            .distinct()
            .toArray();
    return answers.length == 1 ? answers[0] : MAYBE;
  }

  private static int compare(long left, Comparison.Operator operator, long right) {
    boolean holds =
        switch (operator.symbol()) {
          case "=" -> left == right;
          case "!=" -> left != right;
          case "<" -> left < right;
          case "<=" -> left <= right;
          case ">" -> left > right;
          default -> left >= right;
        };
    return holds ? YES : NO;
  }

  private State state(Subject subject, String signal, int t) {
    return t < 0 ? null : world.signals().get(RandomCase.key(subject, signal)).get(t);
  }

  private int value(Expr expr, int t) {
    return value(expr, t, RandomCase.OWN);
  }

  private int value(Expr expr, int t, Subject who) {
    if (expr instanceof Expr.Count count) {
      return IntStream.rangeClosed(0, t).anyMatch(s -> isAnyKnown(count, s))
          ? count(count, member -> value(count.counted(), t, member))
          : MAYBE;
    }
    if (expr instanceof Expr.Compare compare) {
      State left = state(who, "version", t);
      State right = state(RandomCase.OTHER, "version", t);
      boolean unordered = !compare.operator().equates() && Math.min(rank(left), rank(right)) < 0;
      return left == null || right == null || unordered
          ? MAYBE
          : compare(rank(left), compare.operator(), rank(right));
    }
    if (expr instanceof Expr.InWindow window) {
      return t >= 0 && (window.name().equals(Names.MONITORED) || world.upgrade().get(t)) ? YES : NO;
    }
    if (expr instanceof Expr.OfSignal test) {
      State state = state(test.subjectOr(who), test.signal(), t);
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
    IntStream parts = expr.children().stream().mapToInt(part -> value(part, t, who));
    return expr instanceof Expr.Not
        ? -parts.sum()
        : expr instanceof Expr.And ? parts.min().orElseThrow() : parts.max().orElseThrow();
  }
}
