package io.holdfast.timeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/**
 * A statement's truth over all time, as a step function of grades.
 *
 * <p>A grade's sign means true, false or (at zero) unknown, and its magnitude is the {@link Basis}
 * of that answer. With "and" as the minimum, "or" as the maximum and "not" as negation, this is
 * three-valued logic that also carries the weakest evidence that each answer needs.
 */
public final class Truth {
  public static final int TRUE = 4;
  public static final int FALSE = -TRUE;
  public static final int UNKNOWN = 0;

  /** The lowest grade that is surely true. */
  public static final int SURE = 2;

  /** True by a hint alone. */
  public static final int HINT = 1;

  /** The lowest grade that may be true: a hint rules nothing out. */
  public static final int POSSIBLE = -HINT;

  private final long[] starts;
  private final byte[] grades;

  private Truth(long[] starts, byte[] grades) {
    this.starts = starts;
    this.grades = grades;
  }

  public static Truth constant(int grade) {
    return new Builder(grade).build();
  }

  /** True in the spans, which may overlap and come in any order, and false elsewhere. */
  public static Truth during(Collection<Span> spans) {
    Builder builder = new Builder(FALSE);
    long reached = Ticks.BEGINNING;
    for (Span span : spans.stream().sorted(Comparator.comparingLong(Span::from)).toList()) {
      builder.set(new Span(Math.max(span.from(), reached), span.to()), TRUE);
      reached = span.isEmpty() ? reached : Math.max(reached, span.to());
    }
    return builder.build();
  }

  public static Truth during(Span span) {
    return during(List.of(span));
  }

  public Truth and(Truth other) {
    return combine(other, Math::min);
  }

  public Truth or(Truth other) {
    return combine(other, Math::max);
  }

  public Truth not() {
    return map(grade -> -grade);
  }

  /** Observed true where the grade is at least this one, and false elsewhere. */
  public Truth atLeast(int least) {
    return map(grade -> grade >= least ? TRUE : FALSE);
  }

  /** True where this is neither surely true nor surely false. */
  public Truth uncertain() {
    return map(grade -> Math.abs(grade) < SURE ? TRUE : FALSE);
  }

  /** Lowers every grade that is above the given one to it. */
  public Truth atMost(int most) {
    return map(grade -> Math.min(grade, most));
  }

  /** True from each time that this is true until the next time that {@code until} is. */
  public Truth latchedUntil(Truth until) {
    int[] state = {FALSE};
    return combine(until, (on, off) -> state[0] = Math.min(-off, Math.max(on, state[0])));
  }

  public Truth map(IntUnaryOperator change) {
    return combine(this, (grade, same) -> change.applyAsInt(grade));
  }

  /** Joins two functions step by step, in time order. */
  public Truth combine(Truth other, IntBinaryOperator join) {
    Builder builder = new Builder(UNKNOWN);
    int mine = 0;
    int theirs = 0;
    long at = Ticks.BEGINNING;
    while (at < Ticks.FOREVER) {
      builder.step(at, join.applyAsInt(grades[mine], other.grades[theirs]));
      at = Math.min(end(mine), other.end(theirs));
      mine += end(mine) == at ? 1 : 0;
      theirs += other.end(theirs) == at ? 1 : 0;
    }
    return builder.build();
  }

  public int at(long tick) {
    return grades[indexOf(tick)];
  }

  /** The highest grade in the span; false if the span is empty. */
  public int max(Span span) {
    return fold(span, FALSE, Math::max);
  }

  public int max() {
    return max(Span.ALWAYS);
  }

  /** The lowest grade in the span; true if the span is empty. */
  public int min(Span span) {
    return fold(span, TRUE, Math::min);
  }

  /** The maximal spans in which the grade is at least this one. */
  public List<Span> spans(int least) {
    return spans(least, Span.ALWAYS);
  }

  /** The same, clipped to a span. */
  public List<Span> spans(int least, Span within) {
    List<Span> found = new ArrayList<>();
    int i = indexOf(within.from());
    while (!within.isEmpty() && i < starts.length && starts[i] < within.to()) {
      if (grades[i] >= least) {
        long from = starts[i];
        while (end(i) < within.to() && grades[i + 1] >= least) {
          i++;
        }
        found.add(new Span(from, end(i)).intersect(within));
      }
      i++;
    }
    return found;
  }

  /** The maximal span of constant grade that contains the tick. */
  public Span stepAt(long tick) {
    int index = indexOf(tick);
    return new Span(starts[index], end(index));
  }

  private int fold(Span span, int initial, IntBinaryOperator join) {
    int result = initial;
    int i = indexOf(span.from());
    while (!span.isEmpty() && i < starts.length && starts[i] < span.to()) {
      result = join.applyAsInt(result, grades[i++]);
    }
    return result;
  }

  private long end(int index) {
    return index + 1 < starts.length ? starts[index + 1] : Ticks.FOREVER;
  }

  private int indexOf(long tick) {
    int found = Arrays.binarySearch(starts, tick);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }

  /** Builds a function from spans that come in time order and do not overlap. */
  public static final class Builder {
    private final int elsewhere;
    private long[] starts = new long[4];
    private byte[] grades = new byte[4];
    private int size;

    public Builder(int elsewhere) {
      this.elsewhere = elsewhere;
      step(Ticks.BEGINNING, elsewhere);
    }

    public void set(Span span, int grade) {
      if (!span.isEmpty()) {
        step(span.from(), grade);
        step(span.to(), elsewhere);
      }
    }

    private void step(long at, int grade) {
      if (size > 0 && starts[size - 1] >= at) {
        size--;
      }
      if (at >= Ticks.FOREVER || (size > 0 && grades[size - 1] == grade)) {
        return;
      }
      if (size == starts.length) {
        starts = Arrays.copyOf(starts, size * 2);
        grades = Arrays.copyOf(grades, size * 2);
      }
      starts[size] = Math.max(at, Ticks.BEGINNING);
      grades[size++] = (byte) grade;
    }

    public Truth build() {
      return new Truth(Arrays.copyOf(starts, size), Arrays.copyOf(grades, size));
    }
  }
}
