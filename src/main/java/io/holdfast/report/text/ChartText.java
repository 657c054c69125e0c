package io.holdfast.report.text;

import io.holdfast.judge.ResultTruths;
import io.holdfast.judge.Violation;
import io.holdfast.recording.Recording;
import io.holdfast.report.chart.Chart;
import io.holdfast.report.chart.Lane;
import io.holdfast.report.model.Incident;
import io.holdfast.report.prose.Phrases;
import io.holdfast.report.prose.Terminal;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.report.prose.TimeFormatter;
import io.holdfast.report.text.CharacterRow.Glyph;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleText;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws charts for a terminal. */
record ChartText(Terminal terminal, TimeFormatter times) {
  /** With more lanes than this, those in which nothing happens are only counted. */
  private static final int MAX_LANES = 60;

  private static final int MAX_NAME_WIDTH = 40;
  private static final int MAX_INCIDENT_WIDTH = 48;

  void write(Chart chart, Writer out) throws IOException {
    List<Lane> unfolded =
        chart.lanes().stream().filter(lane -> lane.foldedUnder().isEmpty()).toList();
    List<Lane> drawn =
        unfolded.stream()
            .filter(lane -> unfolded.size() <= MAX_LANES || !lane.isQuiet(chart.focus()))
            .toList();
    List<Lane> rows = Stream.concat(chart.bands().stream(), drawn.stream()).toList();
    int longest = rows.stream().mapToInt(lane -> lane.name().length()).max().orElse(0);
    int nameWidth = Math.min(longest, Math.min(MAX_NAME_WIDTH, terminal.width() * 3 / 10));
    int width = terminal.width() - nameWidth - 1;
    out.write(" ".repeat(nameWidth + 1) + axis(chart.focus(), width) + "\n");
    List<CharacterRow> strips = new ArrayList<>();
    for (Lane lane : rows) {
      String name = Phrases.padded(abbreviateMiddle(lane.name(), nameWidth), nameWidth + 1);
      CharacterRow strip = new CharacterRow(chart.focus(), width).draw(lane);
      strips.add(strip);
      out.write((name + strip.text(terminal)).stripTrailing() + "\n");
      if (lane.timeGuessed()) {
        out.write(" ".repeat(nameWidth + 1) + "(the time is not on record)\n");
      }
    }
    if (drawn.size() < unfolded.size()) {
      int quiet = unfolded.size() - drawn.size();
      out.write("and " + Phrases.count(quiet, "quiet subject") + "\n");
    }
    out.write(folded(chart) + CharacterRow.legend(strips, terminal) + "\n");
  }

  private static String folded(Chart chart) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    chart.lanes().stream()
        .map(Lane::foldedUnder)
        .filter(kind -> !kind.isEmpty())
        .forEach(kind -> counts.merge(kind, 1, Integer::sum));
    String kinds =
        counts.entrySet().stream()
            .map(kind -> kind.getValue() + " " + kind.getKey())
            .collect(Collectors.joining(", "));
    return kinds.isEmpty()
        ? ""
        : "not drawn, with no unexpected outage or fault on record: "
            + TextEscaper.line(kinds)
            + "\n";
  }

  /**
   * Returns three labelled rows: the violation, the time in which its rule applies, and an axis.
   * There are none if nothing is known around the violation.
   */
  List<Map.Entry<String, String>> incident(Recording recording, Incident incident, int room) {

    Violation violation = incident.worst().violation();
    Rule.Case rule = violation.ruleCase();
    ResultTruths truths = violation.truths();
    Span recorded = new Span(Ticks.BEGINNING + 1, recording.end());
    Span violated = violation.span();
    Span whole =
        truths.scope().spans(Truth.SURE, recorded).stream()
            .filter(violated::overlaps)
            .reduce(violated, Span::hull);
    long margin = Math.max(Ticks.of(Duration.ofSeconds(5)), (whole.to() - whole.from()) / 10);
    Span view = new Span(whole.from() - margin, whole.to() + margin).intersect(recorded);
    Span beforehand = new Span(view.from(), violated.from());
    if (truths.known().max(beforehand) < Truth.SURE
        && truths.known().max(new Span(violated.to(), view.to())) < Truth.SURE) {
      return List.of();
    }
    int width = Math.max(Math.min(room, 16), Math.min(MAX_INCIDENT_WIDTH, room * 11 / 20));
    CharacterRow subject =
        new CharacterRow(view, width)
            .draw(view, Glyph.NORMAL)
            .draw(truths.known().not(), Glyph.UNKNOWN);
    violation.episodes().forEach(episode -> subject.draw(episode, Glyph.VIOLATION));
    if (violation.episodes().isEmpty()) {
      subject.draw(violated, Glyph.VIOLATION);
    }
    CharacterRow scope =
        new CharacterRow(view, width)
            .draw(view, Glyph.NORMAL)
            .draw(truths.scope().uncertain(), Glyph.UNKNOWN)
            .draw(truths.scope(), Glyph.BAND);
    String condition = rule.scope() == null ? "on record" : RuleText.of(rule.scope());
    return List.of(
        Map.entry("subject", subject.text(terminal) + caption(violation.what(), room - width)),
        Map.entry("while", scope.text(terminal) + caption(condition, room - width)),
        Map.entry("", axis(view, width)));
  }

  private static String caption(String text, int room) {
    return room < 10 ? "" : "  " + TextEscaper.line(text, room - 2);
  }

  /** Labels both ends and some columns between. Each label but the last starts at its column. */
  private String axis(Span view, int width) {
    String last = times.axisLabel(view.to(), view);
    int room = width - last.length();
    int labels = Math.max(1, room / (last.length() + 10));
    StringBuilder axis = new StringBuilder();
    for (int i = 0; i < labels; i++) {
      int column = i * room / labels;
      long tick = view.from() + (view.to() - view.from()) / width * column;
      axis.append(" ".repeat(column - axis.length())).append(times.axisLabel(tick, view));
    }
    return axis.length() < room ? Phrases.padded(axis.toString(), room) + last : axis.toString();
  }

  /** Cuts the middle of a name, because names differ at the end as often as at the start. */
  private static String abbreviateMiddle(String name, int width) {
    int[] points = TextEscaper.line(name).codePoints().toArray();
    int tail = (width - 1) / 2;
    return points.length <= width
        ? new String(points, 0, points.length)
        : new String(points, 0, width - 1 - tail)
            + "~"
            + new String(points, points.length - tail, tail);
  }
}
