package io.holdfast.report.data;

import io.holdfast.replay.Episode;
import io.holdfast.replay.ReplayResult;
import io.holdfast.replay.WhatIf;
import io.holdfast.report.model.ReplayReport;
import io.holdfast.report.prose.ReportOptions;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** The JSON of a replay. Its fields are a contract: add to them, and change none. */
public final class ReplayJson {
  private ReplayJson() {}

  public static void write(ReplayReport report, ReportOptions style, Writer out)
      throws IOException {
    JsonOut.document(
        out,
        "replay",
        json -> {
          json.text("verdict", report.answer().label());
          json.objects(
              "scenarios",
              report.scenarios(),
              scenario -> {
                ReplayResult replayed = scenario.replayed();
                json.text("name", scenario.whatIf().name());
                json.seconds("outageHiddenSeconds", replayed.hidden(WhatIf.AVAILABLE));
                json.seconds("degradedHiddenSeconds", replayed.hidden(WhatIf.DEGRADED));
                json.number("alertsDelayed", scenario.alertsDelayed());
                json.number("alertsLost", scenario.alertsLost());
                json.seconds("estimatedSecondsSaved", replayed.upgradeSaved());
                json.number("entriesSaved", replayed.entriesSaved());
                json.flag("savedAtLeast", replayed.atLeast());
                json.objects("episodes", replayed.episodes(), episode -> episode(episode, json));
                for (String when : List.of("before", "after")) {
                  json.object(
                      when,
                      when.equals("before") ? report.before() : scenario.after(),
                      check -> {
                        json.heading("check");
                        Json.check(check, style, json);
                      });
                }
              });
        });
  }

  private static void episode(Episode episode, JsonOut json) throws IOException {
    json.text("whatIf", episode.whatIf());
    json.text("subject", episode.subject().id());
    json.text("signal", episode.signal());
    json.text("answer", episode.answer().label());
    json.time("from", episode.span().from());
    json.time("to", episode.span().to());
    json.flag("openEnd", episode.open());
    json.seconds("seconds", episode.span().length());
    json.seconds("secondsGone", episode.gone());
    json.textUnlessEmpty("note", episode.note());
  }
}
