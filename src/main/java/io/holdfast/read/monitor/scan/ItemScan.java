package io.holdfast.read.monitor.scan;

import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.read.core.PodStepCollector;
import io.holdfast.read.events.PodEvent;
import io.holdfast.read.monitor.Alerts;
import io.holdfast.read.monitor.BackendOutages;
import io.holdfast.read.monitor.IntervalItems;
import io.holdfast.read.monitor.MonitorAlerts;
import io.holdfast.read.monitor.MonitorOccurrences;
import io.holdfast.source.ByteSearch;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Locates the fields of one interval item in its bytes, and adds the item if it is a simple one.
 */
@SuppressWarnings("EnumOrdinal") // They index arrays that live no longer than one file is read.
final class ItemScan {
  private static final int TIME_LENGTH = "2026-03-01T10:00:00Z".length();
  private static final int MINUTE_LENGTH = "2026-03-01T10:00".length();
  private static final int MINUTES_KEPT = 1 << 10;

  /** The objects of an item. */
  private enum Part {
    ITEM,
    LOCATOR,
    KEYS,
    MESSAGE,
    ANNOTATIONS
  }

  private static final int KEYS = ItemKey.values().length;
  private static final int PARTS = Part.values().length;

  private final JsonBytes json;
  private final JsonStrings strings;

  /** A separate cache, because many messages occur only once and would evict the names. */
  private final JsonStrings messages;

  private final long[] minuteBytes = new long[2 * MINUTES_KEPT];
  private final long[] minutes = new long[MINUTES_KEPT];
  private Fields item = new Fields();

  /** What the scan found of one item. */
  static final class Fields {
    /** Where each known key's string starts and ends, by part and key. */
    private final int[] bounds = new int[2 * KEYS * PARTS];

    /** A bit for each key that a part has. */
    private final int[] present = new int[PARTS];

    private boolean usualShape;
    private @Nullable Instant from;
    private @Nullable Instant to;
  }

  ItemScan(JsonBytes json) {
    this.json = json;
    this.strings = new JsonStrings(json.bytes);
    this.messages = new JsonStrings(json.bytes);
  }

  /** Moves over an object; false if it is not whole and valid, or has no locator. */
  boolean scan(Fields into) {
    item = into;
    Arrays.fill(item.present, 0);
    item.usualShape = true;
    if (!object(Part.ITEM) || !has(Part.ITEM, ItemKey.LOCATOR)) {
      return false;
    }
    item.from = time(ItemKey.FROM);
    item.to = time(ItemKey.TO);
    return true;
  }

  /**
   * Adds an item of the usual shape that matters only for its pod or its times. Returns false for
   * any other item, which must be parsed.
   */
  boolean addTo(IntervalItems items, Fields scanned, int line) {
    item = scanned;
    Instant from = item.from;
    Instant to = item.to;
    boolean pod = has(Part.KEYS, ItemKey.POD);
    boolean node = has(Part.KEYS, ItemKey.NODE);
    if (!item.usualShape
        || item.present[Part.KEYS.ordinal()] == 0
        || has(Part.KEYS, ItemKey.TELLING)
        || (pod ? isEmpty(Part.KEYS, ItemKey.POD) : node)) {
      return false;
    }
    if (isOccurrence(items.occurrences())) {
      return addAlert(items, line);
    }
    if (has(Part.KEYS, ItemKey.BACKEND)) {
      return !pod && addOutage(items, line);
    }
    ItemKey namespaceKey = has(Part.KEYS, ItemKey.NAMESPACE) ? ItemKey.NAMESPACE : ItemKey.NS;
    String namespace = pod ? text(Part.KEYS, namespaceKey) : "";
    if (from != null && PodStepCollector.isTrackedNamespace(namespace)) {
      Part withReason = has(Part.ANNOTATIONS, ItemKey.REASON) ? Part.ANNOTATIONS : Part.MESSAGE;
      String reason = text(withReason, ItemKey.REASON);
      if (reason.isEmpty() && item.present[Part.ANNOTATIONS.ordinal()] == 0) {
        return false;
      }
      PodEvent event =
          items.parsePodEvent(
              reason,
              text(Part.ANNOTATIONS, ItemKey.CAUSE),
              text(Part.MESSAGE, ItemKey.HUMAN_MESSAGE));
      if (event.transition() != null) {
        boolean span =
            event.transition() == PodTransition.LEAVING
                && IntervalItems.isSpan(text(Part.ITEM, ItemKey.SOURCE), from, to);
        items.addPod(
            new PodStepCollector.PodRef(
                namespace, text(Part.KEYS, ItemKey.POD), text(Part.KEYS, ItemKey.NODE)),
            event,
            from,
            to,
            span,
            line);
      }
    }
    items.cover(from, to, node);
    return true;
  }

