package io.holdfast.report.text;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.Warning;
import io.holdfast.report.chart.Chart;
import io.holdfast.report.model.TimelineReport;
import io.holdfast.report.model.TimelineReport.Change;
import io.holdfast.report.prose.Outline;
import io.holdfast.report.prose.Phrases;
import io.holdfast.report.prose.ReportHeader;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.report.prose.TimeFormatter;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Ticks;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A timeline for people: the chart, then one line a change. */
public record TimelineText(TimelineReport report, TimeFormatter words) {
  private static final int EXPLANATION_WIDTH = 100;

  public TimelineText(TimelineReport report) {
    this(report, new TimeFormatter(report.recording()));
  }

  public static void write(TimelineReport report, ReportOptions style, Writer out)
      throws IOException {
    TimelineText text = new TimelineText(report);
    ReportHeader.write(report.recording(), out);
    if (!report.subjects().isEmpty()) {
      out.write("\n");
      new ChartText(style.screen(), text.words).write(Chart.of(report), out);
    }
    List<Change> news = text.news();
    if (report.around() != null) {
      out.write("\n" + style.bold(text.moment()) + "\n");
      Outline.writeColumns(report.inForce().stream().map(text::row).toList(), "", out);
    }
    out.write(news.isEmpty() ? "" : "\n" + style.bold("Changes") + "\n");
    Outline.writeColumns(news.stream().map(text::row).toList(), "", out);
    out.write("\n" + text.headline() + "\n");
    for (Warning warning : report.recording().warnings()) {
      out.write(TextEscaper.line(warning.toString()) + "\n");
    }
  }

  /** The same without the chart, and with at most so many changes. */
  public Outline outline(int most) {
    List<String> headings =
        Stream.of(
                "time",
                report.around() == null ? "" : "offset",
                "subject",
                "state",
                "reason and message")
            .filter(one -> !one.isEmpty())
            .toList();
    List<Outline.Section> sections =
        new ArrayList<>(List.of(new Outline.Section("", ReportHeader.lines(report.recording()))));
    if (!report.inForce().isEmpty()) {
      sections.add(
          Outline.Section.table(
              moment(), headings, report.inForce().stream().map(this::row).toList(), most));
    }
    sections.addAll(Outline.mind(report.recording().warnings()));
    if (!news().isEmpty()) {
      sections.add(
          Outline.Section.table("Changes", headings, news().stream().map(this::row).toList(), most)
              .folded());
    }
    return new Outline("TIMELINE", headline(), sections);
  }

  private String headline() {
    return Phrases.count(news().size(), "change")
        + (report.around() == null ? "" : " from " + words.span(report.time()));
  }

  private String moment() {
    return "At "
        + words.time(requireNonNull(report.around()))
        + (report.inForce().isEmpty() ? " nothing on record was amiss" : "");
  }

  private List<String> row(Change change) {
    Segment segment = change.segment();
    List<String> row = new ArrayList<>(List.of(words.time(segment.span().from())));
    if (report.around() != null) {
      Duration offset =
          Duration.between(Ticks.instant(report.around()), Ticks.instant(segment.span().from()));
      row.add((offset.isNegative() ? "-" : "+") + Durations.format(offset.abs()));
    }
    row.add(change.subject().isOperator() ? change.subject().name() : change.subject().id());
    row.add(
        change.signal()
            + "="
            + segment.value()
            + (segment.basis() == Basis.OBSERVED ? "" : " (" + segment.basis().label() + ")"));
    row.add(
        TextEscaper.line(
            Stream.of(segment.state().reason(), segment.state().message())
                .filter(part -> part != null && !part.isEmpty())
                .collect(Collectors.joining(": ")),
            EXPLANATION_WIDTH));
    return row;
  }

  /** What was recorded, and what is inferred to have been wrong. The rest is only a start value. */
  private List<Change> news() {
    return report.changes().stream()
        .filter(
            change -> {
              Segment segment = change.segment();
              String normal = report.recording().normal(change.subject(), change.signal());
              return !segment.is(Names.ABSENT)
                  && (segment.basis() == Basis.OBSERVED
                      || (segment.basis() == Basis.INFERRED
                          && normal != null
                          && !segment.is(normal)));
            })
        .toList();
  }
}
