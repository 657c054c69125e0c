package io.holdfast.judge;

import io.holdfast.recording.Recording;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Rule;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * One case of a rule, set up for one subject.
 *
 * @param truth the truth of the form's expression, which is false outside the subject's lifetime
 * @param horizon the time that the recording can speak for
 * @param whole the scope before it is cut to the recording's end and to the time asked about
 */
record CaseContext(
    Evaluator evaluator, Rule.Case ruleCase, Truth truth, Truth horizon, Truth whole, Truth scope) {
  static CaseContext of(Evaluator evaluator, Rule.Case ruleCase, Span time) {
    Recording recording = evaluator.recording();
    List<Expr> said =
        Stream.concat(Stream.of(ruleCase.form().expr()), Stream.ofNullable(ruleCase.scope()))
            .toList();
    Truth horizon =
        evaluator
            .window(Names.UPGRADE)
            .or(evaluator.window(Names.MONITORED))
            .or(evaluator.window(Names.CAPTURE));
    if (said.stream()
        .flatMap(Expr::all)
        .noneMatch(part -> isOutward(part, evaluator.history().subject()))) {
      horizon =
          horizon.or(
              said.stream()
                  .flatMap(e -> evaluator.signals(e).stream())
                  .map(Signal::known)
                  .reduce(Truth::and)
                  .orElse(horizon));
    }
    // Nodes also drain outside upgrades, and a rule that asks for those times has them on record.
    for (String window : List.of(Names.NODE_UPDATE, Names.POD_DISRUPTION)) {
      if (ruleCase.scope() != null
          && ruleCase
              .scope()
              .all()
              .anyMatch(part -> part instanceof Expr.InWindow in && in.name().equals(window))) {
        horizon = horizon.or(evaluator.window(window).atLeast(Truth.SURE));
      }
    }
    horizon = horizon.and(evaluator.history().alive());
    Truth whole =
        ruleCase.scope() == null ? horizon : horizon.and(evaluator.truth(ruleCase.scope()));
    if (ruleCase.skipWhen() != null) {
      whole = whole.and(evaluator.truth(ruleCase.skipWhen()).atLeast(Truth.SURE).not());
    }
    Truth asked = Truth.during(time.intersect(new Span(Ticks.BEGINNING, recording.end())));
    return new CaseContext(
        evaluator,
        ruleCase,
        evaluator.truth(ruleCase.form().expr()).and(evaluator.history().alive()),
        horizon.and(asked),
        whole,
        whole.and(asked));
  }

  /** Whether a part names a built-in window or another subject. */
  private static boolean isOutward(Expr part, Subject own) {
    return part instanceof Expr.InWindow
        || (part instanceof Expr.OfSignal test
            && test.subject() != null
            && !test.subject().equals(own));
  }

  Expr expr() {
    return ruleCase.form().expr();
  }

  Recording recording() {
    return evaluator.recording();
  }

  /** All time up to the end of the evidence. An open episode is measured up to there. */
  Span recorded() {
    return new Span(Ticks.BEGINNING, recording().end());
  }

  /** The sure episodes. One that was always so, as a fact is, is taken from the horizon's start. */
  List<Span> episodes(Truth of) {
    long start =
        horizon.spans(Truth.SURE).stream().findFirst().map(Span::from).orElse(Ticks.BEGINNING);
    return of.spans(Truth.SURE, recorded()).stream()
        .map(episode -> episode.from() == Ticks.BEGINNING ? new Span(start, episode.to()) : episode)
        .filter(episode -> !episode.isEmpty())
        .toList();
  }

  /** An episode that began during the install counts only if it is still open at the capture. */
  boolean isOfInstall(Span episode) {
    return recording().install().contains(episode.from())
        && evaluator.window(Names.CAPTURE).max(episode) < Truth.SURE;
  }

  /** The expression's truth, but false in the episodes that belong to the install. */
  Truth counted() {
    List<Span> ignored =
        truth.spans(Truth.HINT, recorded()).stream().filter(this::isOfInstall).toList();
    return ignored.isEmpty() ? truth : truth.and(Truth.during(ignored).not());
  }

  /** The scope's weakest evidence that it exists, together with the weakest in the truth given. */
  Basis basisOfPass(Truth evidence) {
    Truth strength =
        evidence.combine(
            scope,
            (e, s) -> s >= Truth.HINT && Math.abs(e) >= Truth.SURE ? Math.abs(e) : Truth.TRUE);
    return Basis.of(Math.min(strength.min(Span.ALWAYS), scope.max()));
  }

  /** How far two files' clocks may disagree. */
  Duration slack() {
    return recording().knowledge().sameChangeWithin();
  }
}
