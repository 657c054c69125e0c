package io.holdfast.rules.forms;

import io.holdfast.recording.Recording;
import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Expr;
import io.holdfast.rules.FormResult;
import io.holdfast.rules.RawViolation;
import io.holdfast.rules.TotalForm;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code never} with {@code totalLongerThan}: in each upgrade, the expression is true in the scope
 * for at most {@code limit} in all.
 */
public record Total(Expr expr, Duration limit) implements TotalForm {
  @Override
  public List<Expr> expressions() {
    return List.of(expr);
  }

  @Override
  public Span longestPossible(CaseContext context, Span episode) {
    return context.longestPossible(episode);
  }

  @Override
  public Expr violatedWhen() {
    return expr;
  }

  @Override
  public boolean violationIsEpisode() {
    return true;
  }

  @Override
  public boolean violationIsAbsence() {
    return false;
  }

  @Override
  public String describe(String state, int episodes) {
    return state;
  }

  @Override
  public void addKeys(Map<String, @Nullable Object> keys) {
    new Never(expr, null, false).addKeys(keys);
    keys.put("totalLongerThan", limit);
  }

  @Override
  public FormResult check(CaseContext context) {
    return check(context, Truth.constant(Truth.FALSE));
  }

  @Override
  public FormResult check(CaseContext context, Truth excepted) {
    Truth truth = context.truthWithoutInstall().and(excepted.not());
    Truth counted = truth.and(context.scope().or(beforeHorizon(context)));
    List<RawViolation> violations = new ArrayList<>();
    List<Span> undecided = new ArrayList<>();
    for (Span period : periods(context.recording())) {
      List<Span> sure = counted.spans(Truth.SURE, period);
      List<Span> unsure = counted.uncertain().spans(Truth.SURE, period);
      if (sum(sure).compareTo(limit) > 0) {
        String words =
            "for %s%s in %d %s%s%s"
                .formatted(
                    sum(unsure).isZero()
                            && sure.get(sure.size() - 1).to() < context.recording().end()
                        ? ""
                        : "at least ",
                    Bounds.text(sum(sure), limit),
                    sure.size(),
                    noun(context, sure.get(0)),
                    sure.size() == 1 ? "" : "s",
                    Bounds.over(limit));
        int grade = sure.stream().mapToInt(counted::max).min().orElseThrow();
        violations.add(
            new RawViolation(
                sure, grade, null, null, null, new RawViolation.Overrun(sum(sure), words)));
      } else if (sum(sure).plus(sum(unsure)).compareTo(limit) > 0) {
        undecided.addAll(unsure);
      }
    }
    Truth open = Truth.during(undecided);
    return new FormResult(violations, open, open, context.basisOfPass(context.truth()), List.of());
  }

  /**
   * Unknown before an episode that was going on when the horizon began, unless {@code while} rules
   * that time out.
   */
  private static Truth beforeHorizon(CaseContext context) {
    Truth truth = context.truth();
    List<Span> before =
        context.truthWithoutInstall().and(context.scope()).spans(Truth.SURE).stream()
            .map(part -> part.from() - 1)
            .filter(
                tick ->
                    tick > Ticks.BEGINNING
                        && truth.at(tick) == Truth.UNKNOWN
                        && context.horizon().at(tick) < Truth.POSSIBLE)
            .map(truth::stepAt)
            .toList();
    Expr scope = context.ruleCase().scope();
    Truth unknown = Truth.during(before).atMost(Truth.UNKNOWN);
    return scope == null ? unknown : unknown.and(context.evaluator().truth(scope));
  }

  /** The recording, cut where each upgrade but the first begins. */
  private static List<Span> periods(Recording recording) {
    List<Span> periods = new ArrayList<>();
    long from = Ticks.BEGINNING;
    for (long start :
        recording.upgrades().stream()
            .map(upgrade -> upgrade.span().from())
            .sorted()
            .skip(1)
            .toList()) {
      periods.add(new Span(from, start));
      from = start;
    }
    periods.add(new Span(from, recording.end()));
    return periods;
  }

  private static Duration sum(List<Span> spans) {
    return spans.stream().map(Span::length).reduce(Duration.ZERO, Duration::plus);
  }

  private static String noun(CaseContext context, Span first) {
    return context.statesAt(first.from()).stream()
            .anyMatch(one -> one.tally() == null && one.segment().is(Names.FALSE))
        ? "outage"
        : "episode";
  }
}
