package io.holdfast.report;

import io.holdfast.explain.Explanation;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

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
      List.of(
          new ReportFormat<>(
              "text", "txt", (story, style, out) -> ExplainOutline.of(story).writeText(style, out)),
          new ReportFormat<>(
              "markdown", "md", (story, style, out) -> ExplainOutline.of(story).writeMarkdown(out)),
          new ReportFormat<>("json", "json", ExplainJson::write));

  /** Writes one report. */
  public interface Writes<R> {
    void write(R report, Style style, Writer out) throws IOException;
  }
}
