package io.holdfast.read.monitor;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.Observation.Occurrence;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Collects a monitor's items on alerts. A large file repeats a few alerts many times, so each is
 * read once, and its spans are joined where they overlap.
 */
public final class MonitorAlerts {
  private static final int MOST_KEPT = 10_000;

  private final EvidenceBuilder builder;
  private final Map<Item, Optional<Occurrence>> known = new HashMap<>();

  /** The latest span of each alert, by the first occurrence that was read of it. */
  private final IdentityHashMap<Occurrence, Occurrence> open = new IdentityHashMap<>();

  private final List<Occurrence> opened = new ArrayList<>();
  private final Map<List<Object>, Occurrence> firsts = new HashMap<>();

  /**
   * The earliest item of each alert that has no end, by the first occurrence that was read of it.
   */
  private final Map<Occurrence, Occurrence> endless = new LinkedHashMap<>();

  /**
   * An item without its times. {@code keys} are those of its locator, which need not repeat the
   * name and the namespace.
   */
  public record Item(
      String name,
      String namespace,
      Map<String, String> keys,
      String state,
      String severity,
      String text) {
    Map<String, String> labels() {
      Map<String, String> labels = AlertOccurrences.labelsIn(text);
      if (labels.isEmpty()) {
        labels.putAll(keys);
        labels.keySet().removeAll(List.of("alert", "ns"));
        labels.put("namespace", namespace);
      }
      labels.putIfAbsent(Names.ALERT_NAME, name);
      labels.putIfAbsent("alertstate", state);
      labels.putIfAbsent(Names.SEVERITY, severity);
      return labels;
    }
  }

  MonitorAlerts(EvidenceBuilder builder) {
    this.builder = builder;
  }

  public void add(Item item, Instant from, @Nullable Instant to, int line) {
    if (known.size() == MOST_KEPT) {
      flush();
      known.clear();
      firsts.clear();
    }

    Occurrence first = known.computeIfAbsent(item, same -> read(item, from, line)).orElse(null);
    if (first == null) {
      return;
    }
    if (to == null) {
      endless.merge(
          first,
          over(first, from, from, builder.source(line)),
          (held, other) -> from.isBefore(requireNonNull(held.from())) ? other : held);
      return;
    }
    Occurrence last = open.get(first);
    if (last == null) {
      opened.add(first);
    } else if (!from.isBefore(requireNonNull(last.from()))
        && from.isBefore(requireNonNull(last.to()))
        && !to.isBefore(from)) {
      open.put(first, over(first, last.from(), Timestamps.later(last.to(), to), last.source()));
      return;
    } else {
      builder.add(last);
    }
    open.put(first, over(first, from, to, builder.source(line)));
  }

  /** Items whose texts differ may have the same labels. */
  private Optional<Occurrence> read(Item item, Instant from, int line) {
    return new AlertOccurrences(builder)
        .span(item.labels(), from, from, line)
        .map(
            one ->
                firsts.computeIfAbsent(
                    List.of(one.subject(), one.signal(), one.labels()), same -> one));
  }

  private static Occurrence over(
      Occurrence alert, @Nullable Instant from, @Nullable Instant to, FileLocation source) {
    return new Occurrence(
        alert.subject(), alert.signal(), alert.state(), from, to, alert.labels(), false, source);
  }

  /** An alert with no end lasted to the end of the run, if that is known. */
  void endAll(@Nullable Instant end) {
    endless
        .values()
        .forEach(
            one ->
                builder.add(
                    over(one, one.from(), Timestamps.later(one.from(), end), one.source())));
    endless.clear();
  }

  /** Adds the spans that are still held back. */
  void flush() {
    for (Occurrence first : opened) {
      builder.add(requireNonNull(open.remove(first)));
    }
    opened.clear();
  }
}
