package io.holdfast.report.prose;

import io.holdfast.fleet.Baseline;
import io.holdfast.fleet.FleetStatistics;
import io.holdfast.fleet.Rate;
import io.holdfast.fleet.Summary;
import io.holdfast.judge.Verdict;
import io.holdfast.report.model.FleetReport;
import io.holdfast.timeline.Durations;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A fleet in words. It shows what went wrong, and leaves the rest to JSON and CSV. */
public record FleetOutline(FleetReport report) {
  private static final int ROWS = 40;

  public Outline outline() {
    Summary summary = report.summary();
    List<Outline.Section> sections = new ArrayList<>();
    Baseline baseline = report.baseline();
    if (baseline != null) {
      add(
          sections,
          "Worse than the baseline",
          List.of("rule", "subject", "baseline", "now", "corrected p"),
          baseline.regressions().stream()
              .map(
                  one ->
                      List.of(
                          rule(one.now()),
                          subject(one.now()),
                          share(one.before()),
                          share(one.now()),
                          String.format(Locale.ROOT, "%.2g", one.adjusted()))));
    }
    if (!summary.scenarios().isEmpty()) {
      sections.add(
          new Outline.Section(
              "What if",
              summary.scenarios().stream()
                  .map(scenario -> Map.entry(scenario.name(), effect(scenario)))
                  .toList()));
    }
    List<String> headings =
        List.of(
            "rule",
            "subject",
            "pass rate",
            "fail",
            "warn",
            "excepted",
            "pass",
            "unknown",
            "episodes",
            "median",
            "p95",
            "longest");
    add(
        sections,
        "By rule",
        headings,
        summary.rates().stream()
            .filter(rate -> rate.subject().equals(Rate.ANY) && rate.decided() > 0)
            .map(FleetOutline::row));
    add(
        sections,
        "By subject, where there were violations",
        headings,
        summary.rates().stream()
            .filter(
                rate ->
                    !rate.subject().equals(Rate.ANY)
                        && rate.bad() + rate.count(Verdict.EXCEPTED) > 0)
            .sorted(
                Comparator.comparingInt((Rate rate) -> -rate.count(Verdict.FAIL))
                    .thenComparingInt(rate -> -rate.bad()))
            .map(FleetOutline::row));
    add(
        sections,
        "Exceptions that were hit",
        List.of("exception", "hits", "in runs", "of eligible", "last seen", "longest"),
        summary.exceptions().stream()
            .filter(use -> use.hits() > 0)
            .map(
                use ->
                    cells(
                        use.id(),
                        use.hits(),
                        use.hitRuns(),
                        use.eligibleRuns(),
                        use.lastSeen(),
                        Durations.format(Duration.ofMillis(use.longestMillis())))));
    add(
        sections,
        "Exceptions that can go, as far as these runs tell",
        List.of("exception", "why", "eligible runs"),
        summary.exceptions().stream()
            .filter(use -> List.of("expired", "unused").contains(summary.status(use)))
            .sorted(
                Comparator.comparing(summary::status).thenComparingInt(use -> -use.eligibleRuns()))
            .map(use -> cells(use.id(), summary.status(use), use.eligibleRuns())));
    add(
        sections,
        "Runs that could not be judged",
        List.of("run", "verdict", "why"),
        Stream.concat(
                summary.runs().stream(),
                baseline == null ? Stream.empty() : baseline.runs().runs().stream())
            .filter(run -> List.of("error", "unknown").contains(run.verdict()))
            .map(run -> List.of(run.name(), run.verdict(), run.detail())));
    add(
        sections,
        "Runs that failed",
        List.of("run", "subjects"),
        summary.runs().stream()
            .filter(run -> run.verdict().equals("fail"))
            .map(
                run ->
                    List.of(
                        run.name(),
                        TextEscaper.line(Phrases.shortId(String.join(", ", run.failing())), 120))));
    if (summary.builds() > 1) {
      sections.add(
          Outline.Section.list(
              "Mind",
              List.of(
                  "these results are of "
                      + summary.builds()
                      + " builds of holdfast, so their rules and options could not be compared")));
    }
    String counts =
        Stream.of("fail", "error", "unknown", "warn", "pass")
            .filter(verdict -> summary.count(verdict) > 0)
            .map(verdict -> summary.count(verdict) + " " + verdict)
            .collect(Collectors.joining(", "));
    return new Outline(
        report.answer().name(),
        Phrases.count(summary.runs().size(), "run")
            + (counts.isEmpty() ? "" : ": " + counts)
            + (baseline == null ? "" : against(baseline)),
        sections);
  }

  private static String against(Baseline baseline) {
    return "; against "
        + Phrases.count(baseline.runs().runs().size(), "run")
        + " of the baseline, "
        + (baseline.comparable()
            ? Phrases.count(baseline.regressions().size(), "regression")
                + " in "
                + Phrases.count(baseline.comparisons(), "comparison")
            : "nothing can be compared");
  }

  private static String effect(FleetStatistics.Scenario scenario) {
    return "turns "
        + scenario.turnedGreen()
        + " of "
        + Phrases.count(scenario.runs(), "run")
        + " green ("
        + scenario.failedBefore()
        + " failed)"
        + part(scenario.turnedUnknown(), ", " + scenario.turnedUnknown() + " undecided")
        + part(scenario.turnedRed(), ", " + scenario.turnedRed() + " red")
        + part(
            scenario.outageHiddenMillis(),
            ", hides " + length(scenario.outageHiddenMillis()) + " of outage")
        + part(
            scenario.degradedHiddenMillis(),
            ", hides " + length(scenario.degradedHiddenMillis()) + " of Degraded")
        + part(scenario.alertsLost(), ", loses " + Phrases.count(scenario.alertsLost(), "alert"))
        + part(
            scenario.upgradeSavedMillis(),
            ", saves an estimated " + length(scenario.upgradeSavedMillis()));
  }

  private static String part(long amount, String text) {
    return amount > 0 ? text : "";
  }

  private static String length(long millis) {
    return Durations.format(Duration.ofMillis(millis));
  }

  private static List<String> row(Rate rate) {
    Function<Optional<Duration>, String> shown = length -> length.map(Durations::format).orElse("");
    return cells(
        rule(rate),
        subject(rate),
        rate.passRate()
            .map(share -> share.movePointRight(2).setScale(1, RoundingMode.FLOOR) + "%")
            .orElse(""),
        rate.count(Verdict.FAIL),
        rate.count(Verdict.WARN),
        rate.count(Verdict.EXCEPTED),
        rate.count(Verdict.PASS),
        rate.count(Verdict.UNKNOWN),
        rate.millis().size(),
        shown.apply(rate.median()),
        shown.apply(rate.percentile(95)),
        shown.apply(rate.percentile(100)));
  }

  private static String rule(Rate rate) {
    return (rate.group().isEmpty() ? "" : rate.group() + " ") + rate.rule();
  }

  private static String subject(Rate rate) {
    return rate.subject().equals(Rate.ANY) ? "any" : Phrases.shortId(rate.subject());
  }

  private static String share(Rate rate) {
    return rate.bad() + " of " + rate.decided();
  }

  private static List<String> cells(Object... values) {
    return Stream.of(values).map(Object::toString).toList();
  }

  private static void add(
      List<Outline.Section> sections,
      String title,
      List<String> headings,
      Stream<List<String>> rows) {
    List<List<String>> all = rows.toList();
    if (!all.isEmpty()) {
      sections.add(
          Outline.Section.table(
              title, headings, all, title.equals("By rule") ? Integer.MAX_VALUE : ROWS));
    }
  }
}
