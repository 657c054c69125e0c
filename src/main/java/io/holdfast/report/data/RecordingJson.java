package io.holdfast.report.data;

import io.holdfast.evidence.Accounting;
import io.holdfast.evidence.Input;
import io.holdfast.evidence.JobReport;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Warning;
import io.holdfast.recording.Facts;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Window;
import io.holdfast.report.model.TimelineReport;
import io.holdfast.stored.StoredNames;
import io.holdfast.stored.TimelineCodec;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The JSON of a timeline, and the fields that describe the recording in other reports too. */
public record RecordingJson(JsonOut json) {
  public static void writeTimeline(TimelineReport report, Writer out) throws IOException {
    JsonOut.document(out, "timeline", json -> new RecordingJson(json).timeline(report));
  }

  private void timeline(TimelineReport report) throws IOException {
    recording(report.recording(), report.recording().warnings());
    json.objects("changes", report.changes(), this::change);
    json.encoded(StoredNames.EVIDENCE_FIELD, TimelineCodec.encode(report.evidence()));
  }

  void recording(Recording recording, List<Warning> warnings) throws IOException {
    recording(recording, warnings, Map.of());
  }

  /** {@code unjudged} counts, for each kind, the objects that were read and that no rule is for. */
  void recording(Recording recording, List<Warning> warnings, Map<String, Integer> unjudged)
      throws IOException {
    json.object("facts", recording, this::facts);
    List<Map.Entry<String, Window.Part>> windows = new ArrayList<>();
    recording
        .windows()
        .forEach((name, w) -> w.parts().forEach(p -> windows.add(Map.entry(name, p))));
    windows.sort(Comparator.comparingLong(window -> window.getValue().span().from()));
    json.objects("windows", windows, this::window);
    json.objects("inputs", recording.inputs(), this::input);
    json.object(
        "accounting", recording.accounting(), accounting -> accounting(accounting, unjudged));
    json.objects("warnings", warnings, this::warning);
    JobReport job = recording.origin().job();
    json.object("job", job.isEmpty() ? null : job, new JobJson(json)::write);
  }

  private void facts(Recording recording) throws IOException {
    for (Map.Entry<String, String> fact : recording.facts().overall().entrySet()) {
      String key = fact.getKey();
      boolean noUpgrade = key.startsWith("upgrade") && fact.getValue().equals(Names.NONE);
      if (key.equals(Facts.UPGRADE_COUNT) && fact.getValue().matches("\\d{1,9}")) {
        json.number(key, Long.parseLong(fact.getValue()));
      } else if (!noUpgrade && !List.of("capturedAt", "yearKnown", "clock").contains(key)) {
        json.text(key, fact.getValue());
      }
    }
    TimePrecision precision = recording.precision();
    if (precision != TimePrecision.RELATIVE) {
      json.text("capturedAt", Objects.toString(recording.capturedAt(), null));
    }
    json.flag("yearKnown", recording.yearKnown());
    json.text("clock", recording.yearKnown() ? null : precision.name().toLowerCase(Locale.ROOT));
  }

  private void window(Map.Entry<String, Window.Part> window) throws IOException {
    json.text("name", window.getKey());
    json.span(window.getValue().span());
    json.text("basis", window.getValue().basis().label());
  }

  private void input(Input input) throws IOException {
    json.text("path", input.path());
    json.text("format", input.format().label());
    json.text("status", input.status().label());
  }

  private void accounting(Accounting accounting, Map<String, Integer> unjudged) throws IOException {
    json.texts("used", accounting.used().stream().map(Input::path).toList());
    List<Unused> setAside = accounting.unused().stream().filter(Unused::isSetAside).toList();
    json.objects("setAside", setAside, part -> unused(part, "kind"));
    json.objects("notUnderstood", accounting.notUnderstood(), part -> unused(part, "message"));
    Map<String, Integer> kinds = accounting.kinds(Unused.Reason.OTHER_KIND, Unused.Reason.GATHERED);
    unjudged.forEach((kind, count) -> kinds.merge(kind, count, Integer::sum));
    json.object("kindsNotJudged", kinds, json::numbers);
  }

  private void unused(Unused part, String detailField) throws IOException {
    json.text("reason", part.reason().label());
    json.textUnlessEmpty(detailField, part.detail());
    json.number("count", part.count());
    json.source(part.source());
  }

  private void warning(Warning warning) throws IOException {
    json.text("code", warning.code().label());
    json.text("message", warning.message());
    json.source(warning.source());
  }

  private void change(TimelineReport.Change change) throws IOException {
    Segment segment = change.segment();
    json.text("subject", change.subject().id());
    json.text("signal", change.signal());
    json.text("value", segment.value());
    json.time("at", segment.span().from());
    json.time("until", segment.span().to());
    json.text("reason", segment.state().reason());
    json.text("message", segment.state().message());
    json.text("basis", segment.basis().label());
    json.source(segment.source());
  }
}
