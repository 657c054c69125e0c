package io.holdfast.report.html;

import io.holdfast.fleet.FleetStatistics;
import io.holdfast.fleet.Rate;
import io.holdfast.fleet.Summary;
import io.holdfast.judge.Verdict;
import io.holdfast.replay.Episode;
import io.holdfast.replay.WhatIf;
import io.holdfast.report.model.ReplayReport;
import io.holdfast.report.prose.Phrases;
import io.holdfast.timeline.Durations;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The plots of sweeps and of episode lengths. */
final class Plots {
  private static final int ROW = 22;
  private static final int TOP = 26;
  private static final int COLUMN = 260;
  private static final int NUMBER = 80;
  private static final int MOST_SPREADS = 40;
  private static final int SCALE = 560;
  private static final List<Duration> TICKS =
      Stream.of("1s", "10s", "1m", "10m", "1h", "6h", "2d", "30d", "365d")
          .map(Durations::parse)
          .toList();

  /** One measure of each row. */
  private record Column(String title, String look, List<Long> values, LongFunction<String> shown) {}

  private Plots() {}

  static Page.Figure sweep(ReplayReport report) {
    Function<Long, Function<ToLongFunction<ReplayReport.Scenario>, List<Long>>> rows =
        recorded ->
            measure ->
                Stream.concat(
                        Stream.of(recorded), report.scenarios().stream().map(measure::applyAsLong))
                    .toList();
    return bars(
        "Gain and price",
        "What each what-if removes, and how much real trouble it hides.",
        Stream.concat(
                Stream.of("as recorded"),
                report.scenarios().stream().map(one -> one.whatIf().name()))
            .toList(),
        List.of(
            new Column(
                "failures",
                "fail",
                rows.apply((long) report.before().with(Verdict.FAIL).size())
                    .apply(one -> one.after().with(Verdict.FAIL).size()),
                Long::toString),
            new Column(
                "episodes removed",
                "plain",
                rows.apply(0L).apply(one -> one.replayed().count(Episode.Answer.REMOVED)),
                Long::toString),
            hidden(
                "outage hidden",
                rows.apply(0L).apply(one -> one.replayed().hidden(WhatIf.AVAILABLE).toMillis())),
            hidden(
                "Degraded hidden",
                rows.apply(0L).apply(one -> one.replayed().hidden(WhatIf.DEGRADED).toMillis()))));
  }

  static Optional<Page.Figure> whatIfs(Summary summary) {
    List<FleetStatistics.Scenario> all = summary.scenarios();
    return all.isEmpty()
        ? Optional.empty()
        : Optional.of(
            bars(
                "Gain and price",
                "The runs that each what-if turns green, and how much real trouble it hides.",
                all.stream().map(FleetStatistics.Scenario::name).toList(),
                List.of(
                    new Column(
                        "runs turned green",
                        "plain",
                        all.stream().map(one -> (long) one.turnedGreen()).toList(),
                        Long::toString),
                    hidden(
                        "outage hidden",
                        all.stream().map(FleetStatistics.Scenario::outageHiddenMillis).toList()),
                    hidden(
                        "Degraded hidden",
                        all.stream()
                            .map(FleetStatistics.Scenario::degradedHiddenMillis)
                            .toList()))));
  }

  private static Column hidden(String title, List<Long> millis) {
    return new Column(title, "warn", millis, length -> Durations.format(Duration.ofMillis(length)));
  }

  /** After the first, a column that is all zero is left out. */
  private static Page.Figure bars(
      String title, String caption, List<String> names, List<Column> columns) {
    FigureBuilder sketch = new FigureBuilder();
    int left = FigureBuilder.room(names.stream());
    for (int row = 0; row < names.size(); row++) {
      sketch.label(left - 8, TOP + row * ROW + 13, "end", names.get(row));
    }
    for (Column column : columns) {
      long most = Collections.max(column.values());
      if (most > 0 || column.equals(columns.get(0))) {
        sketch.label(left, 14, "strong", column.title());
        for (int row = 0; row < names.size(); row++) {
          long value = column.values().get(row);
          int width = (int) Math.max(1, (COLUMN - NUMBER) * value / Math.max(1, most));
          sketch.box(
              left,
              TOP + row * ROW + 2,
              width,
              ROW - 8,
              value == 0 ? "grid" : column.look(),
              names.get(row));
          sketch.label(left + width + 6, TOP + row * ROW + 13, "", column.shown().apply(value));
        }
        left += COLUMN;
      }
    }
    return sketch.figure(title, caption, left, TOP + names.size() * ROW);
  }

  static Optional<Page.Figure> spread(Summary summary) {
    List<Rate> rates =
        summary.rates().stream()
            .filter(rate -> !rate.subject().equals(Rate.ANY) && !rate.millis().isEmpty())
            .sorted(
                Comparator.comparingInt((Rate rate) -> -rate.bad())
                    .thenComparingInt(rate -> -rate.millis().size()))
            .limit(MOST_SPREADS)
            .toList();
    if (rates.isEmpty()) {
      return Optional.empty();
    }
    Function<Rate, String> name =
        rate -> (rate.group() + " " + Phrases.shortId(rate.subject()) + ": " + rate.rule()).strip();
    Duration longest =
        rates.stream()
            .map(rate -> rate.percentile(100).orElseThrow())
            .reduce(Duration.ofMinutes(1), (a, b) -> a.compareTo(b) > 0 ? a : b);
    int left = FigureBuilder.room(rates.stream().map(name)) + 10;
    ToIntFunction<Duration> x =
        length ->
            left
                + (int)
                    (SCALE
                        * StrictMath.log(Math.max(1, length.toMillis() / 1000.0))
                        / StrictMath.log(longest.toMillis() / 1000.0));
    FigureBuilder sketch = new FigureBuilder();
    for (Duration tick : TICKS.stream().filter(tick -> tick.compareTo(longest) <= 0).toList()) {
      sketch.box(x.applyAsInt(tick), TOP - 6, 1, rates.size() * ROW + 6, "grid", "");
      sketch.label(x.applyAsInt(tick), 14, "middle", Durations.format(tick));
    }
    for (int row = 0; row < rates.size(); row++) {
      Rate rate = rates.get(row);
      int top = TOP + row * ROW;
      int[] at =
          IntStream.of(1, 25, 75, 100)
              .map(percent -> x.applyAsInt(rate.percentile(percent).orElseThrow()))
              .toArray();
      at[0] = x.applyAsInt(Duration.ofMillis(rate.millis().get(0)));
      String median = Durations.format(rate.median().orElseThrow());
      sketch.label(left - 18, top + 13, "end", name.apply(rate));
      sketch.box(at[0], top + 8, at[3] - at[0] + 1, 2, "plain", "");
      sketch.box(
          at[1] - 2,
          top + 3,
          at[2] - at[1] + 5,
          12,
          "plain",
          "longest " + Durations.format(rate.percentile(100).orElseThrow()));
      sketch.box(
          x.applyAsInt(rate.median().orElseThrow()) - 1, top, 3, 18, "ink", "median " + median);
      sketch.label(left + SCALE + 16, top + 13, "", rate.millis().size() + ", median " + median);
    }
    return Optional.of(
        sketch.figure(
            "Episode lengths",
            "A line runs from the shortest violation to the longest, a box holds the middle half,"
                + " and the stroke is the median. The scale is logarithmic. On the right is their"
                + " number.",
            left + SCALE + 170,
            TOP + rates.size() * ROW));
  }
}
