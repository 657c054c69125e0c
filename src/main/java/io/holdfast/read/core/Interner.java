package io.holdfast.read.core;

import java.util.HashMap;
import java.util.Map;

/** Keeps one copy of equal values in memory. A file's records repeat their names and messages. */
public final class Interner {
  private static final int MAX_SIZE = 1 << 14;
  private final Map<Object, Object> values = new HashMap<>();

  public <T> T intern(T value, Class<T> type) {
    if (values.size() > MAX_SIZE) {
      values.clear();
    }
    return type.cast(values.computeIfAbsent(value, same -> same));
  }
}
