package io.holdfast.read.monitor.scan;

import io.holdfast.read.monitor.IntervalItems;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A buffer of an interval file's bytes, and the items that were found in it. One thread at a time
 * may use it.
 */
final class ItemBatch {
  private static final int MOST_ITEMS = 4096;

  final JsonBytes json = new JsonBytes();
  private final ItemScan scan = new ItemScan(json);

  /** They are used again for each filling. */
  private final List<Item> items = new ArrayList<>();

  private int count;
  private int filled;

  private static final class Item {
    final ItemScan.Fields fields = new ItemScan.Fields();
    int start;
    int end;
    int line;
  }

  /** Takes an item that only the JSON parser can read. */
  interface FullParser {
    void parse(String item, int line) throws IOException;
  }

  /** Takes over the bytes that the batch before it did not consume, and reads more. */
  void fill(@Nullable ItemBatch before, InputStream in) throws IOException {
    int kept = 0;
    if (before != null) {
      kept = before.filled - before.json.position;
      System.arraycopy(before.json.bytes, before.json.position, json.bytes, 0, kept);
      json.line = before.json.line;
    }
    json.position = 0;
    filled = kept + in.readNBytes(json.bytes, kept, JsonBytes.SIZE - kept);
    json.bytes[filled] = 0;
  }

  /**
   * Consumes items with their commas, for as long as each is complete, valid and followed by
   * another.
   */
  void scan() {
    for (count = 0; count < MOST_ITEMS; count++) {
      if (count == items.size()) {
        items.add(new Item());
      }
      Item item = items.get(count);
      json.next();
      item.start = json.position;
      item.line = json.line;
      boolean valid = scan.scan(item.fields);
      item.end = json.position;
      if (!valid || !json.take(',') || json.next() != '{') {
        json.position = item.start;
        json.line = item.line;
        return;
      }
    }
  }

  /** Whether another batch could find more items. */
  boolean mayHaveMore() {
    return count == MOST_ITEMS || (count > 0 && filled == JsonBytes.SIZE);
  }

  void addTo(IntervalItems target, FullParser parser) throws IOException {
    for (int i = 0; i < count; i++) {
      Item item = items.get(i);
      if (!scan.addTo(target, item.fields, item.line)) {
        parser.parse(
            new String(json.bytes, item.start, item.end - item.start, StandardCharsets.UTF_8),
            item.line);
      }
    }
  }

  /** The bytes from a position on. */
  InputStream from(int position) {
    return new ByteArrayInputStream(json.bytes, position, filled - position);
  }
}
