package io.holdfast.report.html;

import io.holdfast.fleet.Cell;
import io.holdfast.fleet.RunRow;
import io.holdfast.judge.Verdict;
import io.holdfast.report.prose.Phrases;
import io.holdfast.report.prose.TextEscaper;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Each subject's worst verdict in each run. Many runs are split into grids that each fit a screen.
 */
final class HeatMap {
  private static final int RUNS_OF_A_GRID = 40;

  /** A grid has more rows than this only if that many subjects have findings in it. */
  private static final int USUAL_MOST_ROWS = 80;

  /** Orders the subjects by their failures, then their warnings, then their excepted results. */
  private static final Map<Verdict, Long> WEIGHTS =
      Map.of(Verdict.FAIL, 1L << 40, Verdict.WARN, 1L << 20, Verdict.EXCEPTED, 1L);

  private final List<RunRow> runs;
  private final List<String> names;
  private final Map<String, Integer> descriptions = new LinkedHashMap<>();

  private HeatMap(List<RunRow> runs) {
    this.runs = runs;
    this.names = RunNames.of(runs.stream().map(RunRow::name).toList());
  }

  /** {@code runs} are in the order of their numbers. */
  static Optional<Page.Grids> of(List<RunRow> runs) {
    if (runs.stream().allMatch(run -> run.subjects().isEmpty())) {
      return Optional.empty();
    }
    HeatMap map = new HeatMap(runs);
    List<Page.Grid> grids = new ArrayList<>();
    for (int from = 0; from < runs.size(); from += RUNS_OF_A_GRID) {
      grids.add(map.grid(from, Math.min(runs.size(), from + RUNS_OF_A_GRID)));
    }
    return Optional.of(
        new Page.Grids("Subjects by run", grids, List.copyOf(map.descriptions.keySet())));
  }

  private Page.Grid grid(int from, int to) {
    List<RunRow> shown = runs.subList(from, to);
    Map<String, Long> weights = new TreeMap<>();
    shown.forEach(
        run ->
            run.subjects()
                .forEach(
                    (id, cell) ->
                        weights.merge(id, WEIGHTS.getOrDefault(cell.verdict(), 0L), Long::sum)));
    long withFindings = weights.values().stream().filter(weight -> weight > 0).count();
    List<Page.GridRow> rows =
        weights.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .limit(Math.max(USUAL_MOST_ROWS, withFindings))
            .map(subject -> row(subject.getKey(), shown))
            .toList();
    List<Page.Column> columns =
        IntStream.range(from, to)
            .mapToObj(
                i -> new Page.Column(i + 1, TextEscaper.line(names.get(i)), cssClass(runs.get(i))))
            .toList();
    String caption =
        "Runs %s to %s, of which %s failed"
            .formatted(from + 1, to, shown.stream().filter(RunRow::hasFailed).count());
    int hidden = weights.size() - rows.size();
    return new Page.Grid(
        caption
            + (hidden > 0
                ? "; " + Phrases.count(hidden, "subject") + " with no finding not shown"
                : ""),
        columns,
        rows);
  }

  private Page.GridRow row(String subject, List<RunRow> shown) {
    List<Page.GridCell> cells = new ArrayList<>();
    for (RunRow run : shown) {
      Cell cell = run.subjects().get(subject);
      cells.add(
          new Page.GridCell(
              cssClass(cell, run),
              descriptions.computeIfAbsent(describe(cell, run), key -> descriptions.size())));
    }
    return new Page.GridRow(
        TextEscaper.line(subject), TextEscaper.line(Phrases.shortId(subject)), cells);
  }

  private static String cssClass(RunRow run) {
    if (run.isDamaged() && !run.hasFailed()) {
      return "damaged";
    }
    boolean assumed =
        !run.basisKnown()
            || run.subjects().values().stream().anyMatch(cell -> cell.assumedPasses() > 0);
    return assumed && run.verdict().equals(Verdict.PASS.label()) ? "assumed" : run.verdict();
  }

  /** A violation stands whatever else is missing. A pass is only as good as its evidence. */
  private static String cssClass(@Nullable Cell cell, RunRow run) {
    if (cell != null && WEIGHTS.containsKey(cell.verdict())) {
      return cell.verdict().label();
    }
    if (run.isDamaged() || (cell != null && run.isPartlyUnread())) {
      return "damaged";
    }
    if (cell == null) {
      return "unseen";
    }
    boolean assumed =
        cell.verdict() == Verdict.PASS && (cell.assumedPasses() > 0 || !run.basisKnown());
    return assumed ? "assumed" : cell.verdict().label();
  }

  private static String describe(@Nullable Cell cell, RunRow run) {
    if (cell == null) {
      return "no rule judged this subject in this run";
    }
    StringJoiner counts = new StringJoiner(", ");
    cell.counts()
        .forEach(
            (verdict, count) ->
                counts.add(
                    count
                        + " "
                        + verdict.label()
                        + (verdict == Verdict.PASS ? basisOfPasses(cell, count, run) : "")));
    return counts.toString();
  }

  private static String basisOfPasses(Cell cell, int passes, RunRow run) {
    if (!run.basisKnown()) {
      return " (the saved result does not say how many are assumed)";
    }
    int assumed = Math.min(passes, cell.assumedPasses());
    return assumed == 0 ? "" : " (" + assumed + " assumed from no recorded change)";
  }
}
