package io.holdfast.read.prometheus;

import io.holdfast.evidence.MetricNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The samples of one series, kept as runs of one value at an even step. Two weeks are 40,000
 * samples, and a few runs.
 */
final class SampleRuns {
  /** Samples of one value. The times are in milliseconds. */
  record Run(double value, long from, long to, int count, int line) {
    long step() {
      return count < 2 ? 0 : (to - from) / (count - 1);
    }
  }

  private final List<Run> runs = new ArrayList<>();

  /** How often each step between two samples occurred, in whole seconds. */
  private final Map<Long, Integer> steps = new TreeMap<>();

  void add(long at, double value, int line) {
    Run last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
    long gap = last == null ? 0 : at - last.to();
    if (gap > 0) {
      steps.merge(Math.max(1, (gap + 500) / 1000), 1, Integer::sum);
    }
    if (last != null
        && gap > 0
        && last.value() == value
        && (last.count() == 1 || Math.abs(gap - last.step()) <= last.step() / 4)) {
      runs.set(runs.size() - 1, new Run(value, last.from(), at, last.count() + 1, last.line()));
    } else {
      runs.add(new Run(value, at, at, 1, line));
    }
  }

  int size() {
    return runs.size();
  }

  /**
   * The commonest step of some series in milliseconds, if it occurs at least {@code least} times.
   * Of equals, the shortest.
   */
  static OptionalLong commonestStep(Collection<SampleRuns> series, int least) {
    Map<Long, Integer> all = new TreeMap<>();
    series.forEach(one -> one.steps.forEach((step, count) -> all.merge(step, count, Integer::sum)));
    return all.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .filter(most -> most.getValue() >= least)
        .stream()
        .mapToLong(most -> 1000 * most.getKey())
        .findFirst();
  }

  /** The runs in time order, with no scrape missing inside any of them. */
  List<Run> unbroken(long step) {
    List<Run> joined = new ArrayList<>();
    for (Run next :
        runs.stream()
            .flatMap(
                run -> MetricNames.areSuccessive(run.step(), step) ? Stream.of(run) : singles(run))
            .sorted(Comparator.comparingLong(Run::from))
            .toList()) {
      Run last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last != null
          && last.value() == next.value()
          && MetricNames.areSuccessive(next.from() - last.to(), step)) {
        joined.set(
            joined.size() - 1,
            new Run(
                last.value(),
                last.from(),
                Math.max(last.to(), next.to()),
                last.count() + next.count(),
                last.line()));
      } else {
        joined.add(next);
      }
    }
    return joined;
  }

  private static Stream<Run> singles(Run run) {
    return LongStream.range(0, run.count())
        .map(i -> run.from() + i * (run.to() - run.from()) / (run.count() - 1))
        .mapToObj(at -> new Run(run.value(), at, at, 1, run.line()));
  }
}
