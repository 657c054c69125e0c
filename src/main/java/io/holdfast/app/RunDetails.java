package io.holdfast.app;

import io.holdfast.judge.Outcome;
import io.holdfast.judge.Result;
import io.holdfast.judge.Verdict;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.Finding;
import io.holdfast.report.model.Incident;
import io.holdfast.report.prose.IncidentDetails;
import io.holdfast.report.prose.Phrases;
import io.holdfast.report.prose.TimeFormatter;
import io.holdfast.stored.RunResult;
import io.holdfast.timeline.Basis;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Picks what a fleet's reports show of one run: its link, its cause and its first findings. */
final class RunDetails {
  private static final int FINDINGS_OF_A_SUBJECT = 5;
  private static final int MESSAGE_LINES = 3;
  private static final int MESSAGE_WIDTH = 400;

  private RunDetails() {}

  static RunResult.Details of(String name, CheckReport check) {
    List<List<Incident>> bySubject =
        Finding.byBlame(
                Incident.bySubject(check.results(), Integer.MAX_VALUE), check.blame(), false)
            .stream()
            .map(Finding::incidents)
            .toList();
    TimeFormatter times = new TimeFormatter(check.recording());
    Map<String, Integer> assumed = new TreeMap<>();
    for (Result result : check.with(Verdict.PASS)) {
      if (result.basis() == Basis.ASSUMED && result.subject() != null) {
        assumed.merge(result.subject().id(), 1, Integer::sum);
      }
    }
    return new RunResult.Details(
        true,
        check.recording().accounting().notUnderstood().stream()
            .map(part -> part.warning().toString())
            .findFirst()
            .orElse(""),
        RunLink.of(name),
        check.outcome().answer() == Outcome.Answer.FAIL
            ? RunCause.of(check, bySubject)
            : RunResult.Cause.NONE,
        bySubject.stream().flatMap(incidents -> findings(incidents, times).stream()).toList(),
        assumed);
  }

  private static List<RunResult.Finding> findings(List<Incident> incidents, TimeFormatter times) {
    List<RunResult.Finding> findings = new ArrayList<>();
    int more = incidents.size() - FINDINGS_OF_A_SUBJECT;
    for (Incident incident : incidents.stream().limit(FINDINGS_OF_A_SUBJECT).toList()) {
      List<RunResult.Line> lines = new ArrayList<>();
      IncidentDetails.fields(
              incident, incident.verdict() == Verdict.EXCEPTED ? 0 : MESSAGE_LINES, MESSAGE_WIDTH)
          .forEach(line -> lines.add(new RunResult.Line(line.getKey(), line.getValue())));
      if (more > 0 && findings.size() == FINDINGS_OF_A_SUBJECT - 1) {
        lines.add(
            new RunResult.Line(
                "and",
                Phrases.count(more, "more finding")
                    + ", which 'holdfast check' shows for this run"));
      }
      findings.add(
          new RunResult.Finding(
              incident.subject().id(),
              incident.verdict().label(),
              IncidentDetails.summary(incident, times),
              lines));
    }
    return findings;
  }
}
