package io.holdfast.report.html;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.recording.Recording;
import io.holdfast.replay.Episode;
import io.holdfast.report.chart.Chart;
import io.holdfast.report.chart.Lane;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.Incident;
import io.holdfast.report.model.ReplayReport;
import io.holdfast.report.prose.IncidentDetails;
import io.holdfast.report.prose.ReplayOutline;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.report.prose.TimeFormatter;
import io.holdfast.rules.Expr;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A chart as the JSON that {@code model.js} reads. Times are milliseconds from the chart's start,
 * and texts are indexes into a {@link TextTable}.
 */
final class ChartModel {
  /** More lines and characters than any message has, even when it is escaped. */
  private static final int WHOLE_MESSAGE = 30_000;

  private static final int OPEN_START = 1;
  private static final int OPEN_END = 2;
  private static final int CONTINUES = 4;

  /** A chart with its marks: as recorded, or after a what-if. */
  record Marked(Chart chart, Marks marks) {
    static Marked of(CheckReport report) {
      return new Marked(Chart.of(report), new Marks(report.results(), List.of()));
    }

    static Marked after(ReplayReport.Scenario scenario) {
      return new Marked(
          Chart.of(scenario.after()),
          new Marks(scenario.after().results(), scenario.replayed().episodes()));
    }
  }

  private final Span extent;
  private final TimeFormatter times;
  private final JsonGenerator json;
  private final TextTable texts = new TextTable();

  /** The incidents whose messages are never cut. */
  private final Set<Incident> listed = Collections.newSetFromMap(new IdentityHashMap<>());

  private ChartModel(Span extent, TimeFormatter times, JsonGenerator json) {
    this.extent = extent;
    this.times = times;
    this.json = json;
  }

  /** A chart with no findings. */
  static Optional<Page.Timeline> of(Recording recording, Chart chart) {
    return of(recording, new Marked(chart, Marks.NONE), List.of(), Map.of());
  }

