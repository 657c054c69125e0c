package io.holdfast.report.html;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.judge.Coincidence;
import io.holdfast.judge.Violation;
import io.holdfast.recording.Recording;
import io.holdfast.report.chart.Chart;
import io.holdfast.report.chart.Lane;
import io.holdfast.report.model.Incident;
import io.holdfast.report.prose.IncidentDetails;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.report.prose.TimeFormatter;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A chart as the JSON that {@code model.js} reads. Times are milliseconds from the chart's start,
 * and each text is stored once and named by its index.
 */
final class ChartModel {
  /** The most characters that all texts together may have. Beyond it, the longest are cut. */
  private static final int MAX_TOTAL_LENGTH = 300_000;

  private static final int MIN_CUT_LENGTH = 120;

  private final Chart chart;
  private final TimeFormatter times;
  private final JsonGenerator json;
  private final Map<String, Integer> texts = new LinkedHashMap<>();

  private ChartModel(Chart chart, TimeFormatter times, JsonGenerator json) {
    this.chart = chart;
    this.times = times;
    this.json = json;
  }

  /** Returns "" if there are no lanes. {@code after} maps each what-if's name to its chart. */
  static String of(Recording recording, Chart chart, Map<String, Chart> after) {
    if (chart.lanes().isEmpty()) {
      return "";
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      new ChartModel(chart, new TimeFormatter(recording), json).write(after);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private void write(Map<String, Chart> after) throws IOException {
    json.writeStartObject();
    json.writeNumberField("origin", Ticks.instant(chart.extent().from()).toEpochMilli());
    json.writeNumberField("length", time(chart.extent().to()));
    json.writeStringField("clock", times.precision().name());
    json.writeNumberField("now", TimePrecision.NOW.toEpochMilli());
    span("focus", chart.focus());
    lanes("bands", chart.bands());
    lanes("lanes", chart.lanes());
    Map<String, List<Object>> before =
        chart.lanes().stream()
            .collect(Collectors.toMap(Lane::id, ChartModel::content, (one, same) -> one));
    json.writeArrayFieldStart("scenarios");
    for (Map.Entry<String, Chart> scenario : after.entrySet()) {
      json.writeStartObject();
      json.writeStringField("name", TextEscaper.line(scenario.getKey()));
      Stream<Lane> lanes = scenario.getValue().lanes().stream();
      lanes("lanes", lanes.filter(l -> !content(l).equals(before.get(l.id()))).toList());
      json.writeEndObject();
    }
    json.writeEndArray();
    int maxLength = maxLength();
    json.writeArrayFieldStart("texts");
    for (String text : texts.keySet()) {
      String cut =
          text.length() > maxLength
              ? text.substring(0, text.offsetByCodePoints(0, text.codePointCount(0, maxLength) - 1))
                  + "..."
              : text;
      json.writeString(cut.lines().map(TextEscaper::line).collect(Collectors.joining("\n")));
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private int maxLength() {
    int maxLength = 1 << 13;
    while (maxLength > MIN_CUT_LENGTH && totalLength(maxLength) > MAX_TOTAL_LENGTH) {
      maxLength = maxLength * 3 / 4;
    }
    return maxLength;
  }

  private long totalLength(int maxLength) {
    return texts.keySet().stream().mapToLong(text -> Math.min(maxLength, text.length())).sum();
  }

  /** The parts of a lane that a what-if can change. Unchanged lanes are written only once. */
  private static List<Object> content(Lane lane) {
    return List.of(
        lane.tracks(),
        lane.marks().stream()
            .map(
                mark -> List.of(mark.result().rule().id(), mark.violation().span(), mark.verdict()))
            .toList());
  }

  private void lanes(String field, List<Lane> lanes) throws IOException {
    json.writeArrayFieldStart(field);
    for (Lane lane : lanes) {
      json.writeStartObject();
      json.writeStringField("id", TextEscaper.line(lane.id()));
      json.writeStringField("name", TextEscaper.line(lane.name()));
      span("alive", lane.alive());
      json.writeArrayFieldStart("tracks");
      for (Lane.Track track : lane.tracks()) {
        track(track);
      }
      json.writeEndArray();
      json.writeArrayFieldStart("marks");
      for (Incident.RuleViolation mark : lane.marks()) {
        Violation violation = mark.violation();
        String context =
            Stream.concat(
                    violation.coincidences().stream().map(Coincidence::text),
                    Stream.of(violation.note()))
                .collect(Collectors.joining("\n"));
        numbers(
            time(violation.span().from()),
            time(violation.span().to()),
            text(mark.verdict().label()),
            text(IncidentDetails.rule(mark, mark.verdict())),
            text(context.strip()));
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void track(Lane.Track track) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", TextEscaper.line(track.name()));
    json.writeArrayFieldStart("pieces");
    for (Lane.Piece piece : track.pieces()) {
      Segment segment = piece.segment();
      if (segment.span().overlaps(chart.extent())) {
        numbers(
            time(segment.span().from()),
            time(segment.span().to()),
            text(piece.style().name().toLowerCase(Locale.ROOT)),
            text(segment.basis().name().toLowerCase(Locale.ROOT)),
            text(segment.value()),
            text(segment.state().reason()),
            text(segment.state().message()),
            text(segment.source().path()),
            segment.source().line());
      }
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void span(String field, Span span) throws IOException {
    json.writeFieldName(field);
    json.writeArray(new long[] {time(span.from()), time(span.to())}, 0, 2);
  }

  private void numbers(long... numbers) throws IOException {
    for (long number : numbers) {
      json.writeNumber(number);
    }
  }

  private long time(long tick) {
    Span extent = chart.extent();
    return new Span(extent.from(), Math.min(tick, extent.to())).length().toMillis();
  }

  private int text(@Nullable String text) {
    return texts.computeIfAbsent(Objects.toString(text, ""), key -> texts.size());
  }
}
