package io.holdfast.fleet;

import static java.util.Objects.requireNonNull;

import io.holdfast.judge.Verdict;
import io.holdfast.recording.Facts;
import io.holdfast.stored.RunResult;
import io.holdfast.timeline.BadInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sums up runs as they come, in any order, and keeps no more of each than its row. */
public final class FleetStatistics {
  private final List<String> groupBy;
  private final SortedMap<String, Row> runs = new TreeMap<>();
  private final Map<List<String>, Cell> cells = new HashMap<>();
  private final SortedMap<String, ExceptionUse> exceptions = new TreeMap<>();
  private final Map<String, Scenario> scenarios = new LinkedHashMap<>();

  /** By the build and then by the settings, the first run that has them. */
  private final SortedMap<String, SortedMap<String, String>> settings = new TreeMap<>();

  private final SortedSet<String> conflicting = new TreeSet<>();
  private String newest = "";

  /** One run. {@code subjects} has each subject's worst verdict of those that were decided. */
  public record Row(
      String name,
      String verdict,
      String detail,
      String group,
      SortedMap<String, Verdict> subjects) {
    public List<String> failing() {
      return subjects.entrySet().stream()
          .filter(one -> one.getValue() == Verdict.FAIL)
          .map(Map.Entry::getKey)
          .toList();
    }
  }

  /** {@code hits} counts violations. Dates are empty where there is none. */
  public record ExceptionUse(
      String id,
      String expires,
      int eligibleRuns,
      int hits,
      int hitRuns,
      String lastSeen,
      long longestMillis,
      int undecidedRuns) {
    ExceptionUse plus(ExceptionUse other) {
      return new ExceptionUse(
          id,
          expires,
          eligibleRuns + other.eligibleRuns,
          hits + other.hits,
          hitRuns + other.hitRuns,
          lastSeen.compareTo(other.lastSeen) > 0 ? lastSeen : other.lastSeen,
          Math.max(longestMillis, other.longestMillis),
          undecidedRuns + other.undecidedRuns);
    }
  }

  /** One what-if over all runs. A run turns green if it failed and now surely does not. */
  public record Scenario(
      String name,
      int runs,
      int failedBefore,
      int turnedGreen,
      int turnedUnknown,
      int turnedRed,
      long outageHiddenMillis,
      long degradedHiddenMillis,
      long upgradeSavedMillis,
      int alertsLost,
      long undecided) {
    Scenario plus(Scenario o) {
      return new Scenario(
          name,
          runs + o.runs,
          failedBefore + o.failedBefore,
          turnedGreen + o.turnedGreen,
          turnedUnknown + o.turnedUnknown,
          turnedRed + o.turnedRed,
          outageHiddenMillis + o.outageHiddenMillis,
          degradedHiddenMillis + o.degradedHiddenMillis,
          upgradeSavedMillis + o.upgradeSavedMillis,
          alertsLost + o.alertsLost,
          undecided + o.undecided);
    }
  }

  private record Cell(Map<Verdict, Integer> counts, List<Long> millis) {}

  public FleetStatistics(List<String> groupBy) {
    this.groupBy = groupBy;
  }

  /** A run that has been added before is passed over. */
  public synchronized void add(RunResult run) {
    String group =
        groupBy.stream()
            .map(fact -> fact + "=" + run.facts().getOrDefault(fact, "unknown"))
            .collect(Collectors.joining(" "));
    SortedMap<String, Verdict> subjects = new TreeMap<>();
    for (Verdict verdict : List.of(Verdict.FAIL, Verdict.WARN, Verdict.EXCEPTED, Verdict.PASS)) {
      run.verdicts().values().stream()
          .flatMap(verdicts -> verdicts.getOrDefault(verdict.label(), List.of()).stream())
          .forEach(subject -> subjects.putIfAbsent(subject.intern(), verdict));
    }
    Row row = new Row(run.name(), run.verdict(), run.detail(), group, subjects);
    Row known = runs.putIfAbsent(run.name(), row);
    if (known != null) {
      if (!known.verdict().equals(row.verdict()) || !known.failing().equals(row.failing())) {
        conflicting.add(run.name());
      }
      return;
    }
    if (!run.settings().isEmpty()) {
      settings
          .computeIfAbsent(run.build(), build -> new TreeMap<>())
          .merge(run.settings(), run.name(), (a, b) -> a.compareTo(b) < 0 ? a : b);
    }
    // What is left of a damaged run would bend every rate.
    if (!run.verdict().equals("error")) {
      addJudged(run, group);
    }
  }

