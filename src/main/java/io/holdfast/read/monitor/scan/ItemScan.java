package io.holdfast.read.monitor.scan;

import io.holdfast.source.ByteSearch;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Locates the fields of one interval item in its bytes. They can be read until the next scan. */
@SuppressWarnings("EnumOrdinal") // They index arrays that live no longer than one file is read.
final class ItemScan {
  private static final int TIME_LENGTH = "2026-03-01T10:00:00Z".length();
  private static final int MINUTE_LENGTH = "2026-03-01T10:00".length();
  private static final int MINUTES_KEPT = 1 << 10;

  /** The objects of an item. */
  enum Part {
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

  /** Where each known key's string starts and ends, by part and key. */
  private final int[] bounds = new int[2 * KEYS * PARTS];

  /** A bit for each key that a part has. */
  private final int[] present = new int[PARTS];

  private boolean usualShape;
  private @Nullable Instant from;
  private @Nullable Instant to;

  ItemScan(JsonBytes json) {
    this.json = json;
    this.strings = new JsonStrings(json.bytes);
    this.messages = new JsonStrings(json.bytes);
  }

  /** Moves over an object; false if it is not whole and valid, or has no locator. */
  boolean scan() {
    Arrays.fill(present, 0);
    usualShape = true;
    if (!object(Part.ITEM) || !has(Part.ITEM, ItemKey.LOCATOR)) {
      return false;
    }
    from = time(ItemKey.FROM);
    to = time(ItemKey.TO);
    return true;
  }

  boolean hasUsualShape() {
    return usualShape;
  }

  @Nullable Instant from() {
    return from;
  }

  @Nullable Instant to() {
    return to;
  }

  /** How many keys an object has. All that {@link ItemKey} does not tell apart count as one. */
  int keyCount(Part part) {
    return Integer.bitCount(present[part.ordinal()]);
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
        usualShape = false;
        at = json.stringEnd(at);
      }
      if (at < 0 || at - name > JsonBytes.LONGEST_KEY) {
        return false;
      }
      ItemKey key = ItemKey.of(bytes, name, at);
      int bit = 1 << key.ordinal();
      usualShape &= key == ItemKey.OTHER ? part != Part.ITEM : (keys & bit) == 0;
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
    present[index] = keys;
    json.position = at + 1;
    return bytes[at] == '}';
  }

  /** Records the bounds of the value at an index. Returns the index after it, or -1 if invalid. */
  private int value(Part part, ItemKey key, int at, int slot) {
    byte first = json.bytes[at];
    Part inner = inner(part, key);
    if (first == '"' && inner == null) {
      int end = json.stringEnd(at + 1);
      bounds[slot] = at + 1;
      bounds[slot + 1] = end;
      return end < 0 ? -1 : end + 1;
    }
    json.position = at;
    if (first == '{' && inner != null) {
      return object(inner) ? json.position : -1;
    }
    // Null reads as empty text.
    bounds[slot + 1] = bounds[slot];
    usualShape &=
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

  boolean has(Part part, ItemKey key) {
    return (present[part.ordinal()] & (1 << key.ordinal())) != 0;
  }

  boolean isEmpty(Part part, ItemKey key) {
    int slot = 2 * (part.ordinal() * KEYS + key.ordinal());
    return bounds[slot] == bounds[slot + 1];
  }

  String text(Part part, ItemKey key) {
    int slot = 2 * (part.ordinal() * KEYS + key.ordinal());
    return has(part, key)
        ? (key == ItemKey.HUMAN_MESSAGE ? messages : strings).at(bounds[slot], bounds[slot + 1])
        : "";
  }

  /** A time in whole seconds and UTC. Its minute goes through the usual parser, once. */
  private @Nullable Instant time(ItemKey key) {
    int start = bounds[2 * key.ordinal()];
    int length = has(Part.ITEM, key) ? bounds[2 * key.ordinal() + 1] - start : 0;
    if (length == 0) {
      return null;
    }
    byte[] bytes = json.bytes;
    int rest = start + MINUTE_LENGTH;
    int tens = bytes[rest + 1] - '0';
    int ones = bytes[rest + 2] - '0';
    usualShape &=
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
    if (usualShape && (minuteBytes[2 * slot] != day || minuteBytes[2 * slot + 1] != minute)) {
      Instant parsed = Timestamps.tryParse(strings.at(start, rest) + ":00Z");
      if (parsed == null) {
        usualShape = false;
        return null;
      }
      minuteBytes[2 * slot] = day;
      minuteBytes[2 * slot + 1] = minute;
      minutes[slot] = parsed.getEpochSecond();
    }
    return Instant.ofEpochSecond(minutes[slot] + 10L * tens + ones);
  }
}
