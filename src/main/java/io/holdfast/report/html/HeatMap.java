package io.holdfast.report.html;

import io.holdfast.fleet.FleetStatistics;
import io.holdfast.fleet.Summary;
import io.holdfast.judge.Verdict;
import io.holdfast.report.prose.Phrases;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** Each subject's worst verdict in each run. Verdicts differ in shape as well as in colour. */
final class HeatMap {
  private static final int MAX_SUBJECTS = 80;
  private static final int MAX_NAMED_RUNS = 60;
  private static final int ROW = 18;
  private static final int WIDTH = 840;
  private static final int NAME_LENGTH = 28;
  private static final List<Verdict> SHOWN =
      List.of(Verdict.FAIL, Verdict.WARN, Verdict.EXCEPTED, Verdict.PASS, Verdict.UNKNOWN);

  /** Orders the subjects by their failures, then their warnings, then their excepted results. */
  private static final Map<Verdict, Long> WEIGHTS =
      Map.of(Verdict.FAIL, 1L << 40, Verdict.WARN, 1L << 20, Verdict.EXCEPTED, 1L);

  private final FigureBuilder figure = new FigureBuilder();
  private final List<FleetStatistics.Row> runs;
  private final int cell;

  private HeatMap(List<FleetStatistics.Row> runs) {
    this.runs = runs;
    this.cell = Math.max(3, Math.min(30, WIDTH / runs.size()));
  }

  static Optional<Page.Figure> of(Summary summary) {
    Map<String, Long> weights = new TreeMap<>();
    for (FleetStatistics.Row run : summary.runs()) {
      run.subjects()
          .forEach(
              (id, verdict) -> weights.merge(id, WEIGHTS.getOrDefault(verdict, 0L), Long::sum));
    }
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
    List<String> subjects = all.subList(0, Math.min(all.size(), MAX_SUBJECTS));
    int left = FigureBuilder.labelWidth(subjects.stream().map(Phrases::shortId));
    for (int i = 0; i < SHOWN.size(); i++) {
      Verdict verdict = SHOWN.get(i);
      cells(left + 100 * i, 0, ROW, verdict, "");
      figure.label(left + 100 * i + ROW + 4, 13, "", verdict.label());
    }
    int top = 2 * ROW;
    for (String subject : subjects) {
      row(subject, left, top);
      top += ROW;
    }
    int every = runs.size() <= MAX_NAMED_RUNS ? 1 : 60 / cell + 1;
    for (int i = 0; i < runs.size(); i += every) {
      String name = runs.get(i).name().replaceFirst("(?s).*/(?=.)", "");
      name = name.length() > NAME_LENGTH ? "..." + StringUtils.right(name, NAME_LENGTH) : name;
      figure.rotatedLabel(left + i * cell + cell / 2 + 4, top + 10, -45, "end", name);
    }
    int longestName =
        runs.stream()
            .mapToInt(run -> run.name().length() - run.name().lastIndexOf('/'))
            .max()
            .orElse(0);
    String shown = " These are the worst " + subjects.size() + " of " + all.size() + " subjects.";
    return figure.build(
        "Subjects by run",
        "Each cell is the worst verdict of the rules that could be decided. The runs are in the"
            + " order of their names."
            + (all.size() > subjects.size() ? shown : ""),
        left + Math.max(500, runs.size() * cell),
        top + 10 + 5 * Math.min(NAME_LENGTH + 3, longestName));
  }

  /** In a large fleet, adjacent runs with no violation share a box, which keeps the page small. */
  private void row(String subject, int left, int top) {
    figure.label(left - 8, top + 13, "end", Phrases.shortId(subject));
    List<Verdict> verdicts =
        runs.stream().map(run -> run.subjects().getOrDefault(subject, Verdict.UNKNOWN)).toList();
    for (int from = 0, to = 1; from < runs.size(); to++) {
      Verdict verdict = verdicts.get(from);
      if (to == runs.size()
          || verdicts.get(to) != verdict
          || runs.size() <= MAX_NAMED_RUNS
          || verdict.compareTo(Verdict.WARN) <= 0) {
        String which = to - from == 1 ? runs.get(from).name() : Phrases.count(to - from, "run");
        cells(left + from * cell, top, (to - from) * cell, verdict, verdict.label() + ": " + which);
        from = to;
      }
    }
  }

  private void cells(int x, int y, int width, Verdict verdict, String tooltip) {
    int height =
        switch (verdict) {
          case FAIL, UNKNOWN -> ROW - 2;
          case WARN -> ROW / 2 + 1;
          case EXCEPTED -> ROW / 3;
          case PASS, SKIPPED -> 2;
        };
    int gap = cell > 4 ? 2 : 1;
    figure.box(x, y + (ROW - height) / 2, width - gap, height, verdict.label(), tooltip);
  }
}
