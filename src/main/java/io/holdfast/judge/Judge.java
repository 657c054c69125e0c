package io.holdfast.judge;

import io.holdfast.rules.Exemption;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.timeline.History;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Recording;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Judges every subject of a recording by every rule. */
public final class Judge {
  private static final Comparator<Violation> REPORT_ORDER =
      Comparator.comparing(Violation::isExcepted)
          .thenComparing(Violation::weak)
          .thenComparingLong(v -> v.span().from());

  private final Recording recording;
  private final RuleSet rules;
  private final Narrowing narrowing;

  private final Span time;
  private final Map<Subject, Evaluator> evaluators = new HashMap<>();

  private Judge(Recording recording, RuleSet rules, Narrowing narrowing) {
    this.recording = recording;
    this.rules = rules;
    this.narrowing = narrowing;

    this.time = narrowing.time(recording);
  }

  /** The results, in the order of the rules and then of the subjects. */
  public static List<Result> judge(Recording recording, RuleSet rules, Narrowing narrowing) {
    Judge judge = new Judge(recording, rules, narrowing);
    return rules.rules().stream()
        .filter(narrowing::keeps)
        .flatMap(rule -> judge.byRule(rule).stream())
        .toList();
  }

  private List<Result> byRule(Rule rule) {
    List<Result> results = new ArrayList<>();
    for (History history : recording.subjects().values()) {
      if (narrowing.keeps(history.subject())) {
        bySubject(rule, history).ifPresent(results::add);
      }
    }
    return results.isEmpty() && narrowing.subjects().isEmpty()
        ? List.of(withoutSubject(rule))
        : results;
  }

  /** The worst verdict of the cases wins, and carries the violations of them all. */
  private Optional<Result> bySubject(Rule rule, History history) {
    Subject subject = history.subject();
    List<Exemption> exceptions =
        rules.exceptions().stream().filter(exception -> exception.names(rule, subject)).toList();
    Evaluator evaluator =
        evaluators.computeIfAbsent(subject, s -> new Evaluator(recording, history, time));
    List<Result> cases =
        rule.cases().stream()
            .filter(ruleCase -> ruleCase.selector().matches(subject))
            .map(
                ruleCase ->
                    new CaseJudge(rule, Frame.of(evaluator, ruleCase, time), exceptions).judge())
            .toList();
    List<Violation> violations =
        cases.stream()
            .flatMap(result -> result.violations().stream())
            .distinct()
            .sorted(REPORT_ORDER)
            .toList();
    return cases.stream()
        .min(
            Comparator.comparing(Result::verdict)
                .thenComparing(Result::basis, Comparator.nullsLast(Comparator.naturalOrder())))
        .map(
            worst ->
                new Result(
                    rule,
                    worst.severity(),
                    subject,
                    worst.verdict(),
                    worst.basis(),
                    worst.detail(),
                    violations));
  }

  private Result withoutSubject(Rule rule) {
    Rule.Case first = rule.cases().get(0);
    List<Kind> kinds =
        rule.cases().stream()
            .flatMap(ruleCase -> ruleCase.selector().kinds().stream())
            .distinct()
            .toList();
    History nobody = History.blank(Subject.of(kinds.get(0), ""), false);
    Evaluator evaluator = new Evaluator(recording, nobody, time);
    if (rule.cases().stream()
        .allMatch(
            c -> c.skipWhen() != null && evaluator.truth(c.skipWhen()).min(time) >= Truth.SURE)) {
      return new Result(
          rule, first.severity(), null, Verdict.SKIPPED, null, "its skipWhen holds", List.of());
    }
    String names = kinds.stream().map(Kind::apiName).collect(Collectors.joining(" or "));
    boolean others =
        recording.subjects().keySet().stream().anyMatch(subject -> kinds.contains(subject.kind()));
    String detail =
        "no record of any "
            + names
            + (others ? " that the rule is for" : "")
            + " (needs "
            + Gaps.snapshotOf(kinds.get(0))
            + ")";
    return new Result(rule, first.severity(), null, Verdict.UNKNOWN, null, detail, List.of());
  }
}
