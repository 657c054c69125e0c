package io.holdfast.rules;

import io.holdfast.recording.ContextIndex;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes the evaluators for one recording and one selected time. They share each count, so that it
 * is computed once.
 */
public final class Evaluation {
  private final Recording recording;
  private final Span time;
  private final ContextIndex context;
  private final IdentityHashMap<Expr.Count, IdentityHashMap<Selector, Tally>> tallies =
      new IdentityHashMap<>();

  public Evaluation(Recording recording, Span time) {
    this.recording = recording;
    this.time = time;
    this.context = new ContextIndex(recording);
  }

  public Recording recording() {
    return recording;
  }

  public ContextIndex context() {
    return context;
  }

  Span time() {
    return time;
  }

  /** {@code selector} gives the subjects of a count that names no group. */
  public Evaluator of(History history, Selector selector) {
    return new Evaluator(this, history, selector);
  }

  /** For a subject of a case, or for all its subjects together. */
  public Evaluator of(Subject subject, Rule.Case ruleCase) {
    return of(
        subject.isAll() ? together(subject, ruleCase) : recording.history(subject),
        ruleCase.selector());
  }

  /** For expressions that are about no subject, such as tests of facts. */
  public Evaluator withoutSubject(Selector selector) {
    return of(History.unknown(Subject.operator(""), false), selector);
  }

  public Tally tally(Expr.Count count, Selector ofRule) {
    Selector selector = count.selectorOr(ofRule);
    return tallies
        .computeIfAbsent(count, same -> new IdentityHashMap<>())
        .computeIfAbsent(selector, same -> new Tally(count, selector, this));
  }

  /** Subjects together have no signals. Their capture is that of any of them. */
  private History together(Subject all, Rule.Case ruleCase) {
    List<Truth> captures =
        ruleCase
            .expressions()
            .flatMap(Expr::counts)
            .flatMap(count -> tally(count, ruleCase.selector()).members().stream())
            .flatMap(
                member ->
                    Stream.ofNullable(member.evaluator().history().windows().get(Names.CAPTURE)))
            .toList();
    return History.unknown(all, true)
        .withWindow(Names.CAPTURE, new RunningCount(captures).atLeast(1));
  }
}
