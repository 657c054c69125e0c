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
public record Incident(Subject subject, List<Breaking> rules) {
  /** One rule's violation. */
  public record Breaking(Result result, Violation violation) {
    /** What this violation alone amounts to. */
    public Verdict verdict() {
      if (violation.isExcepted()) {
        return Verdict.EXCEPTED;
      }
      return violation.severity() == Severity.ERROR && !violation.weak()
          ? Verdict.FAIL
          : Verdict.WARN;
    }
  }

  /** The incidents of each subject: the worst subjects first, and the worst incidents of each. */
  public static List<List<Incident>> bySubject(List<Result> results, int maxViolations) {
    Map<Subject, Map<List<Object>, List<Breaking>>> grouped = new TreeMap<>();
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
                Objects.toString(violation.message()));
        grouped
            .computeIfAbsent(subject, s -> new LinkedHashMap<>())
            .computeIfAbsent(key, k -> new ArrayList<>())
            .add(new Breaking(result, violation));
      }
    }
    Comparator<Incident> worstFirst =
        Comparator.comparing(Incident::verdict)
            .thenComparingLong(incident -> incident.first().span().from());
    return grouped.entrySet().stream()
        .map(
            subject ->
                subject.getValue().values().stream()
                    .map(rules -> new Incident(subject.getKey(), rules))
                    .sorted(worstFirst)
                    .toList())
        .sorted(
            Comparator.comparing((List<Incident> incidents) -> incidents.get(0).verdict())
                .thenComparing(incidents -> incidents.get(0).subject().is(Kind.CLUSTER_VERSION)))
        .toList();
  }

  public Verdict verdict() {
    return worst().verdict();
  }

  public Breaking worst() {
    return Collections.min(rules, Comparator.comparing(Breaking::verdict));
  }

  public Violation first() {
    return rules.get(0).violation();
  }

  /** Every state that the rules object to. */
  public String what() {
    return rules.stream()
        .flatMap(rule -> Stream.of(rule.violation().what().split(" and ", -1)))
        .distinct()
        .collect(Collectors.joining(" and "));
  }
}
