package io.holdfast.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.fleet.Summary;
import io.holdfast.judge.Verdict;
import io.holdfast.report.chart.Chart;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.FleetReport;
import io.holdfast.report.model.Incident;
import io.holdfast.report.model.ReplayReport;
import io.holdfast.report.model.TimelineReport;
import io.holdfast.report.prose.CheckOutline;
import io.holdfast.report.prose.FleetOutline;
import io.holdfast.report.prose.Outline;
import io.holdfast.report.prose.ReplayOutline;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.report.text.TimelineText;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Lays out each kind of report as a page. */
public final class Pages {
  private static final int MOST_FINDINGS = 300;
  private static final int MOST_OPEN = 4;
  private static final int MOST_ROWS = 500;
  private static final int MESSAGE_LINES = 6;
  private static final int MESSAGE_WIDTH = 500;

  private Pages() {}

  public static Page ofCheck(CheckReport report, ReportOptions style) {
    CheckOutline said = new CheckOutline(report, style);
    Chart chart = Chart.of(report);
    return new Page(
        report.outcome().answer().name(),
        TextEscaper.line(said.headline()),
        fields(said.head().lines()),
        List.of(),
        List.of(),
        title("Findings", said),
        findings(said, chart),
        ChartModel.of(report.recording(), chart, Map.of()),
        parts(said.rest()));
  }

  public static Page ofTimeline(TimelineReport report) {
    Outline outline = new TimelineText(report).outline(MOST_ROWS);
    return new Page(
        outline.word(),
        outline.headline(),
        fields(outline.sections().get(0).lines()),
        List.of(),
        List.of(),
        "",
        List.of(),
        ChartModel.of(report.recording(), Chart.of(report), Map.of()),
        parts(outline.sections()));
  }

  public static Page ofReplay(ReplayReport report, ReportOptions style) {
    Outline outline = new ReplayOutline(report).outline();
    CheckOutline said = new CheckOutline(report.before(), style);
    Chart chart = Chart.of(report.before());
    Map<String, Chart> after = new LinkedHashMap<>();
    report
        .scenarios()
        .forEach(scenario -> after.put(scenario.whatIf().name(), Chart.of(scenario.after())));
    return new Page(
        outline.word(),
        TextEscaper.line(outline.headline()),
        fields(outline.sections().get(0).lines()),
        report.scenarios().size() > 1 ? List.of(Plots.sweep(report)) : List.of(),
        parts(outline.sections()),
        title("Findings as recorded", said),
        findings(said, chart),
        ChartModel.of(report.before().recording(), chart, after),
        List.of());
  }

  public static Page ofFleet(FleetReport report) {
    Outline outline = new FleetOutline(report).outline();
    Summary summary = report.summary();
    List<Page.Part> parts = parts(outline.sections());
    int first = report.baseline() == null || report.baseline().regressions().isEmpty() ? 0 : 1;
    return new Page(
        outline.word(),
        outline.headline(),
        List.of(),
        Stream.of(HeatMap.of(summary), Plots.spread(summary), Plots.whatIfs(summary))
            .flatMap(Optional::stream)
            .toList(),
        parts.subList(0, first),
        "",
        List.of(),
        "",
        parts.subList(first, parts.size()));
  }

  private static String title(String title, CheckOutline said) {
    int all = said.incidents().size();
    return title + (all > MOST_FINDINGS ? " (the worst " + MOST_FINDINGS + " of " + all + ")" : "");
  }

  private static List<Page.Item> findings(CheckOutline said, Chart chart) {
    List<Incident> incidents = said.incidents();
    boolean few =
        incidents.stream().filter(incident -> incident.verdict() == Verdict.FAIL).count()
            <= MOST_OPEN;
    return incidents.stream()
        .limit(MOST_FINDINGS)
        .map(
            incident ->
                new Page.Item(
                    incident.verdict().label(),
                    TextEscaper.line(incident.subject().id()),
                    TextEscaper.line(said.summary(incident)),
                    view(incident, chart),
                    fields(CheckOutline.fields(incident, MESSAGE_LINES, MESSAGE_WIDTH)),
                    few && incident.verdict() == Verdict.FAIL))
        .toList();
  }

  private static String view(Incident incident, Chart chart) {
    Span span = incident.first().span().intersect(chart.extent());
    long margin = Math.max(Ticks.of(Duration.ofMinutes(1)), (span.to() - span.from()) / 4);
    return "#from="
        + Ticks.instant(span.from() - margin)
        + "&to="
        + Ticks.instant(span.to() + margin)
        + "&lane="
        + URLEncoder.encode(TextEscaper.line(incident.subject().id()), UTF_8)
        + "&at="
        + Ticks.instant(span.from());
  }

  /** All but the head. */
  private static List<Page.Part> parts(List<Outline.Section> sections) {
    return sections.stream()
        .filter(section -> !section.title().isEmpty())
        .map(
            section ->
                new Page.Part(
                    TextEscaper.line(section.title()),
                    fields(section.lines()),
                    section.table().stream()
                        .map(row -> row.stream().map(TextEscaper::line).toList())
                        .toList(),
                    section.closed()))
        .toList();
  }

  private static List<Page.Field> fields(List<Map.Entry<String, String>> lines) {
    List<Page.Field> fields = new ArrayList<>();
    for (Map.Entry<String, String> line : lines) {
      Page.Field last = fields.isEmpty() ? null : fields.get(fields.size() - 1);
      if (line.getKey().isEmpty() && last != null && !last.label().isEmpty()) {
        fields.set(
            fields.size() - 1,
            new Page.Field(last.label(), last.text() + "\n" + TextEscaper.line(line.getValue())));
      } else {
        fields.add(
            new Page.Field(TextEscaper.line(line.getKey()), TextEscaper.line(line.getValue())));
      }
    }
    return fields;
  }
}
