package io.holdfast.report.html;

import io.holdfast.fleet.FleetStatistics.Scenario;
import io.holdfast.fleet.Rate;
import io.holdfast.fleet.Summary;
import io.holdfast.judge.Verdict;
import io.holdfast.replay.Episode;
import io.holdfast.replay.WhatIf;
import io.holdfast.report.model.ReplayReport;
import io.holdfast.report.prose.Phrases;
import io.holdfast.timeline.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The plots of sweeps and of episode lengths. */
final class Plots {
  private static final int ROW = 22;
  private static final int TOP = 26;
  private static final int COLUMN = 180;
  private static final int NUMBER = 70;
  private static final int MAX_BOX_PLOTS = 40;
  private static final int SCALE = 560;
  private static final long MIN_SCALE_MILLIS = 60_000;
  private static final List<Duration> TICKS =
      Stream.of("1s", "10s", "1m", "10m", "1h", "6h", "2d", "30d", "365d")
          .map(Durations::parse)
          .toList();

  /** One column of bars, with a value for each row. */
  private record Column(
      String title, String cssClass, List<Long> values, LongFunction<String> format) {}

  private Plots() {}

  static Optional<Page.Figure> sweep(ReplayReport report) {
    if (report.scenarios().size() == 1 || report.hasNothingToReplay()) {
      return Optional.empty();
    }
    List<String> names = new ArrayList<>(List.of("as recorded"));
    report.scenarios().forEach(scenario -> names.add(scenario.whatIf().name()));
    long before = report.before().with(Verdict.FAIL).size();
    List<Long> failures = values(report, before, s -> s.after().with(Verdict.FAIL).size());
    List<Long> removed = values(report, 0, s -> s.replayed().count(Episode.Answer.REMOVED));
    List<Long> outage = values(report, 0, s -> s.replayed().hidden(WhatIf.AVAILABLE).toMillis());
    List<Long> degraded = values(report, 0, s -> s.replayed().hidden(WhatIf.DEGRADED).toMillis());
    List<Long> delayed = values(report, 0, ReplayReport.Scenario::alertsDelayed);
    List<Long> lost = values(report, 0, ReplayReport.Scenario::alertsLost);
    return Optional.of(
        bars(
            "What each what-if removes, and how much real trouble it hides.",
            names,
            new Column("failures", "fail", failures, Long::toString),
            new Column(
                "failures undecided",
                "warn",
                values(report, 0, report::undecidedFailures),
                Long::toString),
            new Column("episodes removed", "plain", removed, Long::toString),
            new Column("outage hidden", "warn", outage, Phrases::millis),
            new Column("Degraded hidden", "warn", degraded, Phrases::millis),
            new Column("alerts delayed", "warn", delayed, Long::toString),
            new Column("alerts lost", "warn", lost, Long::toString)));
  }

  /** The value as recorded, and then the value after each what-if. */
  private static List<Long> values(
      ReplayReport report, long recorded, ToLongFunction<ReplayReport.Scenario> measure) {
    Stream<Long> after = report.scenarios().stream().map(measure::applyAsLong);
    return Stream.concat(Stream.of(recorded), after).toList();
  }

  static Optional<Page.Figure> whatIfs(Summary summary) {
    List<Scenario> all = summary.scenarios();
    if (all.isEmpty()) {
      return Optional.empty();
    }
    List<Long> green = all.stream().map(scenario -> (long) scenario.turnedGreen()).toList();
    List<Long> outage = all.stream().map(Scenario::outageHiddenMillis).toList();
    List<Long> degraded = all.stream().map(Scenario::degradedHiddenMillis).toList();
    return Optional.of(
        bars(
            "The runs that each what-if turns green, and how much real trouble it hides.",
            all.stream().map(Scenario::name).toList(),
            new Column("runs turned green", "plain", green, Long::toString),
            new Column("outage hidden", "warn", outage, Phrases::millis),
            new Column("Degraded hidden", "warn", degraded, Phrases::millis)));
  }

