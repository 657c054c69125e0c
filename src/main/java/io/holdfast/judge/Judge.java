package io.holdfast.judge;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.Warning;
import io.holdfast.recording.OriginReports;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Window;
import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Evaluation;
import io.holdfast.rules.Evaluator;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.Selector;
import io.holdfast.rules.Tally;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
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
  private final Evaluation evaluation;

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
    this.evaluation = new Evaluation(recording, time);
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
    Evaluator evaluator =
        new Evaluation(recording, Span.ALWAYS).withoutSubject(Selector.EVERY_OPERATOR);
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

    List<Rule.Case> cases =
        rule.cases().stream()
            .filter(
                one ->
                    one.onlyWhen() == null
                        || evaluation.withoutSubject(one.selector()).truth(one.onlyWhen()).max(time)
                            >= Truth.POSSIBLE)
            .toList();
    Set<Subject> subjects = new TreeSet<>(recording.subjects().keySet());
    if (!subjects.isEmpty()) {
      cases.stream()
          .map(Rule.Case::selector)
          .filter(Selector::roster)
          .flatMap(Selector::named)
          .forEach(subjects::add);
    }
    Map<Boolean, List<Rule.Case>> counting =
        cases.stream().collect(Collectors.partitioningBy(one -> one.soleCount().isPresent()));
    List<Rule.Case> single = requireNonNull(counting.get(false));
    List<Result> results = new ArrayList<>();
    together(rule, requireNonNull(counting.get(true))).ifPresent(results::add);
    for (Subject subject : subjects) {
      if (selection.keeps(subject)) {
        judge(
                rule,
                single.stream()
                    .filter(one -> one.selector().selects(subject, recording, one.form().expr()))
                    .toList(),
                subject)
            .ifPresent(results::add);
      }
    }
    boolean needsSubject =
        cases.stream()
            .map(Judge::subjectsOf)
            .anyMatch(selector -> !selector.ifPresent() && !selector.isForOtherKinds());
    return results.isEmpty() && needsSubject && selection.subjects().isEmpty()
        ? List.of(withoutSubject(rule, cases))
        : results;
  }

  /** The subjects that a case's results are about. */
  private static Selector subjectsOf(Rule.Case one) {
    return one.soleCount().map(count -> count.selectorOr(one.selector())).orElse(one.selector());
  }

  /**
   * The one result of the cases that only count. The selection can leave it out, but does not
   * change a count.
   */
  private Optional<Result> together(Rule rule, List<Rule.Case> cases) {
    if (cases.isEmpty()) {
      return Optional.empty();
    }
    Subject all = Subject.allOf(subjectsOf(cases.get(0)).kinds().get(0).withoutGroupInPrefix());
    List<Subject> members =
        cases.stream()
            .flatMap(
                one ->
                    evaluation
                        .tally(one.soleCount().orElseThrow(), one.selector())
                        .members()
                        .stream())
            .map(Tally.Member::subject)
            .toList();
    return !members.isEmpty()
            && (selection.keeps(all) || members.stream().anyMatch(selection::keeps))
        ? judge(rule, cases, all)
        : Optional.empty();
  }

  private Optional<Result> judge(Rule rule, List<Rule.Case> cases, Subject subject) {
    if (cases.isEmpty()) {
      return Optional.empty();
    }
    List<Exemption> exceptions =
        rules.exceptions().stream()
            .filter(exception -> exception.appliesTo(rule, subject))
            .toList();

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
          new CaseJudge(
                  rule,
                  CaseContext.of(evaluation.of(subject, one), one, time),
                  exceptions,
                  failures)
              .judge());
    }
    return Optional.of(merge(results));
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

  private Result withoutSubject(Rule rule, List<Rule.Case> cases) {
    if (cases.stream()
        .allMatch(
            c ->
                c.skipWhen() != null
                    && evaluation.withoutSubject(c.selector()).truth(c.skipWhen()).min(time)
                        >= Truth.SURE)) {
      return result(rule, cases, Verdict.SKIPPED, "its skipWhen holds");
    }
    List<KindPattern> kinds =
        cases.stream().flatMap(one -> subjectsOf(one).patterns().stream()).distinct().toList();
    return result(
        rule,
        cases,
        Verdict.UNKNOWN,
        MissingEvidence.ofLabels(subjectsOf(cases.get(0)), recording)
            .orElseGet(() -> MissingEvidence.ofKinds(kinds, recording)));
  }

  private Result result(Rule rule, List<Rule.Case> cases, Verdict verdict, String detail) {
    return new Result(
        rule, cases.get(0), null, monitorRun, verdict, null, detail, List.of(), Uncertainty.NONE);
  }
}
