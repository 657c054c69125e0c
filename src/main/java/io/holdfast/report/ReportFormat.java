package io.holdfast.report;

import io.holdfast.explain.Explanation;
import io.holdfast.report.data.Csv;
import io.holdfast.report.data.ExplainJson;
import io.holdfast.report.data.FleetJson;
import io.holdfast.report.data.Json;
import io.holdfast.report.data.Junit;
import io.holdfast.report.data.ReplayJson;
import io.holdfast.report.data.TimelineCsv;
import io.holdfast.report.html.Html;
import io.holdfast.report.html.Page;
import io.holdfast.report.html.Pages;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.FleetReport;
import io.holdfast.report.model.ReplayReport;
import io.holdfast.report.model.TimelineReport;
import io.holdfast.report.prose.CheckOutline;
import io.holdfast.report.prose.ExplainOutline;
import io.holdfast.report.prose.FleetOutline;
import io.holdfast.report.prose.Outline;
import io.holdfast.report.prose.ReplayOutline;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.report.text.CheckText;
import io.holdfast.report.text.Markdown;
import io.holdfast.report.text.TimelineText;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.BiFunction;

/** A way to write a report of type {@code R}, with its name and its files' extension. */
public record ReportFormat<R>(String name, String extension, Writes<R> writer) {
  /** Writes one report. */
  public interface Writes<R> {
    void write(R report, ReportOptions style, Writer out) throws IOException;
  }

  public static List<ReportFormat<CheckReport>> ofCheck() {
    return List.of(
        text(CheckText::write),
        json(Json::writeCheck),
        new ReportFormat<>("junit", "xml", Junit::write),
        markdown((report, style) -> new CheckOutline(report, style).outline()),
        html(Pages::ofCheck));
  }

  public static List<ReportFormat<TimelineReport>> ofTimeline() {
    return List.of(
        text(TimelineText::write),
        json(Json::writeTimeline),
        new ReportFormat<>("csv", "csv", TimelineCsv::write),
        markdown((report, style) -> new TimelineText(report).outline(Integer.MAX_VALUE)),
        html((report, style) -> Pages.ofTimeline(report)));
  }

  public static List<ReportFormat<Explanation>> ofExplain() {
    return List.of(
        text((story, style, out) -> ExplainOutline.of(story).writeText(style, out)),
        json(ExplainJson::write),
        markdown((story, style) -> ExplainOutline.of(story)));
  }

  public static List<ReportFormat<ReplayReport>> ofReplay() {
    return List.of(
        text((report, style, out) -> new ReplayOutline(report).outline().writeText(style, out)),
        json(ReplayJson::write),
        markdown((report, style) -> new ReplayOutline(report).outline()),
        html(Pages::ofReplay));
  }

  public static List<ReportFormat<FleetReport>> ofFleet() {
    return List.of(
        text((report, style, out) -> new FleetOutline(report).outline().writeText(style, out)),
        json(FleetJson::write),
        new ReportFormat<>("csv", "csv", Csv::writeFleet),
        markdown((report, style) -> new FleetOutline(report).outline()),
        html((report, style) -> Pages.ofFleet(report)));
  }

  private static <R> ReportFormat<R> text(Writes<R> writer) {
    return new ReportFormat<>("text", "txt", writer);
  }

  private static <R> ReportFormat<R> json(Writes<R> writer) {
    return new ReportFormat<>("json", "json", writer);
  }

  private static <R> ReportFormat<R> markdown(BiFunction<R, ReportOptions, Outline> outline) {
    return new ReportFormat<>(
        "markdown",
        "md",
        (report, style, out) -> Markdown.write(outline.apply(report, style), out));
  }

  private static <R> ReportFormat<R> html(BiFunction<R, ReportOptions, Page> page) {
    return new ReportFormat<>(
        "html", "html", (report, style, out) -> Html.write(page.apply(report, style), out));
  }
}
