package io.holdfast.read.monitor.scan;

import io.holdfast.read.monitor.Interval;
import io.holdfast.source.ByteSearch;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The names in an interval item that {@link ItemScan} acts on, told from their bytes. */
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
  REASON("reason"),
  CAUSE("cause"),
  HUMAN_MESSAGE("humanMessage"),
  ANNOTATIONS("annotations"),
  /** A key that makes a locator one of interest, other than a pod or a node. */
  TELLING,
  OTHER;

  private static final int SLOTS = 256;
  private static final long[] HEADS = new long[SLOTS];
  private static final byte[][] SPELLINGS = new byte[SLOTS][];
  private static final ItemKey[] MEANINGS = new ItemKey[SLOTS];

  static {
    for (ItemKey key : values()) {
      if (!key.spelling.isEmpty()) {
        register(key.spelling, key);
      }
    }
    for (String name : Interval.TELLING_KEYS) {
      register(name, TELLING);
    }
  }

  private final String spelling;

  ItemKey() {
    this("");
  }

  ItemKey(String spelling) {
    this.spelling = spelling;
  }

  static ItemKey of(byte[] bytes, int start, int end) {
    int length = end - start;
    long head = head(bytes, start, length);
    for (int slot = slot(head); MEANINGS[slot] != null; slot = (slot + 1) % SLOTS) {
      byte[] spelled = SPELLINGS[slot];
      if (HEADS[slot] == head && spelled.length == length) {
        int at = Long.BYTES;
        while (at < length && spelled[at] == bytes[start + at]) {
          at++;
        }
        if (at >= length) {
          return MEANINGS[slot];
        }
      }
    }
    return OTHER;
  }

  private static void register(String name, ItemKey meaning) {
    byte[] spelled = name.getBytes(StandardCharsets.UTF_8);
    long head = head(Arrays.copyOf(spelled, Long.BYTES), 0, spelled.length);
    int slot = slot(head);
    while (MEANINGS[slot] != null) {
      slot = (slot + 1) % SLOTS;
    }
    HEADS[slot] = head;
    SPELLINGS[slot] = spelled;
    MEANINGS[slot] = meaning;
  }

  private static long head(byte[] bytes, int start, int length) {
    long word = ByteSearch.at(bytes, start);
    return length >= Long.BYTES ? word : word & ((1L << (Byte.SIZE * length)) - 1);
  }

  private static int slot(long head) {
    return (int) ((head * 0x9e3779b97f4a7c15L) >>> 56);
  }
}
