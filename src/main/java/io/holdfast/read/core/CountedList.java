package io.holdfast.read.core;

import io.holdfast.source.LimitTracker;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A list whose items count against the limit on changes. If it outgrows the heap, its items are
 * dropped and still counted, so that a file over the limit is refused by name even in a small heap.
 */
public final class CountedList<T> {
  private static final int CHUNK_SIZE = 20_000;

  private final LimitTracker limits;
  private final String path;
  private final SoftReference<List<List<T>>> fullChunks = new SoftReference<>(new ArrayList<>());
  private List<T> chunk = new ArrayList<>();
  private int size;

  /** The items are needed and were dropped. An Error, so that nothing takes it for bad input. */
  public static final class HeapExhaustedError extends Error {
    private static final long serialVersionUID = 1;
  }

  public CountedList(LimitTracker limits, String path) {
    this.limits = limits;
    this.path = path;
  }

  public void add(T item) {
    limits.changes(1, path);
    size++;
    chunk.add(item);
    if (chunk.size() == CHUNK_SIZE) {
      List<List<T>> chunks = fullChunks.get();
      if (chunks != null) {
        chunks.add(chunk);
        if (isHeapNearlyFull()) {
          fullChunks.clear();
        }
      }
      chunk = new ArrayList<>();
    }
  }

  /**
   * Java clears a soft reference only at the very end, after a minute of collections that each free
   * almost nothing.
   */
  private static boolean isHeapNearlyFull() {
    if (usedShareOfHeap() < 0.85) {
      return false;
    }
    System.gc();
    return usedShareOfHeap() > 0.8;
  }

  private static double usedShareOfHeap() {
    Runtime runtime = Runtime.getRuntime();
    return (double) (runtime.totalMemory() - runtime.freeMemory()) / runtime.maxMemory();
  }

  boolean isEmpty() {
    return size == 0;
  }

  List<T> list() {
    if (size == chunk.size()) {
      return chunk;
    }
    List<T> all = new ArrayList<>(size);
    Optional.ofNullable(fullChunks.get()).orElseThrow(HeapExhaustedError::new).forEach(all::addAll);
    all.addAll(chunk);
    return all;
  }

  /** Returns the items and stops counting them, for a caller that adds them to another list. */
  public List<T> handOver() {
    List<T> all = list();
    limits.changes(-size, path);
    size = 0;
    chunk = new ArrayList<>();
    fullChunks.clear();
    return all;
  }
}