  /** Whether the item is an alert, an exit or an event that is kept. */
  private boolean isOccurrence(MonitorOccurrences occurrences) {
    if (has(Part.KEYS, ItemKey.ALERT)) {
      String alert = text(Part.KEYS, ItemKey.ALERT);
      return alert.isEmpty()
          || alert.startsWith(Alerts.NAME_PREFIX)
          || item.from == null
          || occurrences.needsAlert(text(Part.ANNOTATIONS, ItemKey.ALERT_STATE));
    }
    if (has(Part.ANNOTATIONS, ItemKey.CODE)) {
      return !text(Part.ANNOTATIONS, ItemKey.CODE).equals("0");
    }
    if (has(Part.KEYS, ItemKey.OLD_BACKEND) && !has(Part.KEYS, ItemKey.BACKEND)) {
      return true;
    }
    return occurrences.wantsEvents()
        && text(Part.ITEM, ItemKey.SOURCE).equals("KubeEvent")
        && occurrences.needsEvent(text(Part.ANNOTATIONS, ItemKey.COUNT));
  }

  /** Adds an alert that is not one of the CVO's, if its locator has only a namespace beside it. */
  private boolean addAlert(IntervalItems items, int line) {
    Instant from = item.from;
    Instant to = item.to;
    String alert = text(Part.KEYS, ItemKey.ALERT);
    if (item.present[Part.KEYS.ordinal()]
            != (1 << ItemKey.ALERT.ordinal() | 1 << ItemKey.NAMESPACE.ordinal())
        || item.present[Part.ANNOTATIONS.ordinal()] == 0
        || from == null
        || alert.isEmpty()
        || alert.startsWith(Alerts.NAME_PREFIX)
        || isEmpty(Part.KEYS, ItemKey.NAMESPACE)) {
      return false;
    }
    String namespace = text(Part.KEYS, ItemKey.NAMESPACE);
    items
        .occurrences()
        .alerts()
        .add(
            new MonitorAlerts.Item(
                Map.of("alert", alert, "namespace", namespace),
                namespace,
                text(Part.ANNOTATIONS, ItemKey.ALERT_STATE),
                text(Part.ANNOTATIONS, ItemKey.SEVERITY),
                text(Part.MESSAGE, ItemKey.HUMAN_MESSAGE)),
            from,
            to,
            line);
    items.cover(from, to, false);
    return true;
  }

  private boolean addOutage(IntervalItems items, int line) {
    Instant from = item.from;
    Instant to = item.to;
    String backend = text(Part.KEYS, ItemKey.BACKEND);
    String reason =
        text(
            has(Part.ANNOTATIONS, ItemKey.REASON) ? Part.ANNOTATIONS : Part.MESSAGE,
            ItemKey.REASON);
    if (from == null || backend.isEmpty() || reason.isEmpty()) {
      return false;
    }
    if (BackendOutages.isOutage(reason)) {
      items
          .occurrences()
          .outages()
          .add(backend, text(Part.MESSAGE, ItemKey.HUMAN_MESSAGE), from, to, line);
    } else {
      items.occurrences().outages().polled(backend, from);
    }
    items.cover(from, to, false);
    return true;
  }

