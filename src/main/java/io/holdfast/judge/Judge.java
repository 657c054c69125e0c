package io.holdfast.judge;

import io.holdfast.evidence.Warning;
import io.holdfast.recording.History;
import io.holdfast.recording.OriginReports;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Window;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.Selector;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges every subject of a recording by every rule. */
public final class Judge {
  private static final Comparator<Violation> REPORT_ORDER =
      Comparator.comparing(Violation::isExcepted)
          .thenComparing(Violation::weak)
          .thenComparing(Violation::severity)
          .thenComparingLong(v -> v.span().from());

  private final Recording recording;
  private final RuleSet rules;
  private final Selection narrowing;
  private final Span time;
  private final @Nullable Integer phase;
  private final Map<Subject, Evaluator> evaluators = new HashMap<>();

  private Judge(
      Recording recording, RuleSet rules, Selection narrowing, Span time, @Nullable Integer phase) {
    this.recording = recording;
    this.rules = rules;
    this.narrowing = narrowing;
    this.time = time;
    this.phase = phase;
  }

  /** The results, in the order of the rules, then of the phases, then of the subjects. */
  public static List<Result> judge(Recording recording, RuleSet rules, Selection narrowing) {
    Span time = narrowing.time(recording);
    List<Judge> whole = List.of(new Judge(recording, rules, narrowing, time, null));
    List<Judge> phases = new ArrayList<>();
    List<Window.Part> monitored = recording.window(Names.MONITORED).parts();
    for (int i = 0; i < monitored.size(); i++) {
      if (monitored.get(i).span().overlaps(time)) {
        phases.add(
            new Judge(recording, rules, narrowing, monitored.get(i).span().intersect(time), i + 1));
      }
    }
    return rules.rules().stream()
        .filter(narrowing::keeps)
        .flatMap(
            rule ->
                (rule.suite() == null || phases.isEmpty() ? whole : phases)
                    .stream().flatMap(judge -> judge.byRule(rule).stream()))
        .toList();
  }

  /**
   * What the rule files want said of this recording, and which of their exceptions have expired.
   */
  public static List<Warning> remarks(Recording recording, RuleSet rules) {
    Evaluator nobody =
        new Evaluator(recording, History.blank(Subject.operator(""), false), Span.ALWAYS);
    return Stream.concat(
            rules.remarks().stream()
                .filter(
                    remark ->
                        !recording.subjects().isEmpty()
                            && nobody.truth(remark.when()).max()
                                >= (remark.surely() ? Truth.SURE : Truth.UNKNOWN))
                .map(remark -> new Warning(Warning.Code.REMARK, remark.text(), null)),
            rules.exceptions().stream()
                .filter(exception -> ExceptionMatcher.hasExpired(exception, recording))
                .map(
                    exception ->
                        new Warning(
                            Warning.Code.EXPIRED_EXCEPTION,
                            "the exception "
                                + exception.id()
                                + " expired on "
                                + exception.expires()
                                + ", and no longer applies",
                            exception.source())))
        .toList();
  }

  private List<Result> byRule(Rule rule) {
    Evaluator nobody = new Evaluator(recording, History.blank(Subject.operator(""), false), time);
    List<Rule.Case> cases =
        rule.cases().stream()
            .filter(
                one ->
                    one.onlyWhen() == null
                        || nobody.truth(one.onlyWhen()).max(time) >= Truth.POSSIBLE)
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
            .filter(narrowing::keeps)
            .flatMap(subject -> bySubject(rule, cases, subject).stream())
            .toList();
    return results.isEmpty() && !cases.isEmpty() && narrowing.subjects().isEmpty()
        ? List.of(withoutSubject(rule, cases, nobody))
        : results;
  }

  /** The worst verdict of the cases wins, and carries the violations of them all. */
  private Optional<Result> bySubject(Rule rule, List<Rule.Case> all, Subject subject) {
    List<Rule.Case> cases =
        all.stream()
            .filter(
                one ->
                    one.selector().matches(subject)
                        && (one.selector().roster() || recording.subjects().containsKey(subject)))
            .toList();
    if (cases.isEmpty()) {
      return Optional.empty();
    }
    List<Exemption> exceptions =
        rules.exceptions().stream().filter(exception -> exception.names(rule, subject)).toList();
    Evaluator evaluator =
        evaluators.computeIfAbsent(
            subject, s -> new Evaluator(recording, recording.history(s), time));
    List<OriginReports.Failure> reported =
        recording.origin().failures().stream()
            .filter(
                failure ->
                    failure.test().subject().equals(subject)
                        && failure.rules().contains(rule.id())
                        && failure.phase().overlaps(time))
            .toList();
    List<Result> results = new ArrayList<>();
    for (Rule.Case one : cases) {
      results.add(
          new CaseJudge(
                  rule,
                  CaseContext.of(evaluator, one, time),
                  exceptions,
                  results.isEmpty() ? reported : List.of())
              .judge());
    }
    List<Violation> violations = new ArrayList<>();
    for (Result result : results) {
      Set<Violation> earlier = new HashSet<>(violations);
      result.violations().stream()
          .filter(one -> earlier.isEmpty() || !earlier.contains(one))
          .forEach(violations::add);
    }
    violations.sort(REPORT_ORDER);
    return results.stream()
        .min(
            Comparator.comparing(Result::verdict)
                .thenComparing(Result::basis, Comparator.nullsLast(Comparator.naturalOrder())))
        .map(
            worst ->
                new Result(
                    rule,
                    worst.decisive(),
                    subject,
                    phase,
                    worst.verdict(),
                    worst.basis(),
                    worst.detail(),
                    List.copyOf(violations),
                    results.stream().map(Result::doubts).reduce(Uncertainty::and).orElseThrow()));
  }

  private Result withoutSubject(Rule rule, List<Rule.Case> cases, Evaluator nobody) {
    if (cases.stream()
        .allMatch(
            c -> c.skipWhen() != null && nobody.truth(c.skipWhen()).min(time) >= Truth.SURE)) {
      return new Result(
          rule,
          cases.get(0),
          null,
          phase,
          Verdict.SKIPPED,
          null,
          "its skipWhen holds",
          List.of(),
          Uncertainty.NONE);
    }
    List<Kind> kinds =
        cases.stream().flatMap(one -> one.selector().kinds().stream()).distinct().toList();
    String names = kinds.stream().map(Kind::apiName).collect(Collectors.joining(" or "));
    boolean others =
        recording.subjects().keySet().stream().anyMatch(subject -> kinds.contains(subject.kind()));
    String detail =
        "no record of any "
            + names
            + (others ? " that the rule is for" : "")
            + " (needs "
            + MissingEvidence.snapshotOf(kinds.get(0))
            + ")";
    return new Result(
        rule,
        cases.get(0),
        null,
        phase,
        Verdict.UNKNOWN,
        null,
        detail,
        List.of(),
        Uncertainty.NONE);
  }
}
