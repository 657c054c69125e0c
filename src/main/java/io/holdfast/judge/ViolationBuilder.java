package io.holdfast.judge;

import io.holdfast.evidence.Observation.TestFailure;
import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Evaluator.SignalState;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.RawViolation;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Completes a raw violation with what reports show: its state, reason, source and coincidences. */
record ViolationBuilder(CaseContext context) {
  Violation build(RawViolation raw, ExceptionMatcher.Match match) {
    Span span = raw.span();
    TestFailure test = raw.reported();
    String note = note(raw, match);
    List<Exemption> exceptions = match.isCovered() ? match.exceptions() : List.of();
    if (test != null && raw.what() != null) {
      return new Violation(
          span,
          true,
          true,
          raw.what(),
          null,
          test.text(),
          Basis.OBSERVED,
          test.source(),
          false,
          note,
          List.of(),
          null,
          raw.episodes(),
          List.of(),
          exceptions,
          context.ruleCase(),
          true);
    }
    Form form = context.form();
    SignalState first = context.statesAt(span.from()).stream().findFirst().orElse(null);
    SignalState shown =
        states(raw.episodes().get(0))
            .filter(one -> one.state().reason() != null)
            .findFirst()
            .orElse(first);
    String message = shown == null ? null : shown.state().message();
    int before = context.truth().at(span.from() - 1);
    boolean hinted = raw.grade() == Truth.HINT;
    boolean openStart =
        form.violationIsEpisode() && before >= Truth.UNKNOWN && before != Truth.HINT;
    String verb = hinted ? "ended" : openStart ? "was first seen" : "began";
    CoincidenceFinder finder =
        new CoincidenceFinder(context.recording(), context.evaluator().history(), span, verb);
    return new Violation(
        span,
        openStart,
        !form.violationIsAbsence() && !hinted && isOpenAt(span.to()),
        what(raw),
        shown == null ? null : shown.state().reason(),
        message,
        Basis.of(raw.grade()),
        first == null ? null : first.segment().source(),
        raw.warningReason() != null,
        note,
        form.violationIsAbsence() ? List.of() : finder.find(message),
        Loop.of(raw.episodes(), context),
        raw.episodes(),
        reasons(raw),
        exceptions,
        context.ruleCase(),
        test != null);
  }

  private static String note(RawViolation raw, ExceptionMatcher.Match match) {
    String note = raw.warningReason() == null ? match.note() : raw.warningReason();
    if (raw.reported() == null) {
      return note;
    }
    return "origin's report: its test '%s' failed, and the inputs lack the recording of that phase%s"
        .formatted(raw.reported().test(), note.isEmpty() ? "" : "; " + note);
  }

  private String what(RawViolation raw) {
    String given = raw.what() != null ? raw.what() : context.ruleCase().violationText();
    if (given != null) {
      return given;
    }
    String state =
        context.evaluator().contributingStates(context.form().expr(), raw.span().from()).stream()
            .map(this::text)
            .distinct()
            .collect(Collectors.joining(" and "));
    return state.isEmpty() ? "violated" : context.form().describe(state, raw.episodes().size());
  }

  private String text(SignalState one) {
    String owner = one.subject().equals(context.subject()) ? "" : one.subject().name() + " ";
    return owner + one.signal() + "=" + one.state().value();
  }

  private List<String> reasons(RawViolation raw) {
    return raw.episodes().stream()
        .flatMap(this::states)
        .flatMap(one -> Stream.ofNullable(Expr.Field.REASON.of(one.state())))
        .distinct()
        .sorted()
        .toList();
  }

  private Stream<SignalState> states(Span episode) {
    return context.pieces(episode).stream()
        .flatMap(piece -> context.statesAt(piece.from()).stream());
  }

  private boolean isOpenAt(long end) {
    return Math.abs(context.truth().at(end)) < Truth.SURE || end >= context.recording().end();
  }
}
