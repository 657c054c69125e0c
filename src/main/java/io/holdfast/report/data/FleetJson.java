package io.holdfast.report.data;

import io.holdfast.fleet.Baseline;
import io.holdfast.fleet.FailedRuns;
import io.holdfast.fleet.FleetStatistics;
import io.holdfast.fleet.Rate;
import io.holdfast.fleet.RunRow;
import io.holdfast.fleet.Summary;
import io.holdfast.report.model.FleetReport;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;

/** The JSON of a fleet. */
public record FleetJson(JsonOut json) {
  public static void write(FleetReport report, Writer out) throws IOException {
    JsonOut.document(out, "fleet", json -> new FleetJson(json).fleet(report));
  }

  private void fleet(FleetReport report) throws IOException {
    Summary summary = report.summary();
    json.text("verdict", report.answer().label());
    json.objects("causes", FailedRuns.byCause(summary), this::cause);
    json.objects("runs", summary.runs(), this::run);
    json.objects("rates", summary.rates(), this::rate);
    json.objects(
        "exceptions",
        summary.exceptions(),
        use -> {
          json.text("id", use.id());
          json.text("status", summary.status(use));
          json.number("hits", use.hits());
          json.number("hitRuns", use.hitRuns());
          json.number("eligibleRuns", use.eligibleRuns());
          json.number("undecidedRuns", use.undecidedRuns());
          json.textUnlessEmpty("lastSeen", use.lastSeen());
          json.textUnlessEmpty("expires", use.expires());
          json.seconds("longestSeconds", Duration.ofMillis(use.longestMillis()));
        });
    json.objects("scenarios", summary.scenarios(), this::scenario);
    json.object("baseline", report.baseline(), this::baseline);
  }

  private void run(RunRow run) throws IOException {
    json.text("name", run.name());
    json.text("verdict", run.verdict());
    json.textUnlessEmpty("detail", run.detail());
    json.textUnlessEmpty("group", run.group());
    json.texts("failing", run.failing());
    json.textUnlessEmpty("notUnderstood", run.notUnderstood());
    json.textUnlessEmpty("cause", run.cause().title());
    json.textUnlessEmpty("link", run.link());
  }

  private void cause(FailedRuns group) throws IOException {
    json.text("cause", group.cause());
    json.texts("runs", group.runs().stream().map(RunRow::name).toList());
  }

  private void names(Rate rate) throws IOException {
    json.textUnlessEmpty("group", rate.group());
    json.text("rule", rate.rule());
    json.text("subject", rate.subject());
  }

  private void rate(Rate rate) throws IOException {
    names(rate);
    json.verdictCounts(rate::count);
    json.decimal("passRate", rate.passRate().orElse(null));
    json.number("episodes", rate.millis().size());
    json.seconds("medianSeconds", rate.median().orElse(null));
    json.seconds("p95Seconds", rate.percentile(95).orElse(null));
    json.seconds("longestSeconds", rate.percentile(100).orElse(null));
  }

  private void scenario(FleetStatistics.Scenario scenario) throws IOException {
    json.text("name", scenario.name());
    json.number("runs", scenario.runs());
    json.number("failedBefore", scenario.failedBefore());
    json.number("turnedGreen", scenario.turnedGreen());
    json.number("turnedUnknown", scenario.turnedUnknown());
    json.number("turnedRed", scenario.turnedRed());
    json.seconds("outageHiddenSeconds", Duration.ofMillis(scenario.outageHiddenMillis()));
    json.seconds("degradedHiddenSeconds", Duration.ofMillis(scenario.degradedHiddenMillis()));
    json.seconds("estimatedSecondsSaved", Duration.ofMillis(scenario.upgradeSavedMillis()));
    json.number("alertsLost", scenario.alertsLost());
    json.number("undecidedEpisodes", scenario.undecided());
  }

  private void baseline(Baseline baseline) throws IOException {
    json.objects("runs", baseline.runs().runs(), this::run);
    json.decimal("alpha", BigDecimal.valueOf(baseline.alpha()));
    json.number("comparisons", baseline.comparisons());
    json.objects("regressions", baseline.regressions(), this::regression);
  }

  private void regression(Baseline.Regression regression) throws IOException {
    names(regression.now());
    json.number("baselineBad", regression.before().bad());
    json.number("baselineDecided", regression.before().decided());
    json.number("bad", regression.now().bad());
    json.number("decided", regression.now().decided());
    MathContext fourDigits = new MathContext(4);
    json.decimal("p", BigDecimal.valueOf(regression.p()).round(fourDigits));
    json.decimal("correctedP", BigDecimal.valueOf(regression.adjusted()).round(fourDigits));
  }
}