  private void addJudged(RunResult run, String group) {
    run.verdicts()
        .forEach(
            (rule, verdicts) -> {
              List<Verdict> given =
                  Stream.of(Verdict.values())
                      .filter(verdict -> verdicts.containsKey(verdict.label()))
                      .toList();
              given.stream()
                  .findFirst()
                  .ifPresent(
                      worst -> cell(group, rule, Rate.ANY).counts().merge(worst, 1, Integer::sum));
              given.forEach(
                  verdict ->
                      requireNonNull(verdicts.get(verdict.label()))
                          .forEach(
                              subject ->
                                  cell(group, rule, subject)
                                      .counts()
                                      .merge(verdict, 1, Integer::sum)));
            });
    run.lengths()
        .forEach(
            length ->
                Stream.of(Rate.ANY, length.subject())
                    .forEach(
                        subject ->
                            cell(group, length.rule(), subject).millis().add(length.millis())));
    String date = run.facts().getOrDefault(Facts.DATE, "");
    newest = date.compareTo(newest) > 0 ? date : newest;
    for (RunResult.Use use : run.exceptions()) {
      exceptions.merge(
          use.id(),
          new ExceptionUse(
              use.id(),
              use.expires(),
              one(use.eligible() || use.hits() > 0),
              use.hits(),
              one(use.hits() > 0),
              use.hits() > 0 ? date : "",
              use.longestMillis(),
              one(use.undecided())),
          ExceptionUse::plus);
    }
    boolean failed = run.verdict().equals("fail");
    for (RunResult.Outcome after : run.scenarios()) {
      scenarios.merge(
          after.name(),
          new Scenario(
              after.name(),
              1,
              one(failed),
              one(failed && List.of("pass", "warn").contains(after.verdict())),
              one(failed && after.verdict().equals("unknown")),
              one(!failed && after.verdict().equals("fail")),
              after.outageHiddenMillis(),
              after.degradedHiddenMillis(),
              after.upgradeSavedMillis(),
              after.alertsLost(),
              after.undecided()),
          Scenario::plus);
    }
  }

  /**
   * Throws {@link BadInputException} if some runs were judged by other rules or options than the
   * rest.
   */
  public synchronized Summary summary() {
    // Two builds word their settings differently, so only those of one build can be compared.
    for (SortedMap<String, String> ofBuild : settings.values()) {
      if (ofBuild.size() > 1) {
        throw new BadInputException(
            String.join(" and ", ofBuild.values().stream().limit(2).toList())
                + " were judged with different rules or options, and cannot be summed up");
      }
    }
    if (!conflicting.isEmpty()) {
      throw new BadInputException(
          "two results of the run "
              + conflicting.first()
              + " differ; give only the one that is current, or rename one of the runs");
    }
    List<Rate> rates =
        cells.entrySet().stream()
            .map(
                cell ->
                    new Rate(
                        cell.getKey().get(0),
                        cell.getKey().get(1),
                        cell.getKey().get(2),
                        cell.getValue().counts(),
                        cell.getValue().millis().stream().sorted().toList()))
            .sorted(
                Comparator.comparing(Rate::group)
                    .thenComparing(Rate::rule)
                    .thenComparing(Rate::subject))
            .toList();
    return new Summary(
        List.copyOf(runs.values()),
        rates,
        List.copyOf(exceptions.values()),
        List.copyOf(scenarios.values()),
        newest,
        settings.size());
  }

  private Cell cell(String group, String rule, String subject) {
    return cells.computeIfAbsent(
        List.of(group, rule, subject),
        key -> new Cell(new EnumMap<>(Verdict.class), new ArrayList<>()));
  }

  private static int one(boolean counts) {
    return counts ? 1 : 0;
  }
}
