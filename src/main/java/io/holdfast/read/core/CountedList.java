package io.holdfast.read.core;

import io.holdfast.source.LimitTracker;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records that count against the limit on changes. A pile that outgrows the heap is dropped and
 * still counted, so that a file over the limit is refused by its name and not for lack of memory.
 */
public final class CountedList<T> {
  private static final int LARGE = 100_000;

  private final LimitTracker budget;
  private final String path;
  private @Nullable List<T> small = new ArrayList<>();
  private final SoftReference<List<T>> items = new SoftReference<>(small);
  private int size;

  public CountedList(LimitTracker budget, String path) {
    this.budget = budget;
    this.path = path;
  }

  public void add(T item) {
    budget.changes(1, path);
    List<T> list = small != null ? small : items.get();
    try {
      if (list != null) {
        list.add(item);
      }
    } catch (OutOfMemoryError e) {
      // While it grows, the list is in use, and the collector cannot drop it.
      items.clear();
      small = null;
    }
    small = ++size > LARGE ? null : small;
  }

  boolean isEmpty() {
    return size == 0;
  }

  List<T> list() {
    List<T> list = items.get();
    if (list == null) {
      throw new OutOfMemoryError(path);
    }
    return list;
  }

  /** The list, for a reader that goes on to add what it makes of each to another pile. */
  public List<T> handOver() {
    budget.changes(-size, path);
    size = 0;
    return list();
  }
}
