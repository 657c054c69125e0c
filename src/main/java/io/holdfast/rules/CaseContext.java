package io.holdfast.rules;

import io.holdfast.recording.Recording;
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
 * @param horizon the time about which the recording has evidence
 * @param fullScope the scope before it is cut to the recording's end and to the selected time
 */
public record CaseContext(
    Evaluator evaluator,
    Rule.Case ruleCase,
    Truth truth,
    Truth horizon,
    Truth fullScope,
    Truth scope) {
  public static CaseContext of(Evaluator evaluator, Rule.Case ruleCase, Span time) {
    Truth horizon = horizon(evaluator, ruleCase);
    Truth scope =
        ruleCase.scope() == null ? horizon : horizon.and(evaluator.truth(ruleCase.scope()));
    if (ruleCase.skipWhen() != null) {
      scope = scope.and(evaluator.truth(ruleCase.skipWhen()).atLeast(Truth.SURE).not());
    }
    // A rule may or may not apply to a subject whose labels are not known.
    if (!evaluator.history().subject().isAll()) {
      scope = scope.atMost(ruleCase.selector().labels().grade(evaluator.history()));
    }
    Truth selected =
        Truth.during(time.intersect(new Span(Ticks.BEGINNING, evaluator.recording().end())));
    Truth truth = evaluator.truth(ruleCase.form().expr()).and(evaluator.history().exists());
    return new CaseContext(
        evaluator, ruleCase, truth, horizon.and(selected), scope, scope.and(selected));
  }

  private static Truth horizon(Evaluator evaluator, Rule.Case ruleCase) {
    Expr scope = ruleCase.scope();
    Expr both =
        new Expr.And(
            Stream.concat(ruleCase.form().expressions().stream(), Stream.ofNullable(scope))
                .toList());
    Truth upgrade = evaluator.window(Names.UPGRADE);
    // That an upgrade of the cluster cannot be ruled out says nothing about an object of another
    // kind.
    boolean otherKind =
        !evaluator.recording().openShift()
            || !evaluator.history().subject().kind().info().ownReader();
    if (otherKind && both.all().noneMatch(new Expr.InWindow(Names.UPGRADE)::equals)) {
      upgrade = upgrade.map(grade -> grade >= Truth.SURE ? grade : Truth.FALSE);
    }
    Truth horizon = upgrade.or(evaluator.window(Names.MONITORED));
    horizon = horizon.or(evaluator.window(Names.CAPTURE));
    if (both.all().noneMatch(part -> isExternal(part, evaluator.history().subject()))) {
      Stream<Truth> known = evaluator.signals(both).stream().map(Signal::known);
      horizon = horizon.or(known.reduce(Truth::and).orElse(horizon));
    }
    // Nodes also drain outside upgrades. A scope that names such times extends the horizon to them.
    for (String window : List.of(Names.NODE_UPDATE, Names.POD_DISRUPTION)) {
      if (scope != null
          && scope
              .all()
              .anyMatch(part -> part instanceof Expr.InWindow in && in.name().equals(window))) {
        horizon = horizon.or(evaluator.window(window).atLeast(Truth.SURE));
      }
    }
    return horizon.and(evaluator.history().exists());
  }

  /** Whether a part names a built-in window or another subject. */
  private static boolean isExternal(Expr part, Subject own) {
    return part instanceof Expr.InWindow
        || (part instanceof Expr.OfSignal test && !test.subjectOr(own).equals(own));
  }

  public Form form() {
    return ruleCase.form();
  }

  public Recording recording() {
    return evaluator.recording();
  }

  public Subject subject() {
    return evaluator.history().subject();
  }

  /** The states that give the form's expression its value at a tick. */
  public List<Evaluator.SignalState> statesAt(long tick) {
    return evaluator.decidingStates(form().expr(), tick);
  }

  /** Cuts a span wherever a signal in the form's expression changes. */
  public List<Span> pieces(Span span) {
    return Signal.split(span, evaluator.signals(form().expr()));
  }

  /** All time up to the end of the evidence. An open episode is measured up to there. */
  public Span recorded() {
    return new Span(Ticks.BEGINNING, recording().end());
  }

  /** Extends a span to later ticks for as long as a statement may be true in the horizon. */
  public Span extendedForward(Span span, Truth statement) {
    long to = span.to();
    while (mayContinue(statement, to)) {
      to = Math.min(statement.stepAt(to).to(), horizon.stepAt(to).to());
    }
    return new Span(span.from(), to);
  }

  /** How far an episode of the expression may reach through unknown time inside the horizon. */
  public Span longestPossible(Span episode) {
    long from = episode.from();
    while (from > Ticks.BEGINNING && mayContinue(truth, from - 1)) {
      from = Math.max(truth.stepAt(from - 1).from(), horizon.stepAt(from - 1).from());
    }
    return extendedForward(new Span(from, episode.to()), truth);
  }

  /** A snapshot's transition time is trusted here, because it is the age that users see. */
  private boolean mayContinue(Truth statement, long tick) {
    return statement.at(tick) >= Truth.UNKNOWN && horizon.at(tick) >= Truth.SURE;
  }

  /** The sure episodes. One that has no start, such as a fact's, starts with the horizon. */
  public List<Span> episodes(Truth of) {
    long start =
        horizon.spans(Truth.SURE).stream().findFirst().map(Span::from).orElse(Ticks.BEGINNING);
    return of.spans(Truth.SURE, recorded()).stream()
        .map(episode -> episode.from() == Ticks.BEGINNING ? new Span(start, episode.to()) : episode)
        .filter(episode -> !episode.isEmpty())
        .toList();
  }

  /**
   * Whether an episode began during the install and ended before any upgrade and the capture. It is
   * then ignored.
   */
  public boolean belongsToInstall(Span episode) {
    return recording().install().contains(episode.from())
        && !recording().upgradesIn(episode)
        && evaluator.window(Names.CAPTURE).max(episode) < Truth.SURE;
  }

  /** The expression's truth, but false in the episodes that belong to the install. */
  public Truth truthWithoutInstall() {
    List<Span> ignored =
        truth.spans(Truth.HINT, recorded()).stream().filter(this::belongsToInstall).toList();
    return ignored.isEmpty() ? truth : truth.and(Truth.during(ignored).not());
  }

  /** The weaker of the best evidence for the scope, and the weakest sure evidence inside it. */
  public Basis basisOfPass(Truth evidence) {
    Truth strength =
        evidence.combine(
            scope,
            (e, s) -> s >= Truth.HINT && Math.abs(e) >= Truth.SURE ? Math.abs(e) : Truth.TRUE);
    return Basis.of(Math.min(strength.min(Span.ALWAYS), scope.max()));
  }

  /** How far two files' clocks may disagree. */
  public Duration clockSkew() {
    return recording().knowledge().sameChangeWithin();
  }
}
