package io.holdfast.rules.forms;

import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Evaluator;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.FormResult;
import io.holdfast.rules.RawViolation;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * {@code never}: no episode of the expression overlaps the scope. {@code always} negates the
 * expression.
 *
 * @param longerThan if present, only longer episodes count
 * @param sameReason whether a new reason starts a new episode
 */
public record Never(Expr expr, @Nullable Duration longerThan, boolean sameReason) implements Form {
  static final FormSyntax NEVER = syntax("never", expr -> expr);
  static final FormSyntax ALWAYS = syntax("always", Expr.Not::new);

  private static FormSyntax syntax(String key, UnaryOperator<Expr> forbidden) {
    return new FormSyntax(
        key,
        List.of("longerThan", "sameReason", "totalLongerThan"),
        (fields, vocabulary) -> {
          Duration longerThan = fields.duration("longerThan");
          boolean sameReason = fields.flag("sameReason");
          if (sameReason) {
            fields.needs("sameReason", "longerThan");
          }
          Optional<Expr> expr = fields.get(key).flatMap(vocabulary::expression);
          Duration total = fields.duration("totalLongerThan");
          if (total != null) {
            fields
                .get("longerThan")
                .ifPresent(
                    value ->
                        value.error(
                            "'longerThan' and 'totalLongerThan' need a case each, under 'cases'"));
          }
          return expr.map(forbidden)
              .map(
                  given ->
                      total == null
                          ? new Never(given, longerThan, sameReason)
                          : new Total(given, total));
        });
  }

  @Override
  public List<Expr> expressions() {
    return List.of(expr());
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
    if (expr instanceof Expr.Not not) {
      keys.put("always", not.inner());
    } else {
      keys.put("never", expr);
    }
    keys.put("longerThan", longerThan);
    keys.put("sameReason", sameReason ? "true" : null);
  }

  @Override
  public FormResult check(CaseContext context) {
    Truth truth = context.truthWithoutInstall();
    Truth scope = context.scope();
    List<RawViolation> violations = new ArrayList<>();
    List<RawViolation> ifInScope = new ArrayList<>();
    for (Span episode : countedParts(context, context.episodes(truth), true)) {
      int inScope = scope.max(episode);
      if (inScope >= Truth.HINT) {
        String warningReason =
            inScope == Truth.HINT
                ? RawViolation.HINTED
                : new ClockSkewCheck(context).warningReason(episode);
        int grade = Math.max(Truth.SURE, Math.min(inScope, truth.max(episode)));
        violations.add(RawViolation.of(episode, grade, warningReason));
      } else if (inScope >= Truth.UNKNOWN) {
        ifInScope.add(RawViolation.of(episode, truth.max(episode), null));
      }
    }
    List<Span> possible =
        countedParts(context, truth.spans(Truth.POSSIBLE, context.recorded()), false);
    possible.removeIf(episode -> scope.max(episode) < Truth.POSSIBLE);
    Truth undecided = Truth.during(possible);
    Truth violated = truth.and(scope);
    if (longerThan == null) {
      undecided = undecided.and(violated.atLeast(Truth.POSSIBLE));
      for (Span hinted : truth.spans(Truth.HINT, context.recorded())) {
        if (truth.max(hinted) == Truth.HINT && scope.max(hinted) >= Truth.SURE) {
          violations.add(RawViolation.of(hinted, Truth.HINT, RawViolation.HINTED));
        }
      }
    }
    Truth unrecorded = undecided.and(context.truth().uncertain().or(scope.uncertain()));
    int weakestFalse = violated.map(grade -> grade <= -Truth.SURE ? grade : Truth.FALSE).max();
    Basis basis = context.basisOfPass(truth).weaker(Basis.of(weakestFalse));
    return new FormResult(violations, undecided, unrecorded, basis, ifInScope);
  }

  /** Applies {@code sameReason} and {@code longerThan} to episodes. */
  private List<Span> countedParts(CaseContext context, List<Span> episodes, boolean surely) {
    List<Span> parts = new ArrayList<>();
    for (Span episode : episodes) {
      parts.addAll(sameReason ? splitByReason(context, episode, surely) : List.of(episode));
    }
    parts.removeIf(part -> longerThan != null && !part.longerThan(longerThan));
    return parts;
  }

  /**
   * The parts of an episode in which the reason surely, or else possibly, stays the same. In the
   * second case, time with no known reason belongs to the parts on both sides of it.
   */
  private static List<Span> splitByReason(CaseContext context, Span episode, boolean surely) {
    List<Span> parts = new ArrayList<>();
    long start = episode.from();
    long knownUntil = episode.from();
    String current = null;
    for (Span piece : context.pieces(episode)) {
      String reason = reasonAt(context, piece.from());
      if (reason == null ? surely : current != null && !current.equals(reason)) {
        parts.add(new Span(start, piece.from()));
        start = reason == null ? piece.to() : surely ? piece.from() : knownUntil;
      }
      if (reason != null || surely) {
        current = reason;
        knownUntil = piece.to();
      }
    }
    parts.add(new Span(start, episode.to()));
    return parts.stream().filter(part -> !part.isEmpty()).toList();
  }

  private static @Nullable String reasonAt(CaseContext context, long tick) {
    if (context.truth().at(tick) < Truth.SURE) {
      return null;
    }
    List<Evaluator.SignalState> states = context.statesAt(tick);
    return states.isEmpty() ? "" : Expr.Field.REASON.of(states.get(0).state());
  }
}
