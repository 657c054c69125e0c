package io.holdfast.report.html;

import io.holdfast.explain.Explanation;
import io.holdfast.fleet.RunRow;
import io.holdfast.fleet.Summary;
import io.holdfast.recording.Recording;
import io.holdfast.report.chart.Chart;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.FleetReport;
import io.holdfast.report.model.ReplayReport;
import io.holdfast.report.model.TimelineReport;
import io.holdfast.report.prose.CheckOutline;
import io.holdfast.report.prose.ExplainOutline;
import io.holdfast.report.prose.FleetOutline;
import io.holdfast.report.prose.JobSection;
import io.holdfast.report.prose.LeadSection;
import io.holdfast.report.prose.Phrases;
import io.holdfast.report.prose.ReplayOutline;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.report.text.TimelineText;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays out each kind of report as a page. */
public final class Pages {
  private static final int MAX_ROWS = 500;

  private Pages() {}

  public static Page ofCheck(CheckReport report, ReportOptions options) {
    ChartModel.Marked chart = ChartModel.Marked.of(report);
    FindingList findings = new FindingList(report, options, chart.marks());
    return new PageBuilder(new CheckOutline(report, options).outlineWith(List.of()))
        .notices(report.recording())
        .answer(LeadSection.of(report.blame()))
        .sections(JobSection.of(report.recording()).size())
        .add(findings.block("Findings"))
        .add(ChartModel.of(report.recording(), chart, findings.incidents(), Map.of()))
        .build();
  }

  public static Page ofTimeline(TimelineReport report) {
    return new PageBuilder(new TimelineText(report).outline(MAX_ROWS))
        .notices(report.recording())
        .sections(report.abnormalAtFocus().isEmpty() ? 0 : 1)
        .add(ChartModel.of(report.recording(), Chart.of(report)))
        .build();
  }

  public static Page ofExplain(Explanation explanation) {
    Recording recording = explanation.recording();
    Chart chart =
        Chart.of(
            recording,
            explanation.causes().stream()
                .flatMap(cause -> cause.chain().stream())
                .map(Explanation.Symptom::subject)
                .collect(Collectors.toSet()));
    Chains chains = new Chains(explanation, chart);
    return new PageBuilder(ExplainOutline.of(explanation))
        .notices(recording)
        .replaceSections(
            explanation.causes().stream()
                .limit(ExplainOutline.CAUSES_LISTED)
                .map(chains::of)
                .toList())
        .add(StagePlot.of(explanation))
        .sections(Integer.MAX_VALUE)
        .add(ChartModel.of(recording, chart))
        .build();
  }

  public static Page ofReplay(ReplayReport report, ReportOptions options) {
    CheckReport before = report.before();
    ChartModel.Marked chart = ChartModel.Marked.of(before);
    FindingList findings = new FindingList(before, options, chart.marks());
    Map<String, ChartModel.Marked> after = new LinkedHashMap<>();
    report.scenarios().forEach(one -> after.put(one.whatIf().name(), ChartModel.Marked.after(one)));
    return new PageBuilder(ReplayOutline.of(report, MAX_ROWS))
        .notices(before.recording())
        .sections(1)
        .add(Plots.sweep(report))
        .sections(Integer.MAX_VALUE)
        .add(findings.block("Findings as recorded"))
        .add(ChartModel.of(before.recording(), chart, findings.incidents(), after))
        .build();
  }

  public static Page ofFleet(FleetReport report) {
    Summary summary = report.summary();
    RunLists runs = new RunLists(summary);
    boolean regressed = report.baseline() != null && !report.baseline().regressions().isEmpty();
    Stream<RunRow> baseline =
        Stream.ofNullable(report.baseline()).flatMap(before -> before.runs().runs().stream());
    List<String> unread =
        Stream.concat(notices(summary.runs().stream(), ""), notices(baseline, "in the baseline: "))
            .toList();
    return new PageBuilder(FleetOutline.withoutFailedRuns(report))
        .notices(
            "In "
                + Phrases.count(unread.size(), "run")
                + ", some input is damaged or was not understood",
            unread)
        .sections(regressed ? 1 : 0)
        .add(runs.failed())
        .add(HeatMap.of(runs.inOrder()))
        .add(runs.others())
        .add(Plots.episodeLengths(summary))
        .add(Plots.whatIfs(summary))
        .build();
  }

  private static Stream<String> notices(Stream<RunRow> runs, String prefix) {
    return runs.filter(RunRow::isPartlyUnread)
        .sorted(Comparator.comparing(run -> !run.isDamaged()))
        .map(run -> prefix + run.named(run.isDamaged() ? run.detail() : run.notUnderstood()));
  }
}
