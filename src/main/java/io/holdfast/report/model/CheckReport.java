package io.holdfast.report.model;

import io.holdfast.evidence.Warning;
import io.holdfast.explain.Blame;
import io.holdfast.explain.Explanation;
import io.holdfast.judge.Gate;
import io.holdfast.judge.OriginComparison;
import io.holdfast.judge.Outcome;
import io.holdfast.judge.Result;
import io.holdfast.judge.Verdict;
import io.holdfast.recording.Recording;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Subject;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results of a check. The warnings are about both the inputs and the rules. */
public record CheckReport(
    Recording recording,
    List<Result> results,
    Outcome outcome,
    Gate gate,
    List<Warning> warnings,
    List<OriginComparison> origin,
    Blame blame) {
  public Explanation explanation() {
    return blame.explanation();
  }

  public CheckReport withWarnings(List<Warning> others) {
    return new CheckReport(recording, results, outcome, gate, others, origin, blame);
  }

  public CheckReport withOutcome(Outcome other) {
    return new CheckReport(recording, results, other, gate, warnings, origin, blame);
  }

  public List<Result> with(Verdict verdict) {
    return results.stream().filter(result -> result.verdict() == verdict).toList();
  }

  /** For each other kind, how many of its objects were read and have no result. */
  public Map<String, Integer> unjudged() {
    Set<Subject> judged =
        results.stream()
            .flatMap(result -> Stream.ofNullable(result.subject()))
            .collect(Collectors.toSet());
    Map<String, Integer> counts = new TreeMap<>();
    recording.subjects().keySet().stream()
        .filter(
            one ->
                one.kind().info().isOther()
                    && !one.kind().info().extra()
                    && !judged.contains(one)
                    && !recording.isOnlyContext(one))
        .forEach(one -> counts.merge(one.kind().apiName(), 1, Integer::sum));
    return counts;
  }

  /** How many passes rest on assumed values. */
  public long assumedPasses() {
    return with(Verdict.PASS).stream().filter(result -> result.basis() == Basis.ASSUMED).count();
  }

  /** Returns the other report's results that fail in this report but not in that one. */
  public List<Result> noLongerFailingIn(CheckReport other) {
    Set<List<Object>> failing =
        with(Verdict.FAIL).stream().map(CheckReport::key).collect(Collectors.toSet());
    return other.results.stream()
        .filter(result -> result.verdict() != Verdict.FAIL && failing.contains(key(result)))
        .toList();
  }

  private static List<Object> key(Result result) {
    return Arrays.asList(result.rule().id(), result.subject(), result.monitorRun());
  }
}
