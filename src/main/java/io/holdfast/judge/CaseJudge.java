package io.holdfast.judge;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.TestFailure;
import io.holdfast.judge.Evaluator.SignalState;
import io.holdfast.recording.History;
import io.holdfast.recording.OriginReports;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.Rule;
import io.holdfast.rules.Severity;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives one case of a rule its verdict on one subject. */
record CaseJudge(
    Rule rule,
    CaseContext frame,
    List<Exemption> exceptions,
    List<OriginReports.Failure> reported) {
  Result judge() {
    Expr skipWhen = frame.ruleCase().skipWhen();
    if (skipWhen != null && isSurely(skipWhen)) {
      return result(Verdict.SKIPPED, null, "its skipWhen holds", List.of(), Uncertainty.NONE);
    }
    FormResult finding = FormResult.of(frame);
    ExceptionMatcher excuses = new ExceptionMatcher(frame, exceptions);
    List<Violation> violations = new ArrayList<>();
    List<String> undecided = new ArrayList<>();
    List<Violation> doubtful = new ArrayList<>();
    List<Exemption> mayApply = new ArrayList<>();
    for (RawViolation breach : new OriginViolations(frame, reported).addTo(finding.breaches())) {
      ExceptionMatcher.Cover cover = excuses.cover(breach);
      Violation violation = violation(breach, cover);
      mayApply.addAll(cover.answer() == ExceptionMatcher.Answer.COVERED ? List.of() : cover.by());
      if (cover.answer() != ExceptionMatcher.Answer.UNDECIDED) {
        violations.add(violation);
      } else if (cover.note().isEmpty()) {
        undecided.add(undecided(violation, breach, cover.by().get(0)));
      } else {
        undecided.add(
            "no full record of the phase, for which origin's JUnit stands in (needs"
                + " e2e-events_*.json)");
        doubtful.add(violation);
      }
    }
    for (RawViolation breach : finding.ifInScope()) {
      ExceptionMatcher.Cover cover = excuses.cover(breach);
      mayApply.addAll(cover.by());
      if (cover.answer() != ExceptionMatcher.Answer.COVERED
          && frame.ruleCase().severity() == Severity.ERROR
          && violations.stream().noneMatch(known -> known.span().overlaps(breach.span()))) {
        doubtful.add(violation(breach, cover));
      }
    }
    return decide(
        finding,
        violations,
        undecided,
        new Uncertainty(isPartlyUnseen(finding), doubtful, mayApply));
  }

  /** A complete watch covers its time, even if it does not show all that a rule asks. */
  private boolean isPartlyUnseen(FormResult finding) {
    if (endsAfterLastState()) {
      return true;
    }
    Truth doubt =
        frame.scope().max() < Truth.HINT
            ? frame.scope().uncertain()
            : frame.ruleCase().form() instanceof Form.Never
                ? finding.doubt().and(frame.truth().uncertain().or(frame.scope().uncertain()))
                : finding.doubt();
    return (frame.evaluator().history().subject().isMonitored()
                ? doubt.and(frame.recording().watchedAll().not())
                : doubt)
            .max()
        > 0;
  }

  /** A watch that has died looks like one with nothing to say, unless a later snapshot tells. */
  private boolean endsAfterLastState() {
    History history = frame.evaluator().history();
    if (!history.details().containsKey(DetailKeys.MAY_BE_OLD)) {
      return false;
    }
    long last =
        frame.recording().window(Names.MONITORED).parts().stream()
            .mapToLong(stretch -> stretch.span().to())
            .max()
            .orElse(Ticks.BEGINNING);
    return frame.scope().max(new Span(last, frame.recording().end())) >= Truth.POSSIBLE;
  }

  private Result decide(
      FormResult finding, List<Violation> violations, List<String> undecided, Uncertainty doubts) {
    List<Violation> open =
        violations.stream().filter(violation -> !violation.isExcepted()).toList();
    List<Violation> firm = open.stream().filter(violation -> !violation.weak()).toList();
    if (!firm.isEmpty()) {
      return result(
          frame.ruleCase().severity() == Severity.ERROR ? Verdict.FAIL : Verdict.WARN,
          strongest(firm),
          summary(firm),
          violations,
          doubts);
    }
    if (!open.isEmpty()) {
      return result(
          Verdict.WARN,
          strongest(open),
          summary(open) + ": " + open.get(0).note(),
          violations,
          doubts);
    }
    if (!undecided.isEmpty()) {
      return result(Verdict.UNKNOWN, null, undecided.get(0), violations, doubts);
    }
    if (!violations.isEmpty()) {
      return result(
          Verdict.EXCEPTED, strongest(violations), summary(violations), violations, doubts);
    }
    int scope = frame.scope().max();
    if (scope < Truth.POSSIBLE) {
      return result(Verdict.SKIPPED, null, "its scope is empty", List.of(), Uncertainty.NONE);
    }
    if (finding.doubt().max() > 0 || scope < Truth.HINT) {
      Truth doubt =
          scope < Truth.HINT ? finding.doubt().or(frame.scope().uncertain()) : finding.doubt();
      return result(
          Verdict.UNKNOWN, null, new MissingEvidence(frame).describe(doubt), List.of(), doubts);
    }
    return result(
        Verdict.PASS,
        finding.passBasis(),
        "",
        List.of(),
        new Uncertainty(endsAfterLastState(), List.of(), List.of()));
  }

  /** Whether an expression is surely true throughout the horizon. */
  private boolean isSurely(Expr expr) {
    Truth holds = frame.evaluator().truth(expr).atLeast(Truth.SURE);
    return frame.horizon().max() >= Truth.POSSIBLE
        && frame.horizon().and(holds.not()).max() < Truth.POSSIBLE;
  }

  private Violation violation(RawViolation breach, ExceptionMatcher.Cover cover) {
    Span span = breach.span();
    TestFailure test = breach.reported();
    String note =
        Stream.of(
                test == null
                    ? null
                    : "origin's report: its test '"
                        + test.test()
                        + "' failed, and the inputs lack the recording of that phase",
                breach.weakness(),
                breach.weakness() == null ? cover.note() : null)
            .filter(part -> part != null && !part.isEmpty())
            .collect(Collectors.joining("; "));
    List<Exemption> by = cover.answer() == ExceptionMatcher.Answer.COVERED ? cover.by() : List.of();
    if (test != null && breach.what() != null) {
      return new Violation(
          span,
          true,
          true,
          breach.what(),
          null,
          test.text(),
          Basis.OBSERVED,
          test.source(),
          false,
          note,
          List.of(),
          null,
          breach.episodes(),
          List.of(),
          by,
          frame.ruleCase().severity(),
          true);
    }
    Form form = frame.ruleCase().form();
    List<SignalState> causes = frame.evaluator().causes(frame.expr(), span.from());
    SignalState cause = explained(breach.episodes().get(0), causes);
    boolean measured = form instanceof Form.Never || form instanceof Form.NeverStarts;
    boolean openStart =
        measured
            && frame.truth().at(span.from() - 1) >= Truth.UNKNOWN
            && frame.truth().at(span.from() - 1) != Truth.HINT;
    String verb = breach.grade() == Truth.HINT ? "ended" : openStart ? "was first seen" : "began";
    List<Coincidence> context =
        form instanceof Form.Eventually
            ? List.of()
            : new CoincidenceFinder(frame.recording(), frame.evaluator().history())
                .of(span, verb, cause == null ? null : cause.state().message());
    return new Violation(
        span,
        openStart,
        !(form instanceof Form.Eventually) && breach.grade() != Truth.HINT && isOpenAt(span.to()),
        what(breach),
        cause == null ? null : cause.state().reason(),
        cause == null ? null : cause.state().message(),
        Basis.of(breach.grade()),
        causes.isEmpty() ? null : causes.get(0).segment().source(),
        breach.weakness() != null,
        note,
        context,
        Loop.of(breach.episodes(), frame),
        breach.episodes(),
        reasons(breach),
        by,
        frame.ruleCase().severity(),
        test != null);
  }

  private String what(RawViolation breach) {
    String named = breach.what() != null ? breach.what() : frame.ruleCase().finding();
    if (named != null) {
      return named;
    }
    String state =
        frame.evaluator().contributors(frame.expr(), breach.span().from()).stream()
            .map(this::words)
            .distinct()
            .collect(Collectors.joining(" and "));
    if (state.isEmpty()) {
      return "violated";
    }
    if (frame.ruleCase().form() instanceof Form.Eventually) {
      return "stayed " + state;
    }
    return breach.episodes().size() > 1 ? state + " " + breach.episodes().size() + " times" : state;
  }

  private List<String> reasons(RawViolation breach) {
    return breach.episodes().stream()
        .flatMap(
            episode -> Signal.pieces(episode, frame.evaluator().signals(frame.expr())).stream())
        .flatMap(piece -> frame.evaluator().causes(frame.expr(), piece.from()).stream())
        .flatMap(cause -> Stream.ofNullable(Expr.Field.REASON.of(cause.state())))
        .distinct()
        .sorted()
        .toList();
  }

  private boolean isOpenAt(long end) {
    return Math.abs(frame.truth().at(end)) < Truth.SURE || end >= frame.recording().end();
  }

  /** The first cause in an episode that has a reason; failing that, its first cause. */
  private @Nullable SignalState explained(Span episode, List<SignalState> first) {
    return Signal.pieces(episode, frame.evaluator().signals(frame.expr())).stream()
        .flatMap(piece -> frame.evaluator().causes(frame.expr(), piece.from()).stream())
        .filter(cause -> cause.state().reason() != null)
        .findFirst()
        .orElse(first.isEmpty() ? null : first.get(0));
  }

  private String words(SignalState cause) {
    boolean own = cause.subject().equals(frame.evaluator().history().subject());
    return (own ? "" : cause.subject().name() + " ") + cause.signal() + "=" + cause.state().value();
  }

  private static String undecided(Violation violation, RawViolation breach, Exemption exception) {
    String lost =
        breach.grade() == Truth.HINT
            ? "the reason and length of an earlier "
            : "the full length of ";
    String what =
        exception.measure() == null ? lost + violation.what() : "what the exception measures";
    return "no record of " + what + ", which an exception may cover (needs e2e-events_*.json)";
  }

  private static String summary(List<Violation> violations) {
    Violation first = violations.get(0);
    String length =
        first
            .length()
            .map(
                l ->
                    " for "
                        + (first.openStart() || first.openEnd() ? "at least " : "")
                        + Durations.format(l))
            .orElse("");
    return first.what()
        + length
        + (violations.size() > 1 ? ", and " + (violations.size() - 1) + " more" : "");
  }

  private static Basis strongest(List<Violation> violations) {
    return violations.stream().map(Violation::basis).max(Comparator.naturalOrder()).orElseThrow();
  }

  private Result result(
      Verdict verdict,
      @Nullable Basis basis,
      String detail,
      List<Violation> violations,
      Uncertainty doubts) {
    return new Result(
        rule,
        frame.ruleCase(),
        frame.evaluator().history().subject(),
        null,
        verdict,
        basis,
        detail,
        violations,
        doubts);
  }
}
