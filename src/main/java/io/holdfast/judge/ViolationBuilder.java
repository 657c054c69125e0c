package io.holdfast.judge;

import io.holdfast.evidence.Observation.TestFailure;
import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Evaluator.SignalState;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.RawViolation;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Completes a raw violation with what reports show: its state, reason, source and coincidences. */
final class ViolationBuilder {
  private final CaseContext context;
  private @Nullable ResultTruths truths;

  ViolationBuilder(CaseContext context) {
    this.context = context;
  }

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
          true,
          null,
          List.of(),
          truths());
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
        new CoincidenceFinder(
            context.evaluator().context(), context.evaluator().history(), span, verb);
    boolean openEnd = !form.violationIsAbsence() && !hinted && isOpenAt(span.to());
    ViolationWords words = ViolationWords.of(context, raw);
    List<Coincidence> counted = List.copyOf(words.countedStates());
    FileLocation source =
        first == null
            ? null
            : first.tally() == null
                ? first.segment().source()
                : counted.stream().map(Coincidence::source).findFirst().orElse(null);
    List<Coincidence> coincidences =
        form.violationIsAbsence() || context.subject().isAll()
            ? counted
            : new LazyList<>(
                () -> Stream.concat(counted.stream(), finder.find(message).stream()).toList());
    Duration measured = words.measured();
    return new Violation(
        span,
        openStart,
        openEnd,
        words.what(openStart || openEnd),
        shown == null ? null : shown.state().reason(),
        message,
        Basis.of(raw.grade()),
        source,
        raw.warningReason() != null,
        note,
        coincidences,
        measured == null ? Loop.of(raw.episodes(), context) : null,
        raw.episodes(),
        reasons(raw),
        exceptions,
        context.ruleCase(),
        test != null,
        measured,
        words.countedSubjects(),
        truths());
  }

  private ResultTruths truths() {
    if (truths == null) {
      truths = ResultTruths.of(context);
    }
    return truths;
  }

  private static String note(RawViolation raw, ExceptionMatcher.Match match) {
    String note = raw.warningReason() == null ? match.note() : raw.warningReason();
    if (raw.reported() == null) {
      return note;
    }
    return "origin's report: its test '%s' failed, and the inputs lack the recording of that phase%s"
        .formatted(raw.reported().test(), note.isEmpty() ? "" : "; " + note);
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
