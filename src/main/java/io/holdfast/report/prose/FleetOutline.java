package io.holdfast.report.prose;

import static io.holdfast.report.prose.Phrases.count;
import static io.holdfast.report.prose.Phrases.millis;
import static java.util.Comparator.comparing;

import io.holdfast.fleet.Baseline;
import io.holdfast.fleet.FailedRuns;
import io.holdfast.fleet.FleetStatistics;
import io.holdfast.fleet.Rate;
import io.holdfast.fleet.RunRow;
import io.holdfast.fleet.Summary;
import io.holdfast.judge.Verdict;
import io.holdfast.report.model.FleetReport;
import io.holdfast.report.prose.Outline.Section;
import io.holdfast.timeline.Durations;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The outline of {@code fleet}. It lists what went wrong; JSON and CSV have the rest. */
public final class FleetOutline {
  private static final int MAX_ROWS = 40;
  private static final int SUBJECTS_WIDTH = 120;

  /** How many runs of each cause are named, if there are too many to name all. */
  private static final int RUNS_OF_A_CAUSE = 5;

  private FleetOutline() {}

  public static Outline of(FleetReport report) {
    return of(report, runsFailed(report.summary()));
  }

  /** For a page, which lists the failed runs itself. */
  public static Outline withoutFailedRuns(FleetReport report) {
    return of(report, new Section(""));
  }

  private static Outline of(FleetReport report, Section failedRuns) {
    Summary summary = report.summary();
    Baseline baseline = report.baseline();
    List<Section> sections =
        Section.nonEmpty(
            regressions(baseline),
            failedRuns,
            whatIfs(summary),
            ratesByRule(summary),
            ratesBySubject(summary),
            exceptionsHit(summary),
            exceptionsToRemove(summary),
            runsNotJudged(summary, baseline),
            mixedBuilds(summary));
    String counts =
        Stream.of("fail", "error", "unknown", "warn", "pass")
            .filter(verdict -> summary.count(verdict) > 0)
            .map(verdict -> summary.count(verdict) + " " + verdict)
            .collect(Collectors.joining(", "));
    String runs = Phrases.join(": ", count(summary.runs().size(), "run"), counts);
    return new Outline(
        report.answer().name(),
        runs + (baseline == null ? "" : against(baseline) + unread(report)),
        sections);
  }

  private static String unread(FleetReport report) {
    long runs = report.allRuns().filter(RunRow::isPartlyUnread).count();
    return runs == 0 ? "" : "; " + count(runs, "run") + " could not be read whole";
  }

  private static String against(Baseline baseline) {
    String regressions = count(baseline.regressions().size(), "regression");
    String outcome =
        baseline.comparable()
            ? regressions + " in " + count(baseline.comparisons(), "comparison")
            : "nothing can be compared";
    String runs = count(baseline.runs().runs().size(), "run");
    return "; against "
        + runs
        + " of the baseline, "
        + outcome
        + (baseline.tooFewRuns() ? ", but these runs are too few to show one" : "");
  }

  private static Section regressions(@Nullable Baseline baseline) {
    return new Table<Baseline.Regression>(baseline == null ? List.of() : baseline.regressions())
        .column("rule", regression -> rule(regression.now()))
        .column("subject", regression -> subject(regression.now()))
        .column("baseline", regression -> badRuns(regression.before()))
        .column("now", regression -> badRuns(regression.now()))
        .column(
            "corrected p", regression -> String.format(Locale.ROOT, "%.2g", regression.adjusted()))
        .section("Worse than the baseline", MAX_ROWS);
  }

  private static Section whatIfs(Summary summary) {
    Section section = new Section("What if");
    summary.scenarios().forEach(scenario -> section.add(scenario.name(), effect(scenario)));
    return section;
  }

  private static String effect(FleetStatistics.Scenario scenario) {
    String runs = count(scenario.runs(), "run");
    return "turns %s of %s green (%s failed)"
            .formatted(scenario.turnedGreen(), runs, scenario.failedBefore())
        + ifAny(scenario.turnedUnknown(), n -> n + " undecided")
        + ifAny(scenario.turnedRed(), n -> n + " red")
        + ifAny(scenario.outageHiddenMillis(), n -> "hides " + millis(n) + " of outage")
        + ifAny(scenario.degradedHiddenMillis(), n -> "hides " + millis(n) + " of Degraded")
        + ifAny(scenario.alertsLost(), n -> "loses " + count(n, "alert"))
        + ifAny(scenario.upgradeSavedMillis(), n -> "saves an estimated " + millis(n));
  }

  private static String ifAny(long amount, LongFunction<String> clause) {
    return amount > 0 ? ", " + clause.apply(amount) : "";
  }

  private static Section ratesByRule(Summary summary) {
    return rates(
            summary.rates().stream().filter(r -> r.subject().equals(Rate.ANY) && r.decided() > 0))
        .section("By rule", Integer.MAX_VALUE);
  }

  private static Section ratesBySubject(Summary summary) {
    Stream<Rate> violated =
        summary.rates().stream()
            .filter(r -> !r.subject().equals(Rate.ANY) && r.bad() + r.count(Verdict.EXCEPTED) > 0)
            .sorted(
                comparing((Rate r) -> r.count(Verdict.FAIL)).thenComparing(Rate::bad).reversed());
    return rates(violated).section("By subject, where there were violations", MAX_ROWS);
  }

