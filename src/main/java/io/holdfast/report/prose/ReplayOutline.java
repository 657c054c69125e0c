package io.holdfast.report.prose;

import io.holdfast.judge.Result;
import io.holdfast.judge.Verdict;
import io.holdfast.replay.Episode;
import io.holdfast.replay.ReplayResult;
import io.holdfast.replay.WhatIf;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.ReplayReport;
import io.holdfast.report.model.ReplayReport.Scenario;
import io.holdfast.report.prose.Outline.Section;
import io.holdfast.timeline.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The outline of {@code replay}: one what-if with its episodes, or a sweep of several as a table.
 */
public final class ReplayOutline {
  private static final int MAX_EPISODES = 60;

  private ReplayOutline() {}

  public static Outline of(ReplayReport report) {
    return of(report, MAX_EPISODES);
  }

  /** The same, with at most this many rows in the table of episodes. */
  public static Outline of(ReplayReport report, int maxEpisodes) {
    CheckReport before = report.before();
    List<Section> sections = new ArrayList<>(List.of(ReportHeader.of(before.recording())));
    String headline;
    if (report.hasNothingToReplay()) {
      sections.add(NothingToReplay.of(before.recording(), report.scenarios().get(0).whatIf()));
    }
    if (report.scenarios().size() > 1) {
      headline = "at worst, of " + report.scenarios().size() + " what-ifs";
      sections.addAll(
          Section.nonEmpty(
              sweep(report), removedFailures(report), SweepEpisodes.of(report, maxEpisodes)));
    } else {
      Scenario scenario = report.scenarios().get(0);
      headline = Phrases.join(": ", "after the what-if", scenario.after().outcome().reason());
      sections.addAll(
          Section.nonEmpty(
              effects(before, scenario),
              episodes(scenario, new TimeFormatter(before.recording()), maxEpisodes)));
    }
    sections.addAll(Section.nonEmpty(Section.warnings(before.warnings())));
    String failures = Phrases.count(before.with(Verdict.FAIL).size(), "failure");
    headline += "; as recorded it is " + before.outcome().answer().label() + ", with " + failures;
    return new Outline(report.answer().name(), headline, sections);
  }

  private static Section sweep(ReplayReport report) {
    return new Table<>(report.scenarios())
        .column("what-if", row -> row.whatIf().name())
        .column("verdict", row -> row.after().outcome().answer().label())
        .column("failures", row -> row.after().with(Verdict.FAIL).size())
        .column("failures undecided", report::undecidedFailures)
        .column("episodes removed", row -> row.replayed().count(Episode.Answer.REMOVED))
        .column("shortened", row -> row.replayed().count(Episode.Answer.SHORTENED))
        .column("kept", row -> row.replayed().count(Episode.Answer.KEPT))
        .column("undecided", row -> row.replayed().count(Episode.Answer.UNDECIDED))
        .column("outage hidden", row -> Durations.format(row.replayed().hidden(WhatIf.AVAILABLE)))
        .column("Degraded hidden", row -> Durations.format(row.replayed().hidden(WhatIf.DEGRADED)))
        .column("alerts delayed", Scenario::alertsDelayed)
        .column("alerts lost", Scenario::alertsLost)
        .section("Sweep", Integer.MAX_VALUE);
  }

  private static Section removedFailures(ReplayReport report) {
    Section section = new Section("The first what-if with which each failure goes away");
    Set<String> listed = new HashSet<>();
    for (Scenario scenario : report.mildestFirst()) {
      for (Result result : report.before().noLongerFailingIn(scenario.after())) {
        if (result.verdict() != Verdict.UNKNOWN && listed.add(name(result))) {
          section.add(scenario.whatIf().name(), name(result));
        }
      }
    }
    return section;
  }

  private static Section effects(CheckReport before, Scenario scenario) {
    ReplayResult replayed = scenario.replayed();
    WhatIf whatIf = scenario.whatIf();
    String atLeast = replayed.savedAtLeast() ? "at least " : "";
    Section section = new Section("With " + whatIf.name());
    for (Result result : before.noLongerFailingIn(scenario.after())) {
      section.add(result.verdict() == Verdict.UNKNOWN ? "undecided" : "goes away", name(result));
    }
    for (Result result : scenario.after().with(Verdict.FAIL)) {
      section.add("fails", name(result) + ": " + result.detail());
    }
    if (replayed.episodes().isEmpty()) {
      return section;
    }
    if (!whatIf.available().isEmpty()) {
      section.add(
          "hidden", Durations.format(replayed.hidden(WhatIf.AVAILABLE)) + " of real outage");
    }
    if (!whatIf.degraded().isEmpty()) {
      section.add("hidden", Durations.format(replayed.hidden(WhatIf.DEGRADED)) + " of Degraded");
    }
    if (scenario.alertsDelayed() + scenario.alertsLost() > 0) {
      section.add(
          "alerts", scenario.alertsDelayed() + " delayed, " + scenario.alertsLost() + " lost");
    }
    if (whatIf.cvoIgnoresDegraded()) {
      String saved = Durations.format(replayed.upgradeSaved());
      section.add("saved", atLeast + saved + " of the upgrade, as an estimate");
    }
    if (whatIf.csvNoRetry()) {
      section.add("saved", atLeast + replayed.entriesSaved() + " entries of CSVs' histories");
    }

    return section;
  }

  private static Section episodes(Scenario scenario, TimeFormatter times, int maxEpisodes) {
    return new Table<>(scenario.replayed().episodes())
        .column("answer", episode -> episode.answer().label())
        .column("subject", episode -> Phrases.shortId(episode.subject()))
        .column("signal", Episode::signal)
        .column("from", episode -> times.time(episode.span().from()))
        .column("length", episode -> length(episode, Duration.ZERO))
        .column("then", e -> e.answer() == Episode.Answer.SHORTENED ? length(e, e.removed()) : "")
        .column("note", Episode::note)
        .section("Episodes", maxEpisodes);
  }

  static String length(Episode episode, Duration removed) {
    return Durations.format(episode.span().length().minus(removed)) + (episode.open() ? "+" : "");
  }

  /** What a what-if does to an episode, as a sentence. */
  public static String effect(Episode episode) {
    String answer =
        switch (episode.answer()) {
          case SHORTENED -> "shortened to " + length(episode, episode.removed());
          case KEPT, REMOVED, UNDECIDED -> episode.answer().label();
        };
    return "%s: the episode of %s is %s"
        .formatted(episode.signal(), length(episode, Duration.ZERO), answer);
  }

  private static String name(Result result) {
    return result.rule().id() + " on " + Phrases.subjects(List.of(result));
  }
}
