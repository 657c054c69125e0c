package io.holdfast.rules.forms;

import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.FormResult;
import io.holdfast.rules.RawViolation;
import io.holdfast.rules.RuleText;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code eventually} with {@code within}: the expression is true at most that long after each start
 * of a clock.
 *
 * @param after starts a clock each time that it turns true in the scope; if null, each span of the
 *     scope does
 * @param holdsFor if present, the expression must also stay true for this long
 */
public record Deadline(
    Expr expr, @Nullable Expr after, Duration within, @Nullable Duration holdsFor) implements Form {
  @Override
  public List<Expr> expressions() {
    return after == null ? List.of(expr) : List.of(expr, after);
  }

  @Override
  public Span longestPossible(CaseContext context, Span episode) {
    return context.truth().at(episode.to()) == Truth.UNKNOWN
        ? context.extendedForward(episode, context.truth().not())
        : episode;
  }

  /** The expression may be missed long after the scope has ended. */
  @Override
  public Expr violatedWhen() {
    return after == null ? new Expr.And(List.of()) : after;
  }

  @Override
  public boolean violationIsEpisode() {
    return false;
  }

  @Override
  public boolean violationIsAbsence() {
    return true;
  }

  @Override
  public String describe(String state, int episodes) {
    return state;
  }

  @Override
  public void addKeys(Map<String, @Nullable Object> keys) {
    keys.put("after", after);
    keys.put("eventually", expr);
    keys.put("within", within);
    keys.put("holdsFor", holdsFor);
  }

  @Override
  public FormResult check(CaseContext context) {
    // Nothing is known after the recording's end, or after the subject was deleted.
    Truth recorded = Truth.during(context.recorded()).and(context.evaluator().history().exists());
    Truth truth =
        context
            .evaluator()
            .truth(expr)
            .combine(recorded, (grade, known) -> known > 0 ? grade : Truth.UNKNOWN);
    Truth surelyMet = met(truth, Truth.SURE);
    Truth possiblyMet = met(truth, Truth.POSSIBLE);
    Clocks clocks = Clocks.of(context, after);

    List<RawViolation> violations = new ArrayList<>();
    long reported = Ticks.BEGINNING;
    for (Clocks.Start start : clocks.sure()) {
      // Clocks that run out in the same episode are one violation.
      if (deadline(start.latest()) >= reported && possiblyMet.max(start.range()) < 0) {
        RawViolation violation = violation(truth, start);
        if (!context.belongsToInstall(violation.span())) {
          violations.add(violation);
          reported = violation.span().to();
        }
      }
    }

    Truth atRisk = clocks.possible().and(surelyMet.not());
    List<Span> running =
        atRisk.spans(Truth.SURE).stream()
            .filter(starts -> !context.belongsToInstall(starts))
            .map(
                starts ->
                    new Span(
                        Math.max(Ticks.BEGINNING, starts.from() - 1),
                        deadline(starts.to() - 1) + Ticks.of(hold()) + 1))
            .toList();
    Truth lacking = truth.uncertain().or(clocks.unsure());
    Truth undecided = Truth.during(running).and(lacking);
    return new FormResult(violations, undecided, undecided, context.basisOfPass(truth), List.of());
  }

  /** Whether the clock starts with a value of the very signal that must then change. */
  private boolean isOwnClock() {
    return after instanceof Expr.OfSignal start
        && expr instanceof Expr.OfSignal goal
        && Objects.equals(start.subject(), goal.subject())
        && start.signal().equals(goal.signal())
        && start.field() == goal.field();
  }

  private Duration hold() {
    return holdsFor == null ? Duration.ZERO : holdsFor;
  }

  /** The last tick that is in time for a clock. */
  private long deadline(long start) {
    return Ticks.lastOf(Ticks.instant(start).plus(within));
  }

  /** True at the ticks from which the deadline is met, by episodes of at least this grade. */
  private Truth met(Truth truth, int grade) {
    List<Span> starts = new ArrayList<>();
    for (Span episode : truth.spans(grade)) {
      long lastInTime =
          Math.min(episode.to() - 1, Ticks.lastOf(Ticks.instant(episode.to()).minus(hold())));
      if (lastInTime >= episode.from()) {
        Instant began = Ticks.instant(episode.from());
        // What follows every record of one millisecond belongs to the next.
        long first = Ticks.of(episode.from() > Ticks.lastOf(began) ? began.plusMillis(1) : began);
        starts.add(
            new Span(
                Math.max(Ticks.BEGINNING, Math.min(episode.from(), first - Ticks.of(within))),
                lastInTime + 1));
      }
    }
    return Truth.during(starts);
  }

  /**
   * Its episodes are those in which the expression is false, at the deadline or while it should
   * hold.
   */
  private RawViolation violation(Truth truth, Clocks.Start start) {
    long deadline = deadline(start.latest());
    Span clock = new Span(start.latest(), Ticks.FOREVER);
    Span atDeadline = around(truth, deadline, clock);
    boolean late = truth.at(deadline) <= -Truth.SURE;
    long holdEnd = (late ? deadline : atDeadline.from()) + Ticks.of(hold());
    List<Span> episodes = new ArrayList<>();
    for (long at = deadline;
        at <= holdEnd || episodes.isEmpty();
        at = around(truth, at, clock).to()) {
      if (truth.at(at) <= -Truth.SURE) {
        episodes.add(around(truth, at, clock));
      }
    }
    Span first = episodes.get(0);
    String words;
    String since =
        after == null
            ? " from the start of the scope"
            : isOwnClock() ? "" : " after " + RuleText.of(after);
    if (first.from() == start.latest() && !first.longerThan(within)) {
      words = "for all of the %s allowed%s".formatted(Bounds.text(within), since);
    } else if (first.from() == start.latest()) {
      words =
          "for %s%s%s%s"
              .formatted(
                  truth.at(first.to()) >= Truth.SURE ? "" : "at least ",
                  Bounds.text(first.length(), within),
                  since,
                  Bounds.over(within));
    } else {
      Span held = around(truth, first.from() - 1, clock);
      words =
          "after %s%s of %s, under the %s required%s"
              .formatted(
                  truth.min(held) >= Truth.SURE ? "only " : "at most ",
                  Bounds.text(held.length(), hold()),
                  RuleText.of(expr),
                  Bounds.text(hold()),
                  after == null ? "" : since);
    }
    // If a signal's own transition time was moved, it has been in that state for even longer.
    int started =
        start.grade() == Truth.HINT && isOwnClock() && first.from() == start.latest()
            ? Truth.SURE + 1
            : start.grade();
    int grade = Math.min(started == Truth.HINT ? Truth.SURE + 1 : started, -truth.max(first));
    return new RawViolation(
        episodes,
        grade,
        null,
        started == Truth.HINT ? RawViolation.HINTED : null,
        null,
        new RawViolation.Overrun(first.length(), words));
  }

  /** The span around a tick in which the expression is surely false throughout, or nowhere. */
  private static Span around(Truth truth, long tick, Span bounds) {
    boolean isFalse = truth.at(tick) <= -Truth.SURE;
    Span span = truth.stepAt(tick);
    while (span.from() > bounds.from() && (truth.at(span.from() - 1) <= -Truth.SURE) == isFalse) {
      span = span.hull(truth.stepAt(span.from() - 1));
    }
    while (span.to() < bounds.to() && (truth.at(span.to()) <= -Truth.SURE) == isFalse) {
      span = span.hull(truth.stepAt(span.to()));
    }
    return span.intersect(bounds);
  }
}
