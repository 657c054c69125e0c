package io.holdfast.fleet;

import io.holdfast.judge.Verdict;
import io.holdfast.recording.Facts;
import io.holdfast.stored.RunResult;
import io.holdfast.timeline.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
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

/** Aggregates runs in any order, and keeps only a {@link RunRow} of each. */
public final class FleetStatistics {
  private final List<String> groupBy;
  private final SortedMap<String, RunRow> runs = new TreeMap<>();
  private final Map<Cell, Cell> cells = new HashMap<>();
  private final Map<List<String>, Rate> rates = new HashMap<>();
  private final SortedMap<String, ExceptionUse> exceptions = new TreeMap<>();
  private final Map<String, Scenario> scenarios = new LinkedHashMap<>();

  /** The name of the first run with each of the settings, by build and then by settings. */
  private final SortedMap<String, SortedMap<String, String>> settings = new TreeMap<>();

  private final SortedSet<String> conflicting = new TreeSet<>();
  private String newest = "";

  /** The use of one exception. {@code hits} counts violations. A missing date is empty. */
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
    Scenario plus(Scenario other) {
      return new Scenario(
          name,
          runs + other.runs,
          failedBefore + other.failedBefore,
          turnedGreen + other.turnedGreen,
          turnedUnknown + other.turnedUnknown,
          turnedRed + other.turnedRed,
          outageHiddenMillis + other.outageHiddenMillis,
          degradedHiddenMillis + other.degradedHiddenMillis,
          upgradeSavedMillis + other.upgradeSavedMillis,
          alertsLost + other.alertsLost,
          undecided + other.undecided);
    }
  }

  public FleetStatistics(List<String> groupBy) {
    this.groupBy = groupBy;
  }

  /** A run that was added before is ignored, unless its result differs: see {@link #summary}. */
  public synchronized void add(RunResult run) {
    String group =
        groupBy.stream()
            .map(fact -> fact + "=" + run.facts().getOrDefault(fact, "unknown"))
            .collect(Collectors.joining(" "));
    RunRow row = RunRow.of(run, group, cell -> cells.computeIfAbsent(cell, same -> same));
    RunRow known = runs.putIfAbsent(run.name(), row);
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
    // The partial results of a damaged run would distort every rate.
    if (!run.verdict().equals("error")) {
      addRates(run, group);
      addExceptions(run);
      addScenarios(run);
    }
  }

  private void addRates(RunResult run, String group) {
    run.verdicts().forEach((rule, subjects) -> countVerdicts(group, rule, subjects));
    for (RunResult.Length length : run.lengths()) {
      rate(group, length.rule(), Rate.ANY).millis().add(length.millis());
      rate(group, length.rule(), length.subject()).millis().add(length.millis());
    }
  }

  private void countVerdicts(String group, String rule, Map<String, List<String>> subjects) {
    // Verdict's constants are ordered from the worst to the best.
    Stream.of(Verdict.values())
        .filter(verdict -> subjects.containsKey(verdict.label()))
        .findFirst()
        .ifPresent(worst -> rate(group, rule, Rate.ANY).counts().merge(worst, 1, Integer::sum));
    for (Verdict verdict : Verdict.values()) {
      for (String subject : subjects.getOrDefault(verdict.label(), List.of())) {
        rate(group, rule, subject).counts().merge(verdict, 1, Integer::sum);
      }
    }
  }

  private void addExceptions(RunResult run) {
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
  }

  private void addScenarios(RunResult run) {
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

  /** Throws {@link BadInputException} if the runs differ in settings, or one has two results. */
  public synchronized Summary summary() {
    // Two builds may digest the same settings differently, so compare only within a build.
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
    rates.values().forEach(rate -> Collections.sort(rate.millis()));
    Comparator<Rate> order =
        Comparator.comparing(Rate::group).thenComparing(Rate::rule).thenComparing(Rate::subject);
    return new Summary(
        List.copyOf(runs.values()),
        rates.values().stream().sorted(order).toList(),
        List.copyOf(exceptions.values()),
        List.copyOf(scenarios.values()),
        newest,
        settings.size());
  }

  /** Returns the rate that is being counted, whose collections are mutable. */
  private Rate rate(String group, String rule, String subject) {
    return rates.computeIfAbsent(
        List.of(group, rule, subject),
        key -> new Rate(group, rule, subject, new EnumMap<>(Verdict.class), new ArrayList<>()));
  }

  private static int one(boolean counts) {
    return counts ? 1 : 0;
  }
}
