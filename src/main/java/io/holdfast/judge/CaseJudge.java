package io.holdfast.judge;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.recording.OriginReports;
import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.FormResult;
import io.holdfast.rules.RawViolation;
import io.holdfast.rules.Rule;
import io.holdfast.rules.Severity;
import io.holdfast.rules.TotalForm;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives one case of a rule its verdict on one subject. */
record CaseJudge(
    Rule rule,
    CaseContext context,
    List<Exemption> exceptions,
    List<OriginReports.Failure> reported) {
  Result judge() {
    if (isSkipped()) {
      return result(Verdict.SKIPPED, null, "its skipWhen holds", List.of(), Uncertainty.NONE);
    }
    ExceptionMatcher matcher = new ExceptionMatcher(context, exceptions);
    if (context.form() instanceof TotalForm total) {
      return judgeTotal(total, matcher);
    }
    FormResult found = context.form().check(context);
    ViolationBuilder builder = new ViolationBuilder(context);
    List<Violation> violations = new ArrayList<>();
    List<String> undecided = new ArrayList<>();
    List<Violation> possible = new ArrayList<>();
    List<Exemption> mayApply = new ArrayList<>();
    for (RawViolation raw : new OriginViolations(context, reported).addTo(found.violations())) {
      ExceptionMatcher.Match match = matcher.match(raw);
      Violation violation = builder.build(raw, match);
      mayApply.addAll(match.isCovered() ? List.of() : match.exceptions());
      if (match.answer() != ExceptionMatcher.Answer.UNDECIDED) {
        violations.add(violation);
      } else if (match.note().isEmpty()) {
        undecided.add(whyUndecided(violation, raw, match.exceptions().get(0)));
      } else {
        undecided.add(
            "no full record of the phase, for which origin's JUnit stands in (needs"
                + " e2e-events_*.json)");
        possible.add(violation);
      }
    }
    for (RawViolation raw : found.violationsIfInScope()) {
      ExceptionMatcher.Match match = matcher.match(raw);
      mayApply.addAll(match.exceptions());
      if (!match.isCovered()
          && context.ruleCase().severity() == Severity.ERROR
          && violations.stream().noneMatch(known -> known.span().overlaps(raw.span()))) {
        possible.add(builder.build(raw, match));
      }
    }
    Uncertainty uncertainty = new Uncertainty(isPartlyUnseen(found), possible, mayApply);
    return decide(found, violations, undecided, uncertainty);
  }

  /** A total is excepted if it is over its bound only with the time that exceptions cover. */
  private Result judgeTotal(TotalForm form, ExceptionMatcher matcher) {
    ExceptedTime sure = matcher.exceptedTime(ExceptionMatcher.Leniency.NONE);
    ExceptedTime soFar = matcher.exceptedTime(ExceptionMatcher.Leniency.LENGTH);
    FormResult found = form.check(context, sure.truth());
    List<RawViolation> certain = form.check(context, soFar.truth()).violations();
    ViolationBuilder builder = new ViolationBuilder(context);
    List<Violation> violations = new ArrayList<>();
    List<String> undecided = new ArrayList<>();
    List<Exemption> mayApply = new ArrayList<>();
    for (RawViolation whole : form.check(context).violations()) {
      Span span = whole.span();
      Optional<RawViolation> open =
          certain.stream().filter(one -> one.span().overlaps(span)).findFirst();
      if (open.isPresent()) {
        String note =
            open.get().episodes().equals(whole.episodes())
                ? ""
                : "the time that exceptions cover is not counted";
        violations.add(
            builder.build(
                open.get(),
                new ExceptionMatcher.Match(ExceptionMatcher.Answer.OPEN, List.of(), note)));
        mayApply.addAll(soFar.usedIn(span));
      } else if (found.violations().stream().anyMatch(one -> one.span().overlaps(span))) {
        undecided.add(
            "no record of the full length of an episode, which an exception may cover (needs"
                + " e2e-events_*.json)");
        mayApply.addAll(soFar.usedIn(span));
      } else {
        violations.add(
            builder.build(
                whole,
                new ExceptionMatcher.Match(
                    ExceptionMatcher.Answer.COVERED, sure.usedIn(span), "")));
      }
    }
    for (RawViolation raw : new OriginViolations(context, reported).addTo(List.of())) {
      violations.add(builder.build(raw, matcher.match(raw)));
    }
    if (!violations.isEmpty() && found.undecided().max() > 0) {
      undecided.add(new MissingEvidence(context).describe(found.undecided()));
    }
    return decide(
        found, violations, undecided, new Uncertainty(isPartlyUnseen(found), List.of(), mayApply));
  }

  /** Whether skipWhen is surely true throughout the horizon. */
  private boolean isSkipped() {
    Expr skipWhen = context.ruleCase().skipWhen();
    if (skipWhen == null || context.horizon().max() < Truth.POSSIBLE) {
      return false;
    }
    Truth skipped = context.evaluator().truth(skipWhen).atLeast(Truth.SURE);
    return context.horizon().and(skipped.not()).max() < Truth.POSSIBLE;
  }

  /**
   * Time that a complete monitor run covers counts as seen, even if the rule needs more than it
   * records.
   */
  private boolean isPartlyUnseen(FormResult found) {
    Truth scope = context.scope();
    Truth unseen = scope.max() < Truth.HINT ? scope.uncertain() : found.unrecorded();
    if (context.subject().isMonitored()) {
      unseen = unseen.and(context.recording().watchedAllOperators().not());
    }
    return unseen.max() > 0 || scopeOutlastsWatch();
  }

  /** Without a later snapshot, a watch that died cannot be told from one that saw no change. */
  private boolean scopeOutlastsWatch() {
    if (!context.evaluator().history().details().containsKey(DetailKeys.MAY_BE_OLD)) {
      return false;
    }
    long last =
        context.recording().window(Names.MONITORED).parts().stream()
            .mapToLong(part -> part.span().to())
            .max()
            .orElse(Ticks.BEGINNING);
    return context.scope().max(new Span(last, context.recording().end())) >= Truth.POSSIBLE;
  }

  private Result decide(
      FormResult found, List<Violation> all, List<String> undecided, Uncertainty uncertainty) {
    List<Violation> open = all.stream().filter(violation -> !violation.isExcepted()).toList();
    List<Violation> certain = open.stream().filter(violation -> !violation.weak()).toList();
    if (!certain.isEmpty()) {
      Verdict verdict =
          context.ruleCase().severity() == Severity.ERROR ? Verdict.FAIL : Verdict.WARN;
      return result(verdict, strongest(certain), summary(certain), all, uncertainty);
    }
    if (!open.isEmpty()) {
      String detail = summary(open) + ": " + open.get(0).note();
      return result(Verdict.WARN, strongest(open), detail, all, uncertainty);
    }
    if (!undecided.isEmpty()) {
      return result(Verdict.UNKNOWN, null, undecided.get(0), all, uncertainty);
    }
    if (!all.isEmpty()) {
      return result(Verdict.EXCEPTED, strongest(all), summary(all), all, uncertainty);
    }
    int scope = context.scope().max();
    if (scope < Truth.POSSIBLE) {
      return result(Verdict.SKIPPED, null, "its scope is empty", all, Uncertainty.NONE);
    }
    if (found.undecided().max() > 0 || scope < Truth.HINT) {
      Truth when =
          scope < Truth.HINT
              ? found.undecided().or(context.scope().uncertain())
              : found.undecided();
      String detail = new MissingEvidence(context).describe(when);
      return result(Verdict.UNKNOWN, null, detail, all, uncertainty);
    }
    Uncertainty ofPass = new Uncertainty(scopeOutlastsWatch(), List.of(), List.of());
    return result(Verdict.PASS, found.passBasis(), "", all, ofPass);
  }

  private static String whyUndecided(Violation violation, RawViolation raw, Exemption exception) {
    String lost =
        raw.grade() == Truth.HINT ? "the reason and length of an earlier " : "the full length of ";
    String what =
        exception.measure() == null ? lost + violation.what() : "what the exception measures";
    return "no record of " + what + ", which an exception may cover (needs e2e-events_*.json)";
  }

  private static String summary(List<Violation> violations) {
    Violation first = violations.get(0);
    String prefix = first.openStart() || first.openEnd() ? " for at least " : " for ";
    String more = violations.size() > 1 ? ", and " + (violations.size() - 1) + " more" : "";
    return first.what()
        + first
            .length()
            .filter(l -> first.measured() == null)
            .map(l -> prefix + Durations.format(l))
            .orElse("")
        + more;
  }

  private static Basis strongest(List<Violation> violations) {
    return Collections.max(violations.stream().map(Violation::basis).toList());
  }

  private Result result(
      Verdict verdict,
      @Nullable Basis basis,
      String detail,
      List<Violation> all,
      Uncertainty open) {
    return new Result(
        rule, context.ruleCase(), context.subject(), null, verdict, basis, detail, all, open);
  }
}
