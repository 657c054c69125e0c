package io.holdfast.report.html;

import io.holdfast.fleet.FleetStatistics;
import io.holdfast.fleet.Summary;
import io.holdfast.judge.Verdict;
import io.holdfast.report.prose.Phrases;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Each subject's worst verdict in each run. Verdicts differ in shape as well as in colour. */
final class HeatMap {
  private static final int MOST_SUBJECTS = 80;
  private static final int MOST_NAMED_RUNS = 60;
  private static final int ROW = 18;
  private static final int ROOM = 840;
  private static final int NAME_LENGTH = 28;
  private static final List<Verdict> SHOWN =
      List.of(Verdict.FAIL, Verdict.WARN, Verdict.EXCEPTED, Verdict.PASS, Verdict.UNKNOWN);

  private final FigureBuilder sketch = new FigureBuilder();
  private final List<FleetStatistics.Row> runs;
  private final int cell;

  private HeatMap(List<FleetStatistics.Row> runs) {
    this.runs = runs;
    this.cell = Math.max(3, Math.min(30, ROOM / runs.size()));
  }

  static Optional<Page.Figure> of(Summary summary) {
    Map<String, Long> weights = new TreeMap<>();
    summary
        .runs()
        .forEach(
            run ->
                run.subjects()
                    .forEach(
                        (subject, verdict) ->
                            weights.merge(
                                subject,
                                verdict == Verdict.FAIL
                                    ? 1L << 40
                                    : verdict == Verdict.WARN
                                        ? 1L << 20
                                        : verdict == Verdict.EXCEPTED ? 1 : 0,
                                Long::sum)));
    List<String> subjects =
        weights.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .map(Map.Entry::getKey)
            .toList();
    return subjects.isEmpty()
        ? Optional.empty()
        : Optional.of(new HeatMap(summary.runs()).draw(subjects));
  }

  private Page.Figure draw(List<String> all) {
    List<String> subjects = all.subList(0, Math.min(all.size(), MOST_SUBJECTS));
    int left = FigureBuilder.room(subjects.stream().map(Phrases::shortId));
    for (int i = 0; i < SHOWN.size(); i++) {
      Verdict verdict = SHOWN.get(i);
      cells(left + 100 * i, 0, ROW, verdict, "");
      sketch.label(left + 100 * i + ROW + 4, 13, "", verdict.label());
    }
    int top = 2 * ROW;
    for (String subject : subjects) {
      row(subject, left, top);
      top += ROW;
    }
    int every = runs.size() <= MOST_NAMED_RUNS ? 1 : 60 / cell + 1;
    for (int i = 0; i < runs.size(); i += every) {
      String name = runs.get(i).name().replaceFirst("(?s).*/(?=.)", "");
      sketch.turned(
          left + i * cell + cell / 2 + 4,
          top + 10,
          -45,
          "end",
          name.length() > NAME_LENGTH ? "..." + name.substring(name.length() - NAME_LENGTH) : name);
    }
    return sketch.figure(
        "Subjects by run",
        "Each cell is the worst verdict of the rules that could be decided. The runs are in the"
            + " order of their names."
            + (all.size() > subjects.size()
                ? " These are the worst " + subjects.size() + " of " + all.size() + " subjects."
                : ""),
        left + Math.max(500, runs.size() * cell),
        top
            + 10
            + 5
                * Math.min(
                    NAME_LENGTH + 3,
                    runs.stream()
                        .mapToInt(run -> run.name().length() - run.name().lastIndexOf('/'))
                        .max()
                        .orElse(0)));
  }

  /** In a large fleet, neighbours with no violation are one box, which keeps the page small. */
  private void row(String subject, int left, int top) {
    sketch.label(left - 8, top + 13, "end", Phrases.shortId(subject));
    List<Verdict> verdicts =
        runs.stream().map(run -> run.subjects().getOrDefault(subject, Verdict.UNKNOWN)).toList();
    for (int from = 0, to = 1; from < runs.size(); to++) {
      Verdict verdict = verdicts.get(from);
      if (to == runs.size()
          || verdicts.get(to) != verdict
          || runs.size() <= MOST_NAMED_RUNS
          || verdict.compareTo(Verdict.WARN) <= 0) {
        cells(
            left + from * cell,
            top,
            (to - from) * cell,
            verdict,
            verdict.label()
                + ": "
                + (to - from == 1 ? runs.get(from).name() : Phrases.count(to - from, "run")));
        from = to;
      }
    }
  }

  private void cells(int x, int y, int width, Verdict verdict, String tip) {
    int height =
        switch (verdict) {
          case FAIL, UNKNOWN -> ROW - 2;
          case WARN -> ROW / 2 + 1;
          case EXCEPTED -> ROW / 3;
          case PASS, SKIPPED -> 2;
        };
    sketch.box(x, y + (ROW - height) / 2, width - (cell > 4 ? 2 : 1), height, verdict.label(), tip);
  }
}
