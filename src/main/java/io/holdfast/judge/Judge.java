package io.holdfast.judge;

import io.holdfast.evidence.Warning;
import io.holdfast.recording.History;
import io.holdfast.recording.OriginReports;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Window;
import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Evaluator;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.Selector;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Judges every subject of a recording by every rule. */
public final class Judge {
  private static final Comparator<Violation> REPORT_ORDER =
      Comparator.comparing(Violation::isExcepted)
          .thenComparing(Violation::weak)
          .thenComparing(Violation::severity)
          .thenComparingLong(v -> v.span().from());
  private static final Comparator<Result> WORST_FIRST =
      Comparator.comparing(Result::verdict)
          .thenComparing(Result::basis, Comparator.nullsLast(Comparator.naturalOrder()));

  private final Recording recording;
  private final RuleSet rules;
  private final Selection selection;
  private final Span time;
  private final @Nullable Integer monitorRun;
  private final Map<Subject, Evaluator> evaluators = new HashMap<>();

  private Judge(
      Recording recording,
      RuleSet rules,
      Selection selection,
      Span time,
      @Nullable Integer monitorRun) {
    this.recording = recording;
    this.rules = rules;
    this.selection = selection;
    this.time = time;
    this.monitorRun = monitorRun;
  }

  /** The results, in the order of the rules, then of the monitor runs, then of the subjects. */
  public static List<Result> judge(Recording recording, RuleSet rules, Selection selection) {
    Span time = selection.time(recording);
    List<Judge> whole = List.of(new Judge(recording, rules, selection, time, null));
    List<Judge> byMonitorRun = new ArrayList<>();
    List<Window.Part> monitored = recording.window(Names.MONITORED).parts();
    for (int i = 0; i < monitored.size(); i++) {
      Span span = monitored.get(i).span();
      if (span.overlaps(time)) {
        byMonitorRun.add(new Judge(recording, rules, selection, span.intersect(time), i + 1));
      }
    }
    List<Result> results = new ArrayList<>();
    for (Rule rule : rules.rules().stream().filter(selection::keeps).toList()) {
      List<Judge> judges = rule.suite() == null || byMonitorRun.isEmpty() ? whole : byMonitorRun;
      judges.forEach(judge -> results.addAll(judge.byRule(rule)));
    }
    return List.copyOf(results);
  }

  /** The remarks that apply to this recording, and a warning for each expired exception. */
  public static List<Warning> warnings(Recording recording, RuleSet rules) {
    Evaluator evaluator = Evaluator.withoutSubject(recording, Span.ALWAYS);
    List<Warning> warnings = new ArrayList<>();
    for (RuleSet.Remark remark : rules.remarks()) {
      int least = remark.surely() ? Truth.SURE : Truth.UNKNOWN;
      if (!recording.subjects().isEmpty() && evaluator.truth(remark.when()).max() >= least) {
        warnings.add(new Warning(Warning.Code.REMARK, remark.text(), null));
      }
    }
    for (Exemption exception : rules.exceptions()) {
      if (ExceptionMatcher.hasExpired(exception, recording)) {
        String message = ExceptionMatcher.expiry(exception) + ", and no longer applies";
        warnings.add(new Warning(Warning.Code.EXPIRED_EXCEPTION, message, exception.source()));
      }
    }
    return warnings;
  }

  private List<Result> byRule(Rule rule) {
    Evaluator general = Evaluator.withoutSubject(recording, time);
    List<Rule.Case> cases =
        rule.cases().stream()
            .filter(
                one ->
                    one.onlyWhen() == null
                        || general.truth(one.onlyWhen()).max(time) >= Truth.POSSIBLE)
            .toList();
    Set<Subject> subjects = new TreeSet<>(recording.subjects().keySet());
    if (!subjects.isEmpty()) {
      cases.stream()
          .map(Rule.Case::selector)
          .filter(Selector::roster)
          .flatMap(Selector::named)
          .forEach(subjects::add);
    }
    List<Result> results =
        subjects.stream()
            .filter(selection::keeps)
            .flatMap(subject -> bySubject(rule, cases, subject).stream())
            .toList();
    boolean needsSubject =
        cases.stream()
            .map(Rule.Case::selector)
            .anyMatch(selector -> !selector.ifPresent() && !selector.isForOtherKinds());
    return results.isEmpty() && needsSubject && selection.subjects().isEmpty()
        ? List.of(withoutSubject(rule, cases, general))
        : results;
  }

