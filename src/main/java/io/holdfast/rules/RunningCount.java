package io.holdfast.rules;

import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How many of some statements have each grade of truth, at every tick. One pass over their changes
 * computes it.
 */
final class RunningCount {
  private static final int GRADES = Truth.TRUE - Truth.FALSE + 1;

  private final long[] starts;

  /** For each start, and then for each grade, how many statements have at least that grade. */
  private final int[] counts;

  private record Change(long at, int before, int after) {}

  RunningCount(List<Truth> statements) {
    List<Change> changes =
        new ArrayList<>(List.of(new Change(Ticks.BEGINNING, Truth.FALSE, Truth.FALSE)));
    for (Truth statement : statements) {
      int before = Truth.FALSE;
      for (long at = Ticks.BEGINNING; at < Ticks.FOREVER; at = statement.stepAt(at).to()) {
        changes.add(new Change(at, before, statement.at(at)));
        before = statement.at(at);
      }
    }
    changes.sort(Comparator.comparingLong(Change::at));
    this.starts = changes.stream().mapToLong(Change::at).distinct().toArray();
    this.counts = new int[starts.length * GRADES];
    counts[0] = statements.size();
    int step = 0;
    for (Change change : changes) {
      if (change.at() != starts[step]) {
        step++;
        System.arraycopy(counts, (step - 1) * GRADES, counts, step * GRADES, GRADES);
      }
      for (int grade = Math.min(change.before(), change.after()) + 1;
          grade <= Math.max(change.before(), change.after());
          grade++) {
        counts[step * GRADES + grade - Truth.FALSE] +=
            Integer.signum(change.after() - change.before());
      }
    }
  }

  /**
   * That at least so many are true. Its grade is that of the weakest among the strongest so many.
   */
  Truth atLeast(int number) {
    Truth.Builder truth = new Truth.Builder(Truth.FALSE);
    for (int step = 0; step < starts.length; step++) {
      int grade = Truth.TRUE;
      while (grade > Truth.FALSE && count(step, grade) < number) {
        grade--;
      }
      truth.set(
          new Span(starts[step], step + 1 < starts.length ? starts[step + 1] : Ticks.FOREVER),
          grade);
    }
    return truth.build();
  }

  /** How many have at least a grade, at each step of a span that is not empty. */
  IntStream during(Span span, int grade) {
    return IntStream.rangeClosed(stepAt(span.from()), stepAt(span.to() - 1))
        .map(step -> count(step, grade));
  }

  long nextChange(long tick) {
    int next = stepAt(tick) + 1;
    return next < starts.length ? starts[next] : Ticks.FOREVER;
  }

  private int count(int step, int grade) {
    return counts[step * GRADES + grade - Truth.FALSE];
  }

  private int stepAt(long tick) {
    int found = Arrays.binarySearch(starts, tick);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }
}
