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
  private static final int CHUNK_SIZE = 100_000;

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
      Optional.ofNullable(fullChunks.get()).ifPresent(chunks -> chunks.add(chunk));
      chunk = new ArrayList<>();
    }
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
