package io.holdfast.report.data;

import io.holdfast.evidence.Accounting;
import io.holdfast.evidence.Input;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Warning;
import io.holdfast.judge.OriginComparison;
import io.holdfast.judge.Result;
import io.holdfast.judge.Verdict;
import io.holdfast.judge.Violation;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Facts;
import io.holdfast.recording.Recording;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.TimelineReport;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.stored.StoredNames;
import io.holdfast.stored.TimelineCodec;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The JSON reports. Their fields are a contract: add to them, and change none. */
public final class Json {
  private Json() {}

  public static void writeCheck(CheckReport report, ReportOptions style, Writer out)
      throws IOException {
    JsonOut.document(out, "check", json -> check(report, style, json));
  }

  static void check(CheckReport report, ReportOptions style, JsonOut json) throws IOException {
    json.text("verdict", report.outcome().answer().label());
    json.textUnlessEmpty("detail", report.outcome().cause());
    json.object("counts", report, all -> counts(all, json));
    json.number("assumedPasses", report.assumedPasses());
    head(report.recording(), report.warnings(), json);
    json.objects(
        "results",
        report.results(),
        result -> result(result, report.recording().knowledge(), style, json));
    if (!report.origin().isEmpty()) {
      json.objects("origin", report.origin(), comparison -> comparison(comparison, json));
    }
  }

  public static void writeTimeline(TimelineReport report, ReportOptions style, Writer out)
      throws IOException {
    JsonOut.document(
        out,
        "timeline",
        json -> {
          head(report.recording(), report.recording().warnings(), json);
          json.objects("changes", report.changes(), change -> change(change, json));
          json.encoded(StoredNames.EVIDENCE_FIELD, TimelineCodec.encode(report.dossier()));
        });
  }

  private static void counts(CheckReport report, JsonOut json) throws IOException {
    for (Verdict verdict : Verdict.values()) {
      json.number(verdict.label(), report.with(verdict).size());
    }
  }

  static void head(Recording recording, List<Warning> warnings, JsonOut json) throws IOException {
    json.object("facts", recording, all -> facts(all, json));
    json.objects(
        "windows",
        recording.windows().entrySet().stream()
            .flatMap(
                window ->
                    window.getValue().parts().stream()
                        .map(stretch -> Map.entry(window.getKey(), stretch)))
            .sorted(Comparator.comparingLong(window -> window.getValue().span().from()))
            .toList(),
        window -> {
          json.text("name", window.getKey());
          json.time("from", window.getValue().span().from());
          json.time("to", window.getValue().span().to());
          json.text("basis", window.getValue().basis().label());
        });
    json.objects(
        "inputs",
        recording.inputs(),
        input -> {
          json.text("path", input.path());
          json.text("format", input.format().label());
          json.text("status", input.status().label());
        });
    json.object("accounting", recording.accounting(), accounting -> accounting(accounting, json));
    json.objects(
        "warnings",
        warnings,
        warning -> {
          json.text("code", warning.code().label());
          json.text("message", warning.message());
          json.source(warning.source());
        });
  }

  private static void accounting(Accounting accounting, JsonOut json) throws IOException {
    json.texts("used", accounting.used().stream().map(Input::path).toList());
    json.objects(
        "setAside",
        accounting.unused().stream().filter(Unused::isSetAside).toList(),
        part -> unused(part, "kind", json));
    json.objects(
        "notUnderstood", accounting.notUnderstood(), part -> unused(part, "message", json));
    json.object(
        "kindsNotJudged",
        accounting.kinds(Unused.Reason.OTHER_KIND, Unused.Reason.GATHERED),
        kinds -> {
          for (Map.Entry<String, Integer> kind : kinds.entrySet()) {
            json.number(kind.getKey(), kind.getValue());
          }
        });
  }

