package io.holdfast.report;

import io.holdfast.explain.Explanation;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A way to write a report of type {@code R}, with its name and its files' extension. */
public record ReportFormat<R>(String name, String extension, Writes<R> writer) {
  public static final List<ReportFormat<CheckReport>> OF_CHECK =
      List.of(
          new ReportFormat<>("text", "txt", CheckText::write),
          new ReportFormat<>("json", "json", Json::writeCheck),
          new ReportFormat<>("junit", "xml", Junit::write));

  public static final List<ReportFormat<TimelineReport>> OF_TIMELINE =
      List.of(
          new ReportFormat<>("text", "txt", TimelineText::write),
          new ReportFormat<>("json", "json", Json::writeTimeline));

  public static final List<ReportFormat<Explanation>> OF_EXPLAIN =
      outlined(ExplainOutline::of, List.of(new ReportFormat<>("json", "json", ExplainJson::write)));

  public static final List<ReportFormat<ReplayReport>> OF_REPLAY =
      outlined(
          report -> new ReplayOutline(report).outline(),
          List.of(new ReportFormat<>("json", "json", ReplayJson::write)));

  public static final List<ReportFormat<FleetReport>> OF_FLEET =
      outlined(
          report -> new FleetOutline(report).outline(),
          List.of(
              new ReportFormat<>("json", "json", FleetJson::write),
              new ReportFormat<>("csv", "csv", Csv::writeFleet)));

  private static <R> List<ReportFormat<R>> outlined(
      Function<R, Outline> outline, List<ReportFormat<R>> others) {
    return Stream.concat(
            Stream.of(
                new ReportFormat<R>(
                    "text",
                    "txt",
                    (report, style, out) -> outline.apply(report).writeText(style, out)),
                new ReportFormat<R>(
                    "markdown",
                    "md",
                    (report, style, out) -> outline.apply(report).writeMarkdown(out))),
            others.stream())
        .toList();
  }

  /** Writes one report. */
  public interface Writes<R> {
    void write(R report, Style style, Writer out) throws IOException;
  }
}
