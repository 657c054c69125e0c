package io.holdfast.report;

import io.holdfast.explain.Explanation;
import io.holdfast.report.data.CheckJson;
import io.holdfast.report.data.Csv;
import io.holdfast.report.data.ExplainJson;
import io.holdfast.report.data.FleetJson;
import io.holdfast.report.data.Junit;
import io.holdfast.report.data.RecordingJson;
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

/** One format of a report of type {@code R}: its name, its file extension and its writer. */
public record ReportFormat<R>(String name, String extension, ReportWriter<R> writer) {
  public interface ReportWriter<R> {
    void write(R report, ReportOptions options, Writer out) throws IOException;
  }

  public static List<ReportFormat<CheckReport>> ofCheck() {
    return List.of(
        text(CheckText::write),
        json(CheckJson::write),
        new ReportFormat<>("junit", "xml", Junit::write),
        markdown((report, options) -> new CheckOutline(report, options).outline()),
        html(Pages::ofCheck));
  }

  public static List<ReportFormat<TimelineReport>> ofTimeline() {
    return List.of(
        text((report, options, out) -> new TimelineText(report).write(options, out)),
        json((report, options, out) -> RecordingJson.writeTimeline(report, out)),
        csv((report, options, out) -> TimelineCsv.write(report, out)),
        markdown((report, options) -> new TimelineText(report).outline(Integer.MAX_VALUE)),
        html((report, options) -> Pages.ofTimeline(report)));
  }

  public static List<ReportFormat<Explanation>> ofExplain() {
    return List.of(
        text((report, options, out) -> ExplainOutline.of(report).writeText(options, out)),
        json((report, options, out) -> ExplainJson.write(report, out)),
        markdown((report, options) -> ExplainOutline.of(report)),
        html((report, options) -> Pages.ofExplain(report)));
  }

  public static List<ReportFormat<ReplayReport>> ofReplay() {
    return List.of(
        text((report, options, out) -> ReplayOutline.of(report).writeText(options, out)),
        json(ReplayJson::write),
        markdown((report, options) -> ReplayOutline.of(report)),
        html(Pages::ofReplay));
  }

  public static List<ReportFormat<FleetReport>> ofFleet() {
    return List.of(
        text((report, options, out) -> FleetOutline.of(report).writeText(options, out)),
        json((report, options, out) -> FleetJson.write(report, out)),
        csv((report, options, out) -> Csv.writeFleet(report, out)),
        markdown((report, options) -> FleetOutline.of(report)),
        html((report, options) -> Pages.ofFleet(report)));
  }

  private static <R> ReportFormat<R> text(ReportWriter<R> writer) {
    return new ReportFormat<>("text", "txt", writer);
  }

  private static <R> ReportFormat<R> json(ReportWriter<R> writer) {
    return new ReportFormat<>("json", "json", writer);
  }

  private static <R> ReportFormat<R> csv(ReportWriter<R> writer) {
    return new ReportFormat<>("csv", "csv", writer);
  }

  private static <R> ReportFormat<R> markdown(BiFunction<R, ReportOptions, Outline> outline) {
    return new ReportFormat<>(
        "markdown",
        "md",
        (report, options, out) -> Markdown.write(outline.apply(report, options), out));
  }

  private static <R> ReportFormat<R> html(BiFunction<R, ReportOptions, Page> page) {
    return new ReportFormat<>(
        "html", "html", (report, options, out) -> Html.write(page.apply(report, options), out));
  }
}