  private Optional<Result> bySubject(Rule rule, List<Rule.Case> all, Subject subject) {
    List<Rule.Case> cases =
        all.stream()
            .filter(one -> one.selector().matches(subject) && isJudged(subject, one))
            .toList();
    if (cases.isEmpty()) {
      return Optional.empty();
    }
    List<Exemption> exceptions =
        rules.exceptions().stream()
            .filter(exception -> exception.appliesTo(rule, subject))
            .toList();
    Evaluator evaluator =
        evaluators.computeIfAbsent(
            subject, s -> new Evaluator(recording, recording.history(s), time));
    List<OriginReports.Failure> reported =
        recording.origin().failures().stream()
            .filter(
                failure ->
                    failure.test().subject().equals(subject)
                        && failure.rules().contains(rule.id())
                        && failure.monitorRun().overlaps(time))
            .toList();
    List<Result> results = new ArrayList<>();
    for (Rule.Case one : cases) {
      // Only the first case gets origin's failures, so that each is reported once.
      List<OriginReports.Failure> failures = results.isEmpty() ? reported : List.of();
      results.add(
          new CaseJudge(rule, CaseContext.of(evaluator, one, time), exceptions, failures).judge());
    }
    return Optional.of(merge(results));
  }

  private boolean isJudged(Subject subject, Rule.Case ruleCase) {
    Selector selector = ruleCase.selector();
    History history = recording.subjects().get(subject);
    if (history == null) {
      return selector.roster();
    }
    return selector.matches(history)
        && (!selector.ifPresent()
            || ruleCase
                .form()
                .expr()
                .signalTests()
                .anyMatch(test -> !history.signal(test.signal()).segments().isEmpty()));
  }

  /** The worst verdict of the cases wins, and carries the violations of them all. */
  private Result merge(List<Result> results) {
    List<Violation> violations = new ArrayList<>();
    for (Result result : results) {
      Set<List<?>> earlier = violations.stream().map(Violation::key).collect(Collectors.toSet());
      result.violations().stream()
          .filter(one -> earlier.isEmpty() || !earlier.contains(one.key()))
          .forEach(violations::add);
    }
    violations.sort(REPORT_ORDER);
    Result worst = Collections.min(results, WORST_FIRST);
    return new Result(
        worst.rule(),
        worst.decidingCase(),
        worst.subject(),
        monitorRun,
        worst.verdict(),
        worst.basis(),
        worst.detail(),
        List.copyOf(violations),
        results.stream().map(Result::uncertainty).reduce(Uncertainty::and).orElseThrow());
  }

  private Result withoutSubject(Rule rule, List<Rule.Case> cases, Evaluator general) {
    if (cases.stream()
        .allMatch(
            c -> c.skipWhen() != null && general.truth(c.skipWhen()).min(time) >= Truth.SURE)) {
      return result(rule, cases, Verdict.SKIPPED, "its skipWhen holds");
    }
    List<KindPattern> kinds =
        cases.stream().flatMap(one -> one.selector().patterns().stream()).distinct().toList();
    return result(rule, cases, Verdict.UNKNOWN, MissingEvidence.ofKinds(kinds, recording));
  }

  private Result result(Rule rule, List<Rule.Case> cases, Verdict verdict, String detail) {
    return new Result(
        rule, cases.get(0), null, monitorRun, verdict, null, detail, List.of(), Uncertainty.NONE);
  }
}
