package io.holdfast.judge;

import java.util.AbstractList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A list that is computed when it is first read. A text report shows the context of only a few
 * violations.
 */
final class LazyList<T> extends AbstractList<T> {
  private @Nullable Supplier<List<T>> source;
  private List<T> items = List.of();

  LazyList(Supplier<List<T>> source) {
    this.source = source;
  }

  private synchronized List<T> items() {
    if (source != null) {
      items = source.get();
      source = null;
    }
    return items;
  }

  @Override
  public T get(int index) {
    return items().get(index);
  }

  @Override
  public int size() {
    return items().size();
  }
}
