package io.holdfast.report.text;

import io.holdfast.judge.ResultTruths;
import io.holdfast.recording.Recording;
import io.holdfast.report.chart.Chart;
import io.holdfast.report.chart.Lane;
import io.holdfast.report.model.Incident;
import io.holdfast.report.prose.Phrases;
import io.holdfast.report.prose.Terminal;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.report.prose.TimeFormatter;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleText;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Charts for a terminal. */
record ChartText(Terminal screen, TimeFormatter words) {
  /** With more lanes than this, those in which nothing happens are only counted. */
  private static final int MOST_LANES = 60;

  private static final int LONGEST_NAME = 40;
  private static final int WIDEST_STRIP = 48;

  void write(Chart chart, Writer out) throws IOException {
    List<Lane> drawn =
        chart.lanes().stream()
            .filter(lane -> chart.lanes().size() <= MOST_LANES || !lane.isQuiet(chart.focus()))
            .toList();
    int names =
        Math.min(
            Math.min(LONGEST_NAME, screen.width() * 3 / 10),
            Stream.concat(chart.bands().stream(), drawn.stream())
                .mapToInt(lane -> lane.name().length())
                .max()
                .orElse(0));
    int width = screen.width() - names - 1;
    out.write(" ".repeat(names + 1) + axis(chart.focus(), width) + "\n");
    for (Lane lane : Stream.concat(chart.bands().stream(), drawn.stream()).toList()) {
      out.write(
          (Phrases.padded(shortened(lane.name(), names), names + 1)
                      + new CharacterRow(chart.focus(), width).paint(lane).text(screen))
                  .stripTrailing()
              + "\n");
    }
    if (drawn.size() < chart.lanes().size()) {
      out.write(
          "and " + Phrases.count(chart.lanes().size() - drawn.size(), "quiet subject") + "\n");
    }
    out.write(CharacterRow.legend(screen) + "\n");
  }

  /**
   * A violation over the time in which its rule applies: two lanes and an axis, each with a label.
   */
  List<Map.Entry<String, String>> strip(
      Recording recording, Subject subject, Incident.Breaking broken, int room) {
    Rule.Case rule =
        broken.result().rule().cases().stream()
            .filter(one -> broken.violation().what().equals(one.finding()))
            .findFirst()
            .orElse(broken.result().decisive());
    ResultTruths backdrop = ResultTruths.of(recording, subject, rule);
    Span recorded = new Span(Ticks.BEGINNING + 1, recording.end());
    Span fault = broken.violation().span();
    Span whole =
        backdrop.scope().spans(Truth.SURE, recorded).stream()
            .filter(fault::overlaps)
            .reduce(fault, Span::hull);
    long margin = Math.max(Ticks.of(Duration.ofSeconds(5)), (whole.to() - whole.from()) / 10);
    Span view = new Span(whole.from() - margin, whole.to() + margin).intersect(recorded);
    int width = Math.max(Math.min(room, 16), Math.min(WIDEST_STRIP, room * 11 / 20));
    CharacterRow own =
        new CharacterRow(view, width)
            .paint(view, CharacterRow.Glyph.NORMAL)
            .paint(backdrop.known().not(), CharacterRow.Glyph.UNKNOWN);
    broken
        .violation()
        .episodes()
        .forEach(episode -> own.paint(episode, CharacterRow.Glyph.VIOLATION));
    if (broken.violation().episodes().isEmpty()) {
      own.paint(fault, CharacterRow.Glyph.VIOLATION);
    }
    CharacterRow scope =
        new CharacterRow(view, width)
            .paint(view, CharacterRow.Glyph.NORMAL)
            .paint(backdrop.scope().uncertain(), CharacterRow.Glyph.UNKNOWN)
            .paint(backdrop.scope(), CharacterRow.Glyph.BAND);
    return List.of(
        Map.entry("subject", own.text(screen) + caption(broken.violation().what(), room - width)),
        Map.entry(
            "while",
            scope.text(screen)
                + caption(
                    rule.scope() == null ? "on record" : RuleText.of(rule.scope()), room - width)),
        Map.entry("", axis(view, width)));
  }

  private static String caption(String text, int room) {
    return room < 10 ? "" : "  " + TextEscaper.line(text, room - 2);
  }

  /**
   * The times of both ends and of some columns between. A label begins at its column, but for the
   * last.
   */
  private String axis(Span view, int width) {
    String last = words.axisLabel(view.to(), view);
    int room = width - last.length();
    int labels = Math.max(1, room / (last.length() + 10));
    StringBuilder axis = new StringBuilder();
    for (int i = 0; i < labels; i++) {
      int column = i * room / labels;
      axis.append(" ".repeat(column - axis.length()))
          .append(words.axisLabel(view.from() + (view.to() - view.from()) / width * column, view));
    }
    return axis.length() < room ? Phrases.padded(axis.toString(), room) + last : axis.toString();
  }

  /** Names differ at their ends as often as at their starts. */
  private static String shortened(String name, int width) {
    int[] points = TextEscaper.line(name).codePoints().toArray();
    int tail = (width - 1) / 2;
    return points.length <= width
        ? new String(points, 0, points.length)
        : new String(points, 0, width - 1 - tail)
            + "~"
            + new String(points, points.length - tail, tail);
  }
}
