package io.holdfast.report.data;

import io.holdfast.replay.Episode;
import io.holdfast.replay.ReplayResult;
import io.holdfast.replay.WhatIf;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.ReplayReport;
import io.holdfast.report.prose.ReportOptions;
import java.io.IOException;
import java.io.Writer;

/** The JSON of a replay. */
public record ReplayJson(ReplayReport report, ReportOptions options, JsonOut json) {
  public static void write(ReplayReport report, ReportOptions options, Writer out)
      throws IOException {
    JsonOut.document(out, "replay", json -> new ReplayJson(report, options, json).replay());
  }

  private void replay() throws IOException {
    json.text("verdict", report.answer().label());
    json.objects("scenarios", report.scenarios(), this::scenario);
  }

  private void scenario(ReplayReport.Scenario scenario) throws IOException {
    ReplayResult replayed = scenario.replayed();
    json.text("name", scenario.whatIf().name());
    json.seconds("outageHiddenSeconds", replayed.hidden(WhatIf.AVAILABLE));
    json.seconds("degradedHiddenSeconds", replayed.hidden(WhatIf.DEGRADED));
    json.number("alertsDelayed", scenario.alertsDelayed());
    json.number("alertsLost", scenario.alertsLost());
    json.seconds("estimatedSecondsSaved", replayed.upgradeSaved());
    json.number("entriesSaved", replayed.entriesSaved());
    json.flag("savedAtLeast", replayed.savedAtLeast());
    json.objects("episodes", replayed.episodes(), this::episode);
    json.object("before", report.before(), this::check);
    json.object("after", scenario.after(), this::check);
  }

  private void check(CheckReport check) throws IOException {
    json.heading("check");
    new CheckJson(check, options, json).check();
  }

  private void episode(Episode episode) throws IOException {
    json.text("whatIf", episode.whatIf());
    json.text("subject", episode.subject().id());
    json.text("signal", episode.signal());
    json.text("answer", episode.answer().label());
    json.span(episode.span());
    json.flag("openEnd", episode.open());
    json.seconds("seconds", episode.span().length());
    json.seconds("secondsGone", episode.removed());
    json.textUnlessEmpty("note", episode.note());
  }
}
