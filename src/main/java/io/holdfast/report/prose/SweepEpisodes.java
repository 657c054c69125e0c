package io.holdfast.report.prose;

import io.holdfast.replay.Episode;
import io.holdfast.report.model.ReplayReport;
import io.holdfast.report.prose.Outline.Section;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The table of a sweep's episodes, each with the mildest what-if that removes it. */
final class SweepEpisodes {
  /** One recorded episode, and what each scenario makes of it, from the mildest. */
  private record Row(Episode first, Map<String, Episode> byScenario) {}

  private SweepEpisodes() {}

  static Section of(ReplayReport report, int maxRows) {
    Map<List<Object>, Row> rows = new LinkedHashMap<>();
    for (ReplayReport.Scenario scenario : report.mildestFirst()) {
      for (Episode episode : scenario.replayed().episodes()) {
        // An inertia moves the start that a later what-if sees, and never the end.
        List<Object> key =
            List.of(episode.whatIf(), episode.subject(), episode.signal(), episode.span().to());
        rows.computeIfAbsent(key, any -> new Row(episode, new LinkedHashMap<>()))
            .byScenario()
            .put(scenario.whatIf().name(), episode);
      }
    }
    TimeFormatter times = new TimeFormatter(report.before().recording());
    return new Table<>(List.copyOf(rows.values()))
        .column("subject", row -> Phrases.shortId(row.first().subject()))
        .column("signal", row -> row.first().signal())
        .column("from", row -> times.time(row.first().span().from()))
        .column("length", row -> ReplayOutline.length(row.first(), Duration.ZERO))
        .column("vanishes with", SweepEpisodes::vanishesWith)
        .column("may vanish with", SweepEpisodes::mayVanishWith)
        .section("Episodes", maxRows);
  }

  private static String vanishesWith(Row row) {
    Episode last = row.first();
    for (Map.Entry<String, Episode> scenario : row.byScenario().entrySet()) {
      last = scenario.getValue();
      if (last.answer() == Episode.Answer.REMOVED) {
        return scenario.getKey() + note(last);
      }
    }
    return switch (last.answer()) {
          case UNDECIDED -> "undecided";
          case SHORTENED ->
              "none of these: the longest leaves " + ReplayOutline.length(last, last.removed());
          case KEPT, REMOVED -> "none of these";
        }
        + note(last);
  }

  /**
   * The mildest what-if that leaves so little of the episode that it might not have been reported.
   */
  private static String mayVanishWith(Row row) {
    return row.byScenario().entrySet().stream()
        .filter(
            scenario ->
                scenario.getValue().answer() == Episode.Answer.SHORTENED
                    && scenario.getValue().isMarginal())
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse("");
  }

  private static String note(Episode episode) {
    return episode.note().isEmpty() ? "" : " (" + episode.note() + ")";
  }
}
