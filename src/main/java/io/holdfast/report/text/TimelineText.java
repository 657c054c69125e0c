package io.holdfast.report.text;

import io.holdfast.evidence.Warning;
import io.holdfast.report.chart.Chart;
import io.holdfast.report.model.TimelineReport;
import io.holdfast.report.model.TimelineReport.Change;
import io.holdfast.report.prose.Outline;
import io.holdfast.report.prose.Outline.Section;
import io.holdfast.report.prose.Phrases;
import io.holdfast.report.prose.ReportHeader;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.report.prose.Table;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.report.prose.TimeFormatter;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Ticks;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Writes a timeline for people: the chart, then a line for each change. */
public final class TimelineText {
  private static final int DETAIL_WIDTH = 100;

  private final TimelineReport report;
  private final TimeFormatter times;
  private final List<Change> changes;

  public TimelineText(TimelineReport report) {
    this.report = report;
    this.times = new TimeFormatter(report.recording());
    this.changes = report.changes().stream().filter(this::isListed).toList();
  }

  public void write(ReportOptions options, Writer out) throws IOException {
    ReportHeader.of(report.recording()).writeText(options, out);
    if (!report.subjects().isEmpty()) {
      out.write("\n");
      new ChartText(options.terminal(), times).write(Chart.of(report), out);
    }
    if (report.around() != null) {
      writeRows(options.bold(focusTitle()), report.abnormalAtFocus(), out);
    }
    if (!changes.isEmpty()) {
      writeRows(options.bold("Changes"), changes, out);
    }
    out.write("\n" + headline() + "\n");
    for (Warning warning : report.recording().warnings()) {
      out.write(TextEscaper.line(warning.toString()) + "\n");
    }
  }

  private void writeRows(String title, List<Change> listed, Writer out) throws IOException {
    List<List<String>> rows = table(listed).rows(Integer.MAX_VALUE);
    out.write("\n" + title + "\n");
    Outline.writeColumns(rows.subList(1, rows.size()), "", out);
  }

  /** The timeline without its chart, and with at most {@code maxRows} in each table. */
  public Outline outline(int maxRows) {
    List<Section> sections = new ArrayList<>(List.of(ReportHeader.of(report.recording())));
    sections.addAll(
        Section.nonEmpty(
            table(report.abnormalAtFocus()).section(focusTitle(), maxRows),
            Section.warnings(report.recording().warnings()),
            table(changes).section("Changes", maxRows).collapse()));
    return new Outline("TIMELINE", headline(), sections);
  }

  private String headline() {
    return Phrases.count(changes.size(), "change")
        + (report.around() == null ? "" : " from " + times.span(report.time()));
  }

  private String focusTitle() {
    String suffix = report.abnormalAtFocus().isEmpty() ? " nothing on record was amiss" : "";
    return report.around() == null ? "" : "At " + times.time(report.around()) + suffix;
  }

  private Table<Change> table(List<Change> listed) {
    Table<Change> table =
        new Table<>(listed).column("time", c -> times.time(c.segment().span().from()));
    Long around = report.around();
    if (around != null) {
      table.column("offset", change -> offset(around, change.segment().span().from()));
    }
    return table
        .column("subject", change -> Phrases.shortId(change.subject()))
        .column(
            "state",
            c -> c.signal() + "=" + c.segment().value() + Phrases.basisSuffix(c.segment().basis()))
        .column("reason and message", change -> detail(change.segment().state()));
  }

  private static String offset(long from, long to) {
    Duration offset = Duration.between(Ticks.instant(from), Ticks.instant(to));
    return (offset.isNegative() ? "-" : "+") + Durations.format(offset.abs());
  }

  private static String detail(State state) {
    return TextEscaper.line(Phrases.join(": ", state.reason(), state.message()), DETAIL_WIDTH);
  }

  /** Lists observed values, and inferred values that are abnormal. The rest are initial values. */
  private boolean isListed(Change change) {
    Segment segment = change.segment();
    String normal = report.recording().normal(change.subject(), change.signal());
    boolean abnormal = normal != null && !segment.is(normal);
    return !segment.is(Names.ABSENT)
        && (segment.basis() == Basis.OBSERVED || (segment.basis() == Basis.INFERRED && abnormal));
  }
}
