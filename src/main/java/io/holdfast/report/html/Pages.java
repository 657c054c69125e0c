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
import io.holdfast.report.prose.IncidentDetails;
import io.holdfast.report.prose.Outline;
import io.holdfast.report.prose.ReplayOutline;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.report.prose.TimeFormatter;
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
  private static final Page.Incidents NO_INCIDENTS = new Page.Incidents("", List.of());
  private static final int MAX_INCIDENTS = 300;
  private static final int MAX_OPEN = 4;
  private static final int MAX_ROWS = 500;
  private static final int MESSAGE_LINES = 6;
  private static final int MESSAGE_WIDTH = 500;

  private Pages() {}

  public static Page ofCheck(CheckReport report, ReportOptions options) {
    Outline outline = new CheckOutline(report, options).outlineWith(List.of());
    Chart chart = Chart.of(report);
    String model = ChartModel.of(report.recording(), chart, Map.of());
    return page(outline, 0, List.of(), incidents("Findings", report, options, chart), model);
  }

  public static Page ofTimeline(TimelineReport report) {
    String model = ChartModel.of(report.recording(), Chart.of(report), Map.of());
    return page(new TimelineText(report).outline(MAX_ROWS), 0, List.of(), NO_INCIDENTS, model);
  }

  public static Page ofReplay(ReplayReport report, ReportOptions options) {
    Chart chart = Chart.of(report.before());
    Map<String, Chart> after = new LinkedHashMap<>();
    report.scenarios().forEach(one -> after.put(one.whatIf().name(), Chart.of(one.after())));
    return page(
        ReplayOutline.of(report),
        Integer.MAX_VALUE,
        report.scenarios().size() > 1 ? List.of(Plots.sweep(report)) : List.of(),
        incidents("Findings as recorded", report.before(), options, chart),
        ChartModel.of(report.before().recording(), chart, after));
  }

  public static Page ofFleet(FleetReport report) {
    Summary summary = report.summary();
    List<Page.Figure> figures =
        Stream.of(HeatMap.of(summary), Plots.episodeLengths(summary), Plots.whatIfs(summary))
            .flatMap(Optional::stream)
            .toList();
    boolean regressed = report.baseline() != null && !report.baseline().regressions().isEmpty();
    return page(FleetOutline.of(report), regressed ? 1 : 0, figures, NO_INCIDENTS, "");
  }

  /** Puts the first {@code above} titled sections before the figures, and the rest at the end. */
  private static Page page(
      Outline outline,
      int above,
      List<Page.Figure> figures,
      Page.Incidents incidents,
      String model) {
    List<Page.Field> header = List.of();
    List<Page.Part> parts = new ArrayList<>();
    for (Outline.Section section : outline.sections()) {
      if (section.title().isEmpty()) {
        header = fields(section.lines());
      } else {
        String title = TextEscaper.line(section.title());
        List<List<String>> table = TextEscaper.rows(section.table());
        parts.add(new Page.Part(title, fields(section.lines()), table, section.collapsed()));
      }
    }
    return new Page(
        outline.status(),
        TextEscaper.line(outline.headline()),
        header,
        figures,
        parts.stream().limit(above).toList(),
        incidents,
        model,
        parts.stream().skip(above).toList());
  }

  private static Page.Incidents incidents(
      String title, CheckReport report, ReportOptions options, Chart chart) {
    TimeFormatter times = new TimeFormatter(report.recording());
    List<Incident> all = new CheckOutline(report, options).incidents();
    long failures = all.stream().filter(incident -> incident.verdict() == Verdict.FAIL).count();
    List<Page.Item> items = new ArrayList<>();
    for (Incident incident : all.stream().limit(MAX_INCIDENTS).toList()) {
      items.add(
          new Page.Item(
              incident.verdict().label(),
              TextEscaper.line(incident.subject().id()),
              TextEscaper.line(IncidentDetails.summary(incident, times)),
              view(incident, chart),
              fields(IncidentDetails.fields(incident, MESSAGE_LINES, MESSAGE_WIDTH)),
              failures <= MAX_OPEN && incident.verdict() == Verdict.FAIL));
    }
    String shown = " (the worst " + items.size() + " of " + all.size() + ")";
    return new Page.Incidents(items.size() < all.size() ? title + shown : title, items);
  }

  /** The URL fragment that zooms the chart to an incident. */
  private static String view(Incident incident, Chart chart) {
    Span span = incident.first().span().intersect(chart.extent());
    long margin = Math.max(Ticks.of(Duration.ofMinutes(1)), (span.to() - span.from()) / 4);
    return "#from=%s&to=%s&lane=%s&at=%s"
        .formatted(
            Ticks.instant(span.from() - margin),
            Ticks.instant(span.to() + margin),
            URLEncoder.encode(TextEscaper.line(incident.subject().id()), UTF_8),
            Ticks.instant(span.from()));
  }

  /** Joins each labelled line with the unlabelled lines that continue it. */
  private static List<Page.Field> fields(List<Map.Entry<String, String>> lines) {
    List<Page.Field> fields = new ArrayList<>();
    for (Map.Entry<String, String> line : lines) {
      Page.Field last = fields.isEmpty() ? null : fields.get(fields.size() - 1);
      String text = TextEscaper.line(line.getValue());
      if (line.getKey().isEmpty() && last != null && !last.label().isEmpty()) {
        fields.set(fields.size() - 1, new Page.Field(last.label(), last.text() + "\n" + text));
      } else {
        fields.add(new Page.Field(TextEscaper.line(line.getKey()), text));
      }
    }
    return fields;
  }
}