  /** Empty if there are no lanes. {@code after} maps each what-if's name to its chart. */
  static Optional<Page.Timeline> of(
      Recording recording, Marked recorded, List<Incident> listed, Map<String, Marked> after) {
    if (recorded.chart().lanes().isEmpty()) {
      return Optional.empty();
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      ChartModel model =
          new ChartModel(recorded.chart().extent(), new TimeFormatter(recording), json);
      model.listed.addAll(listed);
      model.write(recorded, after);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Optional.of(new Page.Timeline("Timeline", text.toString()));
  }

  private void write(Marked recorded, Map<String, Marked> after) throws IOException {
    Chart chart = recorded.chart();
    json.writeStartObject();
    json.writeNumberField("origin", Ticks.instant(extent.from()).toEpochMilli());
    json.writeNumberField("length", time(extent.to()));
    json.writeStringField("clock", times.precision().name());
    json.writeNumberField("now", TimePrecision.NOW.toEpochMilli());
    span("focus", chart.focus());
    Long moment = chart.moment();
    if (moment != null) {
      json.writeNumberField("moment", time(moment));
    }
    lanes("bands", chart.bands(), Marks.NONE);
    lanes("lanes", chart.lanes(), recorded.marks());
    Map<String, List<Object>> before =
        chart.lanes().stream()
            .collect(Collectors.toMap(Lane::id, ChartModel::content, (one, same) -> one));
    json.writeArrayFieldStart("scenarios");
    for (Map.Entry<String, Marked> scenario : after.entrySet()) {
      json.writeStartObject();
      json.writeStringField("name", TextEscaper.line(scenario.getKey()));
      Stream<Lane> lanes = scenario.getValue().chart().lanes().stream();
      lanes(
          "lanes",
          lanes.filter(lane -> !content(lane).equals(before.get(lane.id()))).toList(),
          scenario.getValue().marks());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("texts");
    for (String text : texts.texts()) {
      json.writeString(text);
    }
    json.writeEndArray();
    json.writeEndObject();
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

  private void lanes(String field, List<Lane> lanes, Marks marks) throws IOException {
    json.writeArrayFieldStart(field);
    for (Lane lane : lanes) {
      json.writeStartObject();
      json.writeStringField("id", TextEscaper.line(lane.id()));
      json.writeStringField("name", TextEscaper.line(lane.name()));
      json.writeStringField("namespace", TextEscaper.line(lane.namespace()));
      json.writeStringField("foldedUnder", TextEscaper.line(lane.foldedUnder()));
      json.writeBooleanField("timeGuessed", lane.timeGuessed());
      span("alive", lane.alive());
      json.writeArrayFieldStart("tracks");
      for (Lane.Track track : lane.tracks()) {
        track(track);
      }
      json.writeEndArray();
      json.writeArrayFieldStart("marks");
      for (Incident incident : marks.of(lane)) {
        mark(incident);
      }
      for (Episode episode : marks.effectsOn(lane)) {
        mark(episode);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** A mark carries all that its panel says of it, in the words of the list of findings. */
  private void mark(Incident incident) throws IOException {
    Span span = incident.first().span();
    json.writeStartArray();
    numbers(
        time(span.from()),
        time(span.to()),
        texts.whole(incident.verdict().label()),
        texts.whole(IncidentDetails.summary(incident, times)));
    List<Page.Field> fields =
        new ArrayList<>(PageBuilder.fields(Marks.details(incident, WHOLE_MESSAGE, WHOLE_MESSAGE)));
    List<String> counted =
        incident.rules().stream()
            .flatMap(rule -> rule.violation().subjects().stream())
            .map(Subject::qualifiedName)
            .distinct()
            .toList();
    if (!counted.isEmpty()) {
      fields.add(new Page.Field("subjects", String.join(", ", counted)));
    }
    json.writeStartArray();
    for (Page.Field field : fields) {
      boolean mayBeCut = field.label().equals("message") && !listed.contains(incident);
      numbers(
          texts.whole(field.label()),
          mayBeCut ? texts.mayBeCut(field.text()) : texts.whole(field.text()));
    }
    json.writeEndArray();
    json.writeStartArray();
    for (FileLocation source : Marks.sources(incident)) {
      numbers(texts.whole(source.path()), source.line());
    }
    json.writeEndArray();
    json.writeStartArray();
    for (String signal : testedSignals(incident)) {
      numbers(texts.whole(signal));
    }
    json.writeEndArray();
    json.writeEndArray();
  }

  /** Marks the place of an episode that a what-if changes. */
  private void mark(Episode episode) throws IOException {
    json.writeStartArray();
    numbers(
        time(episode.span().from()),
        time(episode.span().to()),
        texts.whole("what-if"),
        texts.whole(ReplayOutline.effect(episode)));
    String note =
        episode.note()
            + (episode.isMarginal() && episode.answer() == Episode.Answer.SHORTENED
                ? ". The rest of it might not have been reported."
                : "");
    json.writeArray(new int[] {texts.whole("note"), texts.whole(note)}, 0, 2);
    json.writeArray(new int[0], 0, 0);
    json.writeArray(new int[0], 0, 0);
    json.writeEndArray();
  }

  private static List<String> testedSignals(Incident incident) {
    return incident.rules().stream()
        .flatMap(rule -> rule.violation().ruleCase().form().expr().signalTests())
        .filter(test -> test.subject() == null)
        .map(Expr.OfSignal::signal)
        .distinct()
        .toList();
  }

  private void track(Lane.Track track) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", TextEscaper.line(track.name()));
    json.writeArrayFieldStart("pieces");
    Segment previous = null;
    for (Lane.Piece piece : track.pieces()) {
      Segment segment = piece.segment();
      if (segment.span().overlaps(extent)) {
        int edges =
            (piece.openStart() || segment.span().from() < extent.from() ? OPEN_START : 0)
                | (piece.openEnd() ? OPEN_END : 0)
                | (previous != null && isOneEpisode(previous, segment) ? CONTINUES : 0);
        numbers(
            time(segment.span().from()),
            time(segment.span().to()),
            edges,
            texts.whole(piece.style().name().toLowerCase(Locale.ROOT)),
            texts.whole(segment.basis().name().toLowerCase(Locale.ROOT)),
            texts.whole(segment.value()),
            texts.whole(segment.state().reason()),
            texts.mayBeCut(segment.state().message()),
            texts.whole(segment.source().path()),
            segment.source().line());
        previous = segment;
      }
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  /** A new reason or message does not end an episode. */
  private static boolean isOneEpisode(Segment first, Segment second) {
    return first.span().to() == second.span().from()
        && first.is(second.value())
        && first.basis() != Basis.HINTED
        && second.basis() != Basis.HINTED;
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
    return new Span(extent.from(), Math.min(tick, extent.to())).length().toMillis();
  }
}