  private static Table<Rate> rates(Stream<Rate> rates) {
    return new Table<>(rates.toList())
        .column("rule", FleetOutline::rule)
        .column("subject", FleetOutline::subject)
        .column("pass rate", rate -> rate.passRate().map(FleetOutline::percent).orElse(""))
        .column("fail", rate -> rate.count(Verdict.FAIL))
        .column("warn", rate -> rate.count(Verdict.WARN))
        .column("excepted", rate -> rate.count(Verdict.EXCEPTED))
        .column("pass", rate -> rate.count(Verdict.PASS))
        .column("unknown", rate -> rate.count(Verdict.UNKNOWN))
        .column("episodes", rate -> rate.millis().size())
        .column("median", rate -> rate.median().map(Durations::format).orElse(""))
        .column("p95", rate -> rate.percentile(95).map(Durations::format).orElse(""))
        .column("longest", rate -> rate.percentile(100).map(Durations::format).orElse(""));
  }

  private static Section exceptionsHit(Summary summary) {
    return new Table<>(summary.exceptions().stream().filter(use -> use.hits() > 0).toList())
        .column("exception", use -> use.id())
        .column("hits", use -> use.hits())
        .column("in runs", use -> use.hitRuns())
        .column("of eligible", use -> use.eligibleRuns())
        .column("last seen", use -> use.lastSeen())
        .column("longest", use -> millis(use.longestMillis()))
        .section("Exceptions that were hit", MAX_ROWS);
  }

  private static Section exceptionsToRemove(Summary summary) {
    return new Table<>(
            summary.exceptions().stream()
                .filter(use -> List.of("expired", "unused").contains(summary.status(use)))
                .sorted(comparing(summary::status).thenComparingInt(use -> -use.eligibleRuns()))
                .toList())
        .column("exception", use -> use.id())
        .column("why", summary::status)
        .column("eligible runs", use -> use.eligibleRuns())
        .section("Exceptions that can go, as far as these runs tell", MAX_ROWS);
  }

  private static Section runsNotJudged(Summary summary, @Nullable Baseline baseline) {
    List<RunRow> runs = new ArrayList<>(summary.runs());
    runs.addAll(baseline == null ? List.of() : baseline.runs().runs());
    runs.removeIf(
        run -> !run.isPartlyUnread() && !List.of("error", "unknown").contains(run.verdict()));
    return new Table<>(runs)
        .column("run", RunRow::name)
        .column("verdict", RunRow::verdict)
        .column("why", RunRow::doubt)
        .section("Runs that could not be judged", MAX_ROWS);
  }

  private static Section runsFailed(Summary summary) {
    List<FailedRuns> groups = FailedRuns.byCause(summary);
    Section section = new Section("Failed runs, by cause");
    int share = summary.count("fail") <= MAX_ROWS ? MAX_ROWS : RUNS_OF_A_CAUSE;
    for (FailedRuns group : groups) {
      section.add(count(group.runs().size(), "run"), group.cause());
      brief(group.shared().stream()).forEach(line -> section.add("", line));
      group.runs().stream().limit(share).forEach(run -> section.add("", failedRun(run, group)));
      int more = group.runs().size() - share;
      section.add(
          "", more > 0 ? "and " + more + " more, which the JSON and the HTML page list" : "");
    }
    return section;
  }

  /** The lines of a cause that fit a summary. The page has the others. */
  private static Stream<String> brief(Stream<Map.Entry<String, String>> lines) {
    return lines
        .filter(line -> List.of("detail", "fix").contains(line.getKey()))
        .map(line -> line.getKey() + ": " + line.getValue());
  }

  private static String failedRun(RunRow run, FailedRuns group) {
    String own =
        run.cause().lines().stream()
            .filter(line -> line.getKey().equals("detail") && !group.shared().contains(line))
            .map(Map.Entry::getValue)
            .collect(Collectors.joining());
    String subjects =
        TextEscaper.line(Phrases.shortId(String.join(", ", run.failing())), SUBJECTS_WIDTH);
    return Phrases.join(
        ": ", run.name(), Phrases.join("; ", own, subjects.isEmpty() ? "" : subjects + " failed"));
  }

  private static Section mixedBuilds(Summary summary) {
    String warning =
        "these results are of %s builds of holdfast, so their rules and options could not be"
            + " compared";
    return Section.list(
        "Notes on the inputs and rules",
        summary.builds() > 1 ? Stream.of(warning.formatted(summary.builds())) : Stream.empty());
  }

  private static String percent(BigDecimal share) {
    return share.movePointRight(2).setScale(1, RoundingMode.FLOOR) + "%";
  }

  private static String rule(Rate rate) {
    return Phrases.join(" ", rate.group(), rate.rule());
  }

  private static String subject(Rate rate) {
    return rate.subject().equals(Rate.ANY) ? "any" : Phrases.shortId(rate.subject());
  }

  private static String badRuns(Rate rate) {
    return rate.bad() + " of " + rate.decided();
  }
}
