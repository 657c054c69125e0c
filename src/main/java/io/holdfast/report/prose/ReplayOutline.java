package io.holdfast.report.prose;

import io.holdfast.judge.Result;
import io.holdfast.judge.Verdict;
import io.holdfast.recording.Recording;
import io.holdfast.replay.Episode;
import io.holdfast.replay.ReplayResult;
import io.holdfast.replay.WhatIf;
import io.holdfast.report.model.ReplayReport;
import io.holdfast.timeline.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A replay in words: one what-if with its episodes, or a sweep as a table. */
public record ReplayOutline(ReplayReport report) {
  private static final int ROWS = 60;

  public Outline outline() {
    Recording recording = report.before().recording();
    List<Outline.Section> sections =
        new ArrayList<>(List.of(new Outline.Section("", ReportHeader.lines(recording))));
    ReplayReport.Scenario first = report.scenarios().get(0);
    boolean sweep = report.scenarios().size() > 1;
    if (sweep) {
      sections.add(
          Outline.Section.table(
              "Sweep",
              List.of(
                  "what-if",
                  "verdict",
                  "failures",
                  "removed",
                  "shortened",
                  "kept",
                  "undecided",
                  "outage hidden",
                  "Degraded hidden",
                  "alerts lost"),
              report.scenarios().stream().map(ReplayOutline::row).toList(),
              Integer.MAX_VALUE));
      List<Map.Entry<String, String>> gone = new ArrayList<>();
      Set<String> told = new HashSet<>();
      for (ReplayReport.Scenario scenario : report.scenarios()) {
        report.before().noLongerFailingIn(scenario.after()).stream()
            .filter(result -> result.verdict() != Verdict.UNKNOWN)
            .map(ReplayOutline::named)
            .filter(told::add)
            .forEach(failure -> gone.add(Map.entry(scenario.whatIf().name(), failure)));
      }
      if (!gone.isEmpty()) {
        sections.add(
            new Outline.Section("The first what-if with which each failure goes away", gone));
      }
    } else {
      sections.add(new Outline.Section("With " + first.whatIf().name(), effects(first)));
      if (!first.replayed().episodes().isEmpty()) {
        sections.add(
            Outline.Section.table(
                "Episodes",
                List.of("answer", "subject", "signal", "from", "length", "then", "note"),
                first.replayed().episodes().stream().map(this::row).toList(),
                ROWS));
      }
    }
    sections.addAll(Outline.mind(report.before().warnings()));
    return new Outline(
        report.answer().name(),
        (sweep ? "at worst, of " + report.scenarios().size() + " what-ifs" : "after the what-if")
            + (sweep || first.after().outcome().cause().isEmpty()
                ? ""
                : ": " + first.after().outcome().cause())
            + "; as recorded it is "
            + report.before().outcome().answer().label()
            + ", with "
            + Phrases.count(report.before().with(Verdict.FAIL).size(), "failure"),
        sections);
  }

  private static List<String> row(ReplayReport.Scenario scenario) {
    ReplayResult replayed = scenario.replayed();
    return Stream.<Object>of(
            scenario.whatIf().name(),
            scenario.after().outcome().answer().label(),
            scenario.after().with(Verdict.FAIL).size(),
            replayed.count(Episode.Answer.REMOVED),
            replayed.count(Episode.Answer.SHORTENED),
            replayed.count(Episode.Answer.KEPT),
            replayed.count(Episode.Answer.UNDECIDED),
            Durations.format(replayed.hidden(WhatIf.AVAILABLE)),
            Durations.format(replayed.hidden(WhatIf.DEGRADED)),
            scenario.alertsLost())
        .map(Object::toString)
        .toList();
  }

  private List<Map.Entry<String, String>> effects(ReplayReport.Scenario scenario) {
    ReplayResult replayed = scenario.replayed();
    WhatIf whatIf = scenario.whatIf();
    String atLeast = replayed.atLeast() ? "at least " : "";
    List<Map.Entry<String, String>> lines = new ArrayList<>();
    report
        .before()
        .noLongerFailingIn(scenario.after())
        .forEach(
            result ->
                lines.add(
                    Map.entry(
                        result.verdict() == Verdict.UNKNOWN ? "undecided" : "goes away",
                        named(result))));
    scenario
        .after()
        .with(Verdict.FAIL)
        .forEach(result -> lines.add(Map.entry("fails", named(result) + ": " + result.detail())));
    if (!whatIf.available().isEmpty()) {
      lines.add(
          Map.entry(
              "hidden", Durations.format(replayed.hidden(WhatIf.AVAILABLE)) + " of real outage"));
    }
    if (!whatIf.degraded().isEmpty()) {
      lines.add(
          Map.entry("hidden", Durations.format(replayed.hidden(WhatIf.DEGRADED)) + " of Degraded"));
    }
    if (scenario.alertsDelayed() + scenario.alertsLost() > 0) {
      lines.add(
          Map.entry(
              "alerts", scenario.alertsDelayed() + " delayed, " + scenario.alertsLost() + " lost"));
    }
    if (whatIf.cvoIgnoresDegraded()) {
      lines.add(
          Map.entry(
              "saved",
              atLeast
                  + Durations.format(replayed.upgradeSaved())
                  + " of the upgrade, as an estimate"));
    }
    if (whatIf.csvNoRetry()) {
      lines.add(
          Map.entry("saved", atLeast + replayed.entriesSaved() + " entries of CSVs' histories"));
    }
    if (replayed.episodes().isEmpty()) {
      lines.add(Map.entry("episodes", "none that it concerns"));
    }
    return lines;
  }

  private List<String> row(Episode episode) {
    Duration length = episode.span().length();
    return List.of(
        episode.answer().label(),
        episode.subject().isOperator() ? episode.subject().name() : episode.subject().id(),
        episode.signal(),
        new TimeFormatter(report.before().recording()).time(episode.span().from()),
        Durations.format(length) + (episode.open() ? "+" : ""),
        episode.answer() == Episode.Answer.SHORTENED
            ? Durations.format(length.minus(episode.gone())) + (episode.open() ? "+" : "")
            : "",
        episode.note());
  }

  private static String named(Result result) {
    return result.rule().id() + " on " + Phrases.subjects(List.of(result));
  }
}
