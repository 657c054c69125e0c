package io.holdfast.rules.forms;

import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Comparison;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.FormResult;
import io.holdfast.rules.RawViolation;
import io.holdfast.rules.ValueOrder;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * {@code transitions} with {@code order}: a version or a number moves only one way. Time in which
 * it is absent is passed over.
 */
public record Ordered(String signal, boolean increasing, ValueOrder order) implements Form {
  /** True wherever the signal is known. */
  @Override
  public Expr expr() {
    return new Expr.OfSignal(null, signal, Expr.Field.VALUE, Comparison.ANY_VALUE);
  }

  @Override
  public List<Expr> expressions() {
    return List.of(expr());
  }

  @Override
  public Span longestPossible(CaseContext context, Span episode) {
    return episode;
  }

  @Override
  public Expr violatedWhen() {
    return expr();
  }

  @Override
  public boolean violationIsEpisode() {
    return false;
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
    keys.put("transitions", "of " + signal + ": " + (increasing ? "increasing" : "decreasing"));
  }

  @Override
  public FormResult check(CaseContext context) {
    Signal history = context.evaluator().history().signal(signal);
    List<Segment> values =
        history.segments().stream().filter(one -> !one.is(Names.ABSENT)).toList();
    Truth known = history.known();
    List<RawViolation> violations = new ArrayList<>();
    List<RawViolation> ifInScope = new ArrayList<>();
    List<Span> undecided = new ArrayList<>();
    for (int i = 1; i < values.size(); i++) {
      Segment before = values.get(i - 1);
      Segment after = values.get(i);
      OptionalInt step = compare(after.value(), before.value());
      if (step.isPresent() && (increasing ? step.getAsInt() >= 0 : step.getAsInt() <= 0)) {
        continue;
      }
      // Two values are out of order even if the change between them was not recorded.
      long at = after.span().from();
      Span between = new Span(before.span().to(), at + 1);
      Span when = known.min(between) > 0 ? Span.tick(at) : between;
      Span held = Transitions.held(values, i);
      if (context.belongsToInstall(held) || context.scope().max(when) < Truth.POSSIBLE) {
        continue;
      }
      String what =
          "%s went %s from %s to %s"
              .formatted(signal, increasing ? "back" : "up", before.value(), after.value());
      RawViolation violation =
          new RawViolation(
              List.of(held),
              before.basis().weaker(after.basis()).grade(),
              what,
              null,
              null,
              new RawViolation.Overrun(held.length(), ""));
      if (step.isPresent() && appliesThroughout(context, when)) {
        violations.add(violation);
      } else {
        undecided.add(when);
        step.ifPresent(any -> ifInScope.add(violation));
      }
    }
    // After a time without a value, the value to compare with may be one that was not recorded.
    Truth unknown = known.not().and(context.horizon());
    long previousEnd = Ticks.BEGINNING;
    for (Segment value : values) {
      if (unknown.max(new Span(previousEnd, value.span().from())) >= Truth.POSSIBLE
          && context.scope().at(value.span().from()) >= Truth.POSSIBLE) {
        undecided.add(Span.tick(value.span().from()));
      }
      previousEnd = value.span().to();
    }
    // One value at one instant shows nothing of how it moved.
    if (history.segments().size() == 1
        && history.segments().get(0).span().length().isZero()
        && context.scope().max(history.segments().get(0).span()) >= Truth.POSSIBLE) {
      undecided.add(history.segments().get(0).span());
    }
    Truth open = Truth.during(undecided).or(Transitions.unseen(context, history));
    return new FormResult(violations, open, open, context.basisOfPass(context.truth()), ifInScope);
  }

  /**
   * A rule with no {@code while} applies between two snapshots too, though the horizon has only
   * their instants.
   */
  private static boolean appliesThroughout(CaseContext context, Span span) {
    boolean always = context.ruleCase().scope() == null && context.ruleCase().skipWhen() == null;
    return context.scope().min(span) >= Truth.SURE
        || (always
            && context.scope().at(span.from() - 1) >= Truth.SURE
            && context.scope().at(span.to() - 1) >= Truth.SURE);
  }

  private OptionalInt compare(String left, String right) {
    OptionalInt whole =
        left.equals(right)
            ? OptionalInt.of(0)
            : (order == ValueOrder.RELEASES ? ValueOrder.VERSIONS : order).compare(left, right);
    return whole.isPresent() || order != ValueOrder.RELEASES ? whole : order.compare(left, right);
  }
}
