package io.holdfast.report.model;

import io.holdfast.judge.Result;
import io.holdfast.judge.Verdict;
import io.holdfast.judge.Violation;
import io.holdfast.rules.Severity;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One thing that happened to a subject, with every rule that it broke. An outage that breaks four
 * rules is one incident.
 */
public record Incident(Subject subject, List<RuleViolation> rules) {
  /** One rule's violation. */
  public record RuleViolation(Result result, Violation violation) {
    /** The verdict that this violation would get if it were the only one. */
    public Verdict verdict() {
      if (violation.isExcepted()) {
        return Verdict.EXCEPTED;
      }
      boolean fails = violation.severity() == Severity.ERROR && !violation.weak();
      return fails ? Verdict.FAIL : Verdict.WARN;
    }
  }

  /** The incidents of each subject: the worst subjects first, and the worst incidents of each. */
  public static List<List<Incident>> bySubject(List<Result> results, int maxViolations) {
    Map<Subject, Map<List<Object>, List<RuleViolation>>> grouped = new TreeMap<>();
    for (Result result : results) {
      Subject subject = result.subject();
      if (subject == null) {
        continue;
      }
      for (Violation violation : result.violations().stream().limit(maxViolations).toList()) {
        List<Object> key =
            List.of(
                Ticks.instant(violation.span().from()),
                violation.span().length(),
                Objects.toString(violation.reason()),
                Objects.toString(violation.message()),
                violation.measured() == null && violation.subjects().isEmpty()
                    ? ""
                    : violation.what());
        grouped
            .computeIfAbsent(subject, s -> new LinkedHashMap<>())
            .computeIfAbsent(key, k -> new ArrayList<>())
            .add(new RuleViolation(result, violation));
      }
    }
    Comparator<Incident> worstFirst =
        Comparator.comparing(Incident::verdict)
            .thenComparingLong(incident -> incident.first().span().from());
    List<List<Incident>> subjects = new ArrayList<>();
    grouped.forEach(
        (subject, groups) ->
            subjects.add(
                groups.values().stream()
                    .map(rules -> new Incident(subject, rules))
                    .sorted(worstFirst)
                    .toList()));
    subjects.sort(
        Comparator.comparing((List<Incident> incidents) -> incidents.get(0).verdict())
            .thenComparing(incidents -> incidents.get(0).subject().is(Kind.CLUSTER_VERSION)));
    return subjects;
  }

  public Verdict verdict() {
    return worst().verdict();
  }

  public RuleViolation worst() {
    return Collections.min(rules, Comparator.comparing(RuleViolation::verdict));
  }

  public Violation first() {
    return rules.get(0).violation();
  }

  /** The states that broke the rules, joined by "and". */
  public String what() {
    if (first().measured() != null) {
      return first().what();
    }
    return rules.stream()
        .flatMap(rule -> Stream.of(rule.violation().what().split(" and ", -1)))
        .distinct()
        .collect(Collectors.joining(" and "));
  }
}
