package io.holdfast.read.monitor.scan;

import io.holdfast.read.monitor.MonitorOccurrences;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads an interval file one buffer at a time, and scans its items. One thread at a time may use
 * it.
 */
final class ItemBuffer {
  final JsonBytes json = new JsonBytes();
  private final InputStream in;
  private final ItemScan scan = new ItemScan(json);
  private final ItemReader reader;
  private int filled;

  /** {@code more} is false if the scan cannot go on after these items. */
  record Batch(List<ScannedItem> items, boolean more) {}

  ItemBuffer(InputStream in, MonitorOccurrences occurrences) {
    this.in = in;
    this.reader = new ItemReader(scan, occurrences);
  }

  /** Keeps the bytes that were not consumed, and reads more. */
  void fill() throws IOException {
    int kept = filled - json.position;
    System.arraycopy(json.bytes, json.position, json.bytes, 0, kept);
    json.position = 0;
    filled = kept + in.readNBytes(json.bytes, kept, JsonBytes.SIZE - kept);
    json.bytes[filled] = 0;
  }

  /**
   * Consumes items with their commas, for as long as each is complete, valid and followed by
   * another.
   */
  Batch scan() {
    List<ScannedItem> items = new ArrayList<>();
    while (true) {
      json.next();
      int start = json.position;
      int line = json.line;
      boolean valid = scan.scan();
      int end = json.position;
      if (!valid || !json.take(',') || json.next() != '{') {
        json.position = start;
        json.line = line;
        return new Batch(items, !items.isEmpty() && filled == JsonBytes.SIZE);
      }
      ScannedItem item = reader.read(line);
      items.add(
          item != null
              ? item
              : new ScannedItem.Unparsed(
                  new String(json.bytes, start, end - start, StandardCharsets.UTF_8), line));
    }
  }

  Batch next() throws IOException {
    fill();
    return scan();
  }

  /** Ends the scan, and returns the file's bytes from a position of the buffer on. */
  InputStream finish(int position) {
    reader.finish();
    return new SequenceInputStream(
        new ByteArrayInputStream(json.bytes, position, filled - position), in);
  }
}