  private static void unused(Unused part, String detail, JsonOut json) throws IOException {
    json.text("reason", part.reason().label());
    json.textUnlessEmpty(detail, part.detail());
    json.number("count", part.count());
    json.source(part.source());
  }

  private static void facts(Recording recording, JsonOut json) throws IOException {
    for (Map.Entry<String, String> fact : recording.facts().overall().entrySet()) {
      String key = fact.getKey();
      boolean noUpgrade = key.startsWith("upgrade") && fact.getValue().equals(Names.NONE);
      if (key.equals(Facts.UPGRADE_COUNT) && fact.getValue().matches("\\d{1,9}")) {
        json.number(key, Long.parseLong(fact.getValue()));
      } else if (!noUpgrade && !List.of("capturedAt", "yearKnown", "clock").contains(key)) {
        json.text(key, fact.getValue());
      }
    }
    json.text(
        "capturedAt",
        recording.capturedAt() == null || recording.precision() == TimePrecision.RELATIVE
            ? null
            : recording.capturedAt().toString());
    json.flag("yearKnown", recording.yearKnown());
    json.text(
        "clock",
        recording.yearKnown() ? null : recording.precision().name().toLowerCase(Locale.ROOT));
  }

  private static void comparison(OriginComparison comparison, JsonOut json) throws IOException {
    json.source(comparison.junit());
    if (comparison.monitorRun() != null) {
      json.number("phase", comparison.monitorRun());
    }
    json.number("compared", comparison.compared());
    json.objects(
        "disagreements",
        comparison.differences(),
        difference -> {
          json.text("testName", difference.test());
          json.text("origin", difference.origin());
          json.text("holdfast", difference.holdfast());
        });
  }

  private static void result(
      Result result, OpenShiftKnowledge knowledge, ReportOptions style, JsonOut json)
      throws IOException {
    json.text("rule", result.rule().id());
    if (result.monitorRun() != null) {
      json.number("phase", result.monitorRun());
      json.text("testName", result.name(knowledge));
    }
    json.text("severity", result.severity().label());
    json.text("subject", result.subject() == null ? null : result.subject().id());
    json.text("verdict", result.verdict().label());
    json.text("basis", result.basis() == null ? null : result.basis().label());
    json.textUnlessEmpty("detail", result.detail());
    json.number("violationCount", result.violations().size());
    json.objects("violations", style.listed(result), violation -> violation(violation, json));
    if (!result.doubts().episodes().isEmpty()) {
      json.objects(
          "possibleViolations",
          result.doubts().episodes().stream().limit(style.maxViolations()).toList(),
          violation -> violation(violation, json));
    }
  }

  private static void violation(Violation violation, JsonOut json) throws IOException {
    json.text("state", violation.what());
    json.time("from", violation.span().from());
    json.time("to", violation.span().to());
    if (violation.length().isPresent()) {
      json.seconds("seconds", violation.length().get());
    }
    json.flag("openStart", violation.openStart());
    json.flag("openEnd", violation.openEnd());
    json.text("reason", violation.reason());
    json.text("message", violation.message());
    json.text("basis", violation.basis().label());
    json.textUnlessEmpty("note", violation.note());
    json.text("severity", violation.severity().label());
    json.text("reportedBy", violation.reported() ? "origin" : null);
    json.source(violation.source());
    json.objects(
        "context",
        violation.context(),
        coincidence -> {
          json.text("text", coincidence.text());
          json.source(coincidence.source());
        });
    json.object(
        "loop",
        violation.loop(),
        loop -> {
          json.texts("cycle", loop.cycle());
          json.number("count", loop.count());
          json.flag("atLeast", loop.atLeast());
          json.seconds("periodSeconds", loop.period());
        });
    json.objects(
        "exceptions",
        violation.exceptions(),
        exception -> {
          json.text("id", exception.id());
          json.text("ticket", exception.ticket());
        });
  }

  private static void change(TimelineReport.Change change, JsonOut json) throws IOException {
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
