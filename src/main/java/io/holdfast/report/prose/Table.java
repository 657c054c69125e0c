package io.holdfast.report.prose;

import io.holdfast.report.prose.Outline.Section;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Builds a table with a row for each item. A column is declared with its heading and its value. */
public final class Table<T> {
  private final List<T> items;
  private final Map<String, Function<T, Object>> columns = new LinkedHashMap<>();

  public Table(List<T> items) {
    this.items = items;
  }

  public Table<T> column(String heading, Function<T, Object> value) {
    columns.put(heading, value);
    return this;
  }

  /** The headings, and then the rows of at most {@code limit} items. */
  public List<List<String>> rows(int limit) {
    Stream<List<String>> rows =
        items.stream()
            .limit(limit)
            .map(item -> columns.values().stream().map(c -> c.apply(item).toString()).toList());
    return Stream.concat(Stream.of(List.copyOf(columns.keySet())), rows).toList();
  }

  /** If there are more than {@code limit} items, the title says how many are shown. */
  public Section section(String title, int limit) {
    String shown = items.size() > limit ? " (" + limit + " of " + items.size() + ")" : "";
    return new Section(title + shown, List.of(), rows(limit), false);
  }
}
