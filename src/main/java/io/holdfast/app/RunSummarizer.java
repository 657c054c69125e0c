package io.holdfast.app;

import io.holdfast.evidence.Unused;
import io.holdfast.judge.ExceptionEligibility;
import io.holdfast.judge.Result;
import io.holdfast.judge.Verdict;
import io.holdfast.judge.Violation;
import io.holdfast.recording.Recording;
import io.holdfast.replay.Episode;
import io.holdfast.replay.WhatIf;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.ReplayReport;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.RuleSet;
import io.holdfast.stored.RunResult;
import io.holdfast.timeline.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Reduces one run's reports to the {@link RunResult} that a fleet keeps. */
final class RunSummarizer {
  private RunSummarizer() {}

  static RunResult of(
      String name, String settings, String stamp, ReplayReport report, RuleSet rules) {
    CheckReport check = report.before();
    Recording recording = check.recording();
    Map<String, Map<String, Verdict>> worst = new TreeMap<>();
    List<RunResult.Length> lengths = new ArrayList<>();
    Map<String, List<Long>> hits = new HashMap<>();
    for (Result result : check.results()) {
      String subject = result.subject() == null ? "" : result.subject().id();
      worst
          .computeIfAbsent(result.rule().id(), rule -> new TreeMap<>())
          .merge(subject, result.verdict(), (a, b) -> a.compareTo(b) < 0 ? a : b);
      List<Span> counted = new ArrayList<>();
      for (Violation violation : result.violations()) {
        // Two cases of one rule can be violated at the same time, which counts as one episode.
        boolean duplicate =
            result.rule().cases().size() > 1
                && counted.stream().anyMatch(violation.span()::overlaps);
        counted.add(violation.span());
        if (!duplicate && violation.length().isPresent()) {
          long millis = violation.length().get().toMillis();
          lengths.add(new RunResult.Length(result.rule().id(), subject, millis));
        }
        for (Exemption exception : violation.exceptions()) {
          hits.computeIfAbsent(exception.id(), id -> new ArrayList<>())
              .add(violation.span().length().toMillis());
        }
      }
    }
    Map<String, Map<String, List<String>>> verdicts = new TreeMap<>();
    worst.forEach(
        (rule, bySubject) ->
            bySubject.forEach(
                (subject, verdict) ->
                    verdicts
                        .computeIfAbsent(rule, r -> new TreeMap<>())
                        .computeIfAbsent(verdict.label(), v -> new ArrayList<>())
                        .addAll(subject.isEmpty() ? List.of() : List.of(subject))));
    Set<String> mayHaveApplied =
        check.results().stream()
            .flatMap(result -> result.uncertainty().exceptions().stream())
            .map(Exemption::id)
            .collect(Collectors.toSet());
    List<RunResult.Use> uses = new ArrayList<>();
    for (Exemption exception : rules.exceptions()) {
      List<Long> hitMillis = hits.getOrDefault(exception.id(), List.of());
      uses.add(
          new RunResult.Use(
              exception.id(),
              Objects.toString(exception.expires(), ""),
              ExceptionEligibility.of(exception, recording, check.results()),
              hitMillis.size(),
              hitMillis.stream().max(Long::compare).orElse(0L),
              mayHaveApplied.contains(exception.id())
                  || !recording.accounting().notUnderstood().isEmpty()));
    }
    Optional<String> damage =
        recording.accounting().with(Unused.Reason.DAMAGED).stream()
            .map(part -> part.warning().toString())
            .findFirst();
    return new RunResult(
        RunResult.VERSION,
        RunResult.KIND,
        name,
        settings,
        stamp,
        check.outcome().answer().label(),
        damage.orElse(check.outcome().reason()),
        recording.facts().overall(),
        verdicts,
        lengths,
        uses,
        report.scenarios().stream()
            .map(
                one ->
                    new RunResult.Outcome(
                        one.whatIf().name(),
                        one.after().outcome().answer().label(),
                        one.replayed().hidden(WhatIf.AVAILABLE).toMillis(),
                        one.replayed().hidden(WhatIf.DEGRADED).toMillis(),
                        one.replayed().upgradeSaved().toMillis(),
                        one.alertsLost(),
                        one.replayed().count(Episode.Answer.UNDECIDED)))
            .toList(),
        RunDetails.of(name, check));
  }
}