  private boolean object(Part part) {
    if (!json.take('{')) {
      return false;
    }
    if (json.take('}')) {
      return true;
    }
    byte[] bytes = json.bytes;
    int index = part.ordinal();
    int keys = 0;
    int at = json.position - 1;
    do {
      int name = json.afterSpace(at + 1) + 1;
      if (bytes[name - 1] != '"') {
        return false;
      }
      at = json.plainEnd(name);
      if (bytes[at] != '"') {
        item.usualShape = false;
        at = json.stringEnd(at);
      }
      if (at < 0 || at - name > JsonBytes.LONGEST_KEY) {
        return false;
      }
      ItemKey key = ItemKey.of(bytes, name, at);
      int bit = 1 << key.ordinal();
      item.usualShape &= key == ItemKey.OTHER ? part != Part.ITEM : (keys & bit) == 0;
      keys |= bit;
      at = bytes[at + 1] == ':' ? at + 1 : json.afterSpace(at + 1);
      if (bytes[at] != ':') {
        return false;
      }
      at = bytes[at + 1] == ' ' && bytes[at + 2] > ' ' ? at + 2 : json.afterSpace(at + 1);
      at = value(part, key, at, 2 * (index * KEYS + key.ordinal()));
      if (at < 0) {
        return false;
      }
      at = bytes[at] == ',' ? at : json.afterSpace(at);
    } while (bytes[at] == ',');
    item.present[index] = keys;
    json.position = at + 1;
    return bytes[at] == '}';
  }

  /** Records the bounds of the value at an index. Returns the index after it, or -1 if invalid. */
  private int value(Part part, ItemKey key, int at, int slot) {
    byte first = json.bytes[at];
    Part inner = inner(part, key);
    if (first == '"' && inner == null) {
      int end = json.stringEnd(at + 1);
      item.bounds[slot] = at + 1;
      item.bounds[slot + 1] = end;
      return end < 0 ? -1 : end + 1;
    }
    json.position = at;
    if (first == '{' && inner != null) {
      return object(inner) ? json.position : -1;
    }
    // Null reads as empty text.
    item.bounds[slot + 1] = item.bounds[slot];
    item.usualShape &=
        (first == 'n' || key == ItemKey.DISPLAY) && (part == Part.ITEM || part == Part.MESSAGE);
    return json.value(0) ? json.position : -1;
  }

  private static @Nullable Part inner(Part part, ItemKey key) {
    if (part == Part.ITEM) {
      return key == ItemKey.LOCATOR ? Part.LOCATOR : key == ItemKey.MESSAGE ? Part.MESSAGE : null;
    }
    return part == Part.LOCATOR && key == ItemKey.KEYS
        ? Part.KEYS
        : part == Part.MESSAGE && key == ItemKey.ANNOTATIONS ? Part.ANNOTATIONS : null;
  }

  private boolean has(Part part, ItemKey key) {
    return (item.present[part.ordinal()] & (1 << key.ordinal())) != 0;
  }

  private boolean isEmpty(Part part, ItemKey key) {
    int slot = 2 * (part.ordinal() * KEYS + key.ordinal());
    return item.bounds[slot] == item.bounds[slot + 1];
  }

  private String text(Part part, ItemKey key) {
    int slot = 2 * (part.ordinal() * KEYS + key.ordinal());
    return has(part, key)
        ? (key == ItemKey.HUMAN_MESSAGE ? messages : strings)
            .at(item.bounds[slot], item.bounds[slot + 1])
        : "";
  }

  /** A time in whole seconds and UTC. Its minute goes through the usual parser, once. */
  private @Nullable Instant time(ItemKey key) {
    int start = item.bounds[2 * key.ordinal()];
    int length = has(Part.ITEM, key) ? item.bounds[2 * key.ordinal() + 1] - start : 0;
    if (length == 0) {
      return null;
    }
    byte[] bytes = json.bytes;
    int rest = start + MINUTE_LENGTH;
    int tens = bytes[rest + 1] - '0';
    int ones = bytes[rest + 2] - '0';
    item.usualShape &=
        length == TIME_LENGTH
            && bytes[rest] == ':'
            && tens >= 0
            && tens < 6
            && ones >= 0
            && ones < 10
            && bytes[rest + 3] == 'Z';
    long day = ByteSearch.at(bytes, start);
    long minute = ByteSearch.at(bytes, start + Long.BYTES);
    int slot = (int) ((minute * 0x9e3779b97f4a7c15L) >>> 54);
    if (item.usualShape && (minuteBytes[2 * slot] != day || minuteBytes[2 * slot + 1] != minute)) {
      Instant parsed = Timestamps.tryParse(strings.at(start, rest) + ":00Z");
      if (parsed == null) {
        item.usualShape = false;
        return null;
      }
      minuteBytes[2 * slot] = day;
      minuteBytes[2 * slot + 1] = minute;
      minutes[slot] = parsed.getEpochSecond();
    }
    return Instant.ofEpochSecond(minutes[slot] + 10L * tens + ones);
  }
}
