package io.holdfast.read.monitor.scan;

import io.holdfast.read.monitor.BackendOutages;
import io.holdfast.read.monitor.Interval;
import io.holdfast.source.ByteSearch;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The keys of an interval item that {@link ItemReader} acts on, looked up by their bytes. */
enum ItemKey {
  LEVEL("level"),
  SOURCE("source"),
  DISPLAY("display"),
  LOCATOR("locator"),
  MESSAGE("message"),
  FROM("from"),
  TO("to"),
  KEYS("keys"),
  NAMESPACE("namespace"),
  NS("ns"),
  POD("pod"),
  NODE("node"),
  ALERT("alert"),
  ALERT_STATE("alertstate"),
  SEVERITY("severity"),
  BACKEND(BackendOutages.KEY),
  COUNT("count"),
  CODE("code"),
  REASON("reason"),
  CAUSE("cause"),
  HUMAN_MESSAGE("humanMessage"),
  ANNOTATIONS("annotations"),
  /** A locator key, other than pod or node, whose item must be parsed in full. */
  TELLING,
  /** How a locator names a backend if it lacks {@link #BACKEND}. */
  OLD_BACKEND,
  OTHER;

  private static final int SLOTS = 256;
  private static final long[] HEADS = new long[SLOTS];
  private static final byte[][] NAMES = new byte[SLOTS][];
  private static final ItemKey[] KEYS_BY_SLOT = new ItemKey[SLOTS];

  static {
    for (ItemKey key : values()) {
      if (!key.jsonName.isEmpty()) {
        register(key.jsonName, key);
      }
    }
    for (String name : Interval.SUBJECT_AND_WORKLOAD_KEYS) {
      register(name, TELLING);
    }
    register("disruption", OLD_BACKEND);
  }

  private final String jsonName;

  ItemKey() {
    this("");
  }

  ItemKey(String jsonName) {
    this.jsonName = jsonName;
  }

  static ItemKey of(byte[] bytes, int start, int end) {
    int length = end - start;
    long head = head(bytes, start, length);
    for (int slot = slot(head); KEYS_BY_SLOT[slot] != null; slot = (slot + 1) % SLOTS) {
      byte[] utf8 = NAMES[slot];
      if (HEADS[slot] == head && utf8.length == length) {
        int at = Long.BYTES;
        while (at < length && utf8[at] == bytes[start + at]) {
          at++;
        }
        if (at >= length) {
          return KEYS_BY_SLOT[slot];
        }
      }
    }
    return OTHER;
  }

  private static void register(String name, ItemKey key) {
    byte[] utf8 = name.getBytes(StandardCharsets.UTF_8);
    long head = head(Arrays.copyOf(utf8, Long.BYTES), 0, utf8.length);
    int slot = slot(head);
    while (KEYS_BY_SLOT[slot] != null) {
      slot = (slot + 1) % SLOTS;
    }
    HEADS[slot] = head;
    NAMES[slot] = utf8;
    KEYS_BY_SLOT[slot] = key;
  }

  private static long head(byte[] bytes, int start, int length) {
    long word = ByteSearch.at(bytes, start);
    return length >= Long.BYTES ? word : word & ((1L << (Byte.SIZE * length)) - 1);
  }

  private static int slot(long head) {
    return (int) ((head * 0x9e3779b97f4a7c15L) >>> 56);
  }
}
