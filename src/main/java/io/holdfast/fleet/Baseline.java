package io.holdfast.fleet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.statistics.inference.AlternativeHypothesis;
import org.apache.commons.statistics.inference.FisherExactTest;

/**
 * The regressions against a baseline, found by Fisher's one-sided exact test on each pair of rule
 * and subject, with Holm's correction.
 *
 * @param comparable whether any pair was decided in both fleets
 * @param comparisons how many pairs were tested. One with no violation in either fleet is left out
 * @param tooFewRuns whether no tested pair would be a regression even if all its runs had turned
 *     from good to bad
 */
public record Baseline(
    Summary runs,
    double alpha,
    boolean comparable,
    int comparisons,
    boolean tooFewRuns,
    List<Regression> regressions) {
  /** {@code adjusted} is the p-value after the correction. */
  public record Regression(Rate before, Rate now, double p, double adjusted) {}

  public static Baseline compare(Summary before, Summary now, double alpha) {
    Map<List<String>, Rate> earlier =
        before.rates().stream().collect(Collectors.toMap(Rate::key, rate -> rate));
    FisherExactTest test = FisherExactTest.withDefaults().with(AlternativeHypothesis.GREATER_THAN);
    List<Regression> tested = new ArrayList<>();
    boolean comparable = false;
    double leastPossible = 1;
    for (Rate rate : now.rates()) {
      Rate old = earlier.get(rate.key());
      if (old != null && old.decided() > 0 && rate.decided() > 0) {
        comparable = true;
        if (old.bad() + rate.bad() > 0) {
          double p = test.test(new int[][] {badAndGood(rate), badAndGood(old)}).getPValue();
          tested.add(new Regression(old, rate, p, p));
          int[][] worst = {{rate.decided(), 0}, {0, old.decided()}};
          leastPossible = Math.min(leastPossible, test.test(worst).getPValue());
        }
      }
    }
    tested.sort(Comparator.comparingDouble(Regression::p));
    List<Regression> found = new ArrayList<>();
    double adjusted = 0;
    for (int i = 0; i < tested.size(); i++) {
      Regression one = tested.get(i);
      adjusted = Math.max(adjusted, one.p() * (tested.size() - i));
      if (adjusted <= alpha) {
        found.add(new Regression(one.before(), one.now(), one.p(), adjusted));
      }
    }
    boolean tooFewRuns = leastPossible * tested.size() > alpha;
    return new Baseline(before, alpha, comparable, tested.size(), tooFewRuns, List.copyOf(found));
  }

  private static int[] badAndGood(Rate rate) {
    return new int[] {rate.bad(), rate.decided() - rate.bad()};
  }
}