  /** After the first, a column that is all zero is left out. */
  private static Page.Figure bars(String caption, List<String> names, Column... columns) {
    FigureBuilder figure = new FigureBuilder();
    int left = FigureBuilder.labelWidth(names.stream());
    for (int row = 0; row < names.size(); row++) {
      figure.label(left - 8, TOP + row * ROW + 13, "end", names.get(row));
    }
    for (Column column : columns) {
      long max = Collections.max(column.values());
      if (max > 0 || column.equals(columns[0])) {
        figure.label(left, 14, "strong", column.title());
        for (int row = 0; row < names.size(); row++) {
          long value = column.values().get(row);
          int width = (int) Math.max(1, (COLUMN - NUMBER) * value / Math.max(1, max));
          int top = TOP + row * ROW;
          String cssClass = value == 0 ? "grid" : column.cssClass();
          figure.box(left, top + 2, width, ROW - 8, cssClass, names.get(row));
          figure.label(left + width + 6, top + 13, "", column.format().apply(value));
        }
        left += COLUMN;
      }
    }
    return figure.build("Gain and price", caption, left, TOP + names.size() * ROW);
  }

  /** Draws a box plot of the lengths of the violations, for each rule and subject. */
  static Optional<Page.Figure> episodeLengths(Summary summary) {
    List<Rate> rates =
        summary.rates().stream()
            .filter(rate -> !rate.subject().equals(Rate.ANY) && !rate.millis().isEmpty())
            .sorted(
                Comparator.comparingInt((Rate rate) -> -rate.bad())
                    .thenComparingInt(rate -> -rate.millis().size()))
            .limit(MAX_BOX_PLOTS)
            .toList();
    if (rates.isEmpty()) {
      return Optional.empty();
    }
    Function<Rate, String> name =
        rate -> (rate.group() + " " + Phrases.shortId(rate.subject()) + ": " + rate.rule()).strip();
    long longest =
        rates.stream().flatMap(r -> r.millis().stream()).reduce(MIN_SCALE_MILLIS, Math::max);
    int left = FigureBuilder.labelWidth(rates.stream().map(name)) + 10;
    ToIntFunction<Duration> x =
        length -> left + (int) (SCALE * logSeconds(length.toMillis()) / logSeconds(longest));
    FigureBuilder figure = new FigureBuilder();
    for (Duration tick : TICKS.stream().filter(tick -> tick.toMillis() <= longest).toList()) {
      figure.box(x.applyAsInt(tick), TOP - 6, 1, rates.size() * ROW + 6, "grid", "");
      figure.label(x.applyAsInt(tick), 14, "middle", Durations.format(tick));
    }
    for (int row = 0; row < rates.size(); row++) {
      Rate rate = rates.get(row);
      int top = TOP + row * ROW;
      Duration median = rate.median().orElseThrow();
      Duration max = rate.percentile(100).orElseThrow();
      int start = x.applyAsInt(Duration.ofMillis(rate.millis().get(0)));
      int q1 = x.applyAsInt(rate.percentile(25).orElseThrow());
      int q3 = x.applyAsInt(rate.percentile(75).orElseThrow());
      String medianText = "median " + Durations.format(median);
      figure.label(left - 18, top + 13, "end", name.apply(rate));
      figure.box(start, top + 8, x.applyAsInt(max) - start + 1, 2, "plain", "");
      figure.box(q1 - 2, top + 3, q3 - q1 + 5, 12, "plain", "longest " + Durations.format(max));
      figure.box(x.applyAsInt(median) - 1, top, 3, 18, "ink", medianText);
      figure.label(left + SCALE + 16, top + 13, "", rate.millis().size() + ", " + medianText);
    }
    return Optional.of(
        figure.build(
            "Episode lengths",
            "A line runs from the shortest violation to the longest, a box holds the middle half,"
                + " and the stroke is the median. The scale is logarithmic. On the right is their"
                + " number.",
            left + SCALE + 170,
            TOP + rates.size() * ROW));
  }

  private static double logSeconds(long millis) {
    return StrictMath.log(Math.max(1, millis / 1000.0));
  }
}
