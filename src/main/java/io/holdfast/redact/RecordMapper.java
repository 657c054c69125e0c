package io.holdfast.redact;

import static java.util.Objects.requireNonNull;

import io.holdfast.timeline.Kind;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies a tree of records and collections, with a function applied to every string in it. It goes
 * by reflection, so that a component that is added to a report later cannot be overlooked. A part
 * in which nothing changes is not copied.
 */
final class RecordMapper {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields =
              new ArrayList<>(
                  Stream.of(type.getDeclaredFields())
                      .filter(field -> !Modifier.isStatic(field.getModifiers()))
                      .toList());
          if (type.isRecord()) {
            List<String> order =
                Stream.of(type.getRecordComponents()).map(RecordComponent::getName).toList();
            fields.sort(Comparator.comparingInt(field -> order.indexOf(field.getName())));
          }
          fields.forEach(field -> field.setAccessible(true));
          return fields;
        }
      };

  private final UnaryOperator<String> change;
  private final Consumer<Object> visitor;

  /** The parts that hold collections, each of which many others may refer to. */
  private final IdentityHashMap<Object, Object> done = new IdentityHashMap<>();

  /** {@code visitor} sees each record before its strings are changed. */
  RecordMapper(UnaryOperator<String> change, Consumer<Object> visitor) {
    this.change = change;
    this.visitor = visitor;
  }

  @SuppressWarnings("unchecked") // A copy has the type of its original.
  <T> T copy(T value) {
    return (T) requireNonNull(map(value));
  }

  private @Nullable Object map(@Nullable Object value) {
    if (value instanceof String text) {
      String changed = change.apply(text);
      return changed.equals(text) ? text : changed;
    }
    if (value instanceof Collection<?> items) {
      return collection(items);
    }
    if (value instanceof Map<?, ?> map) {
      return entries(map);
    }
    if (value instanceof Map.Entry<?, ?> entry) {
      return Map.entry(copy(entry.getKey()), copy(entry.getValue()));
    }
    if (value instanceof Optional<?> optional) {
      return optional.map(this::copy);
    }
    return value == null || !mayHoldRecordedText(value) ? value : object(value);
  }

  private static boolean mayHoldRecordedText(Object value) {
    String name = value.getClass().getName();
    return name.startsWith("io.holdfast.")
        && !name.startsWith("io.holdfast.knowledge.")
        && !(value instanceof Enum<?> || value instanceof Kind);
  }

  @SuppressWarnings("unchecked") // The items keep their types, so the comparator still fits.
  private Collection<?> collection(Collection<?> items) {
    List<@Nullable Object> mapped = new ArrayList<>(items.size());
    boolean changed = false;
    for (Object item : items) {
      Object copy = map(item);
      changed |= !isSame(copy, item);
      mapped.add(copy);
    }
    if (!changed || !(items instanceof Set<?>)) {
      return changed ? mapped : items;
    }
    Set<@Nullable Object> set =
        items instanceof SortedSet<?> sorted
            ? new TreeSet<>((Comparator<Object>) sorted.comparator())
            : new LinkedHashSet<>();
    set.addAll(mapped);
    return set;
  }

  @SuppressWarnings("unchecked") // The keys keep their types, so the comparator still fits.
  private Map<?, ?> entries(Map<?, ?> map) {
    Map<@Nullable Object, @Nullable Object> mapped =
        map instanceof SortedMap<?, ?> sorted
            ? new TreeMap<>((Comparator<Object>) sorted.comparator())
            : new LinkedHashMap<>();
    boolean changed = false;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      Object key = map(entry.getKey());
      Object value = map(entry.getValue());
      changed |= !isSame(key, entry.getKey()) || !isSame(value, entry.getValue());
      mapped.put(key, value);
    }
    return changed ? mapped : map;
  }

  private Object object(Object value) {
    Object known = done.get(value);
    if (known != null) {
      return known;
    }
    visitor.accept(value);
    try {
      List<Field> fields = FIELDS.get(value.getClass());
      if (!(value instanceof Record)) {
        done.put(value, value);
      }
      @Nullable Object[] parts = new Object[fields.size()];
      boolean changed = false;
      boolean large = false;
      for (int i = 0; i < parts.length; i++) {
        Object part = fields.get(i).get(value);
        parts[i] = map(part);
        changed |= !isSame(parts[i], part);
        large |= part instanceof Collection<?> || part instanceof Map<?, ?>;
      }
      Object copy = changed ? construct(value, fields, parts) : value;
      if (large) {
        done.put(value, copy);
      }
      return copy;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot redact a " + value.getClass().getSimpleName(), e);
    }
  }

  /**
   * Fails for a class that is not a record, since printing it as it is would give its text away.
   */
  private static Object construct(Object value, List<Field> fields, @Nullable Object[] parts)
      throws ReflectiveOperationException {
    if (!(value instanceof Record)) {
      throw new InstantiationException("not a record");
    }
    Constructor<?> canonical =
        value
            .getClass()
            .getDeclaredConstructor(fields.stream().map(Field::getType).toArray(Class<?>[]::new));
    canonical.setAccessible(true);
    return canonical.newInstance(parts);
  }

  @SuppressWarnings("ReferenceEquality") // Comparing the content would walk each part once more.
  private static boolean isSame(@Nullable Object copy, @Nullable Object original) {
    return copy == original;
  }
}
