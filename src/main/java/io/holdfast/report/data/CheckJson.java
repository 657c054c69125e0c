package io.holdfast.report.data;

import io.holdfast.judge.Coincidence;
import io.holdfast.judge.Loop;
import io.holdfast.judge.OriginComparison;
import io.holdfast.judge.Result;
import io.holdfast.judge.Violation;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.rules.Exemption;
import io.holdfast.timeline.Subject;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** The JSON of a check. A replay's JSON contains it too. */
public record CheckJson(CheckReport report, ReportOptions options, JsonOut json) {
  public static void write(CheckReport report, ReportOptions options, Writer out)
      throws IOException {
    JsonOut.document(out, "check", json -> new CheckJson(report, options, json).check());
  }

  void check() throws IOException {
    json.text("verdict", report.outcome().answer().label());
    json.textUnlessEmpty("detail", report.outcome().reason());
    json.object("counts", report, all -> json.verdictCounts(verdict -> all.with(verdict).size()));
    json.number("assumedPasses", report.assumedPasses());
    new RecordingJson(json).recording(report.recording(), report.warnings(), report.unjudged());
    json.objects("causes", report.blame().causes(), new ExplainJson(json)::cause);
    json.objects("results", report.results(), this::result);
    if (!report.origin().isEmpty()) {
      json.objects("origin", report.origin(), this::comparison);
    }
  }

  private void comparison(OriginComparison comparison) throws IOException {
    json.source(comparison.junit());
    json.number("phase", comparison.monitorRun());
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

  private void result(Result result) throws IOException {
    json.text("rule", result.rule().id());
    if (result.monitorRun() != null) {
      json.number("phase", result.monitorRun());
      json.text("testName", result.name(report.recording().knowledge()));
    }
    json.text("severity", result.severity().label());
    json.text("subject", result.subject() == null ? null : result.subject().id());
    json.text("verdict", result.verdict().label());
    json.text("basis", result.basis() == null ? null : result.basis().label());
    json.textUnlessEmpty("detail", result.detail());
    json.number("violationCount", result.violations().size());
    json.objects("violations", options.listed(result.violations()), this::violation);
    List<Violation> possible = result.uncertainty().episodes();
    if (!possible.isEmpty()) {
      json.objects("possibleViolations", options.listed(possible), this::violation);
    }
  }

  private void violation(Violation violation) throws IOException {
    json.text("state", violation.what());
    json.span(violation.span());
    json.seconds("seconds", violation.length().orElse(null));
    json.flag("openStart", violation.openStart());
    json.flag("openEnd", violation.openEnd());
    if (!violation.subjects().isEmpty()) {
      json.texts("subjects", violation.subjects().stream().map(Subject::id).toList());
    }
    json.text("reason", violation.reason());
    json.text("message", violation.message());
    json.text("basis", violation.basis().label());
    json.textUnlessEmpty("note", violation.note());
    json.text("severity", violation.severity().label());
    json.text("reportedBy", violation.reported() ? "origin" : null);
    json.source(violation.source());
    json.objects("context", violation.coincidences(), this::coincidence);
    json.object("loop", violation.loop(), this::loop);
    json.objects("exceptions", violation.exceptions(), this::exception);
  }

  private void coincidence(Coincidence coincidence) throws IOException {
    json.text("text", coincidence.text());
    json.source(coincidence.source());
  }

  private void loop(Loop loop) throws IOException {
    json.texts("cycle", loop.cycle());
    json.number("count", loop.count());
    json.flag("atLeast", loop.atLeast());
    json.seconds("periodSeconds", loop.period());
  }

  private void exception(Exemption exception) throws IOException {
    json.text("id", exception.id());
    json.text("ticket", exception.ticket());
  }
}
