package io.holdfast.evidence;

import io.holdfast.evidence.Observation.PodStep;
import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.timeline.FileLocation;
import java.time.Instant;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pod's steps in one file, packed: a large interval file has a million. */
@SuppressWarnings("EnumOrdinal") // They never leave memory.
public final class PackedPodSteps extends AbstractList<PodStep> {
  private static final PodTransition[] TRANSITIONS = PodTransition.values();
  private static final long NO_TIME = Long.MIN_VALUE;
  private static final int NUMBERS = 3;

  /** How many recent steps are searched for a repeat. A watch repeats steps in each version. */
  private static final int RECENT = 6;

  private final String path;
  private long[] numbers = new long[NUMBERS];
  private String[] strings = new String[2];
  private int size;
  private long earliest = Long.MAX_VALUE;
  private long latest = Long.MIN_VALUE;

  public PackedPodSteps(String path) {
    this.path = path;
  }

  /** Returns whether the step is new. */
  public boolean append(
      PodTransition move, String cause, String node, Instant at, @Nullable Instant last, int line) {
    long from = at.toEpochMilli();
    long to = last == null ? NO_TIME : last.toEpochMilli();
    for (int i = NUMBERS * Math.max(0, size - RECENT);
        from <= latest && i < NUMBERS * size;
        i += NUMBERS) {
      if (numbers[i] == from && numbers[i + 1] == to && (int) numbers[i + 2] == move.ordinal()) {
        return false;
      }
    }
    if (NUMBERS * size == numbers.length) {
      int more = size + size / 2 + 3;
      numbers = Arrays.copyOf(numbers, NUMBERS * more);
      strings = Arrays.copyOf(strings, 2 * more);
    }
    numbers[NUMBERS * size] = from;
    numbers[NUMBERS * size + 1] = to;
    numbers[NUMBERS * size + 2] = ((long) line << Integer.SIZE) | move.ordinal();
    strings[2 * size] = cause;
    strings[2 * size + 1] =
        size > 0 && node.equals(strings[2 * size - 1]) ? strings[2 * size - 1] : node;
    size++;
    earliest = Math.min(earliest, from);
    latest = Math.max(latest, from);
    return true;
  }

  /** The times of the earliest step and of the latest. */
  Stream<Instant> ends() {
    return Stream.of(Instant.ofEpochMilli(earliest), Instant.ofEpochMilli(latest));
  }

  @Override
  public PodStep get(int index) {
    int at = NUMBERS * Objects.checkIndex(index, size);
    return new PodStep(
        TRANSITIONS[(int) numbers[at + 2]],
        strings[2 * index],
        strings[2 * index + 1],
        Instant.ofEpochMilli(numbers[at]),
        numbers[at + 1] == NO_TIME ? null : Instant.ofEpochMilli(numbers[at + 1]),
        new FileLocation(path, (int) (numbers[at + 2] >>> Integer.SIZE)));
  }

  @Override
  public int size() {
    return size;
  }
}
