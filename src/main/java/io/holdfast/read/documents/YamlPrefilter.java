package io.holdfast.read.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.events.Events;
import io.holdfast.read.objects.ClusterObjects;
import io.holdfast.source.ByteSearch;
import io.holdfast.source.Limit;
import io.holdfast.source.Lines;
import io.holdfast.timeline.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Removes bulky fields and irrelevant events from oc's YAML before it is parsed. They are nearly
 * all of a dump's YAML, and parsing is many times slower than filtering. A List's last item is
 * always kept, so that truncation is still detected.
 */
final class YamlPrefilter extends InputStream {
  private static final byte[] EVENT = "kind: Event".getBytes(UTF_8);
  private static final byte[] REASON = "reason: ".getBytes(UTF_8);
  private static final byte[] DASH = "- ".getBytes(UTF_8);
  private static final byte[] ANCHOR = ": &".getBytes(UTF_8);
  private static final byte[] CSV = Kind.CLUSTER_SERVICE_VERSION.apiName().getBytes(UTF_8);

  /** Where the keys of a List's item begin. */
  private static final int ITEM_INDENT = 2;

  private final Lines lines;
  private final EvidenceBuilder builder;
  private final Map<String, Boolean> neededByReason = new HashMap<>();

  /** What is ready to be read, up to {@link #itemStart}, and then the unfinished item. */
  private byte[] out = new byte[1 << 14];

  private int position;
  private int itemStart;
  private int filled;
  private int itemLines;
  private int linesKept;
  private int linesDropped;

  /** Maps a line of the output to the number of input lines that were dropped before it. */
  private final NavigableMap<Integer, Integer> dropped =
      new TreeMap<>(Map.of(Integer.MIN_VALUE, 0));

  private boolean event;
  private boolean needed;

  /** The indentation of the bulky field that is being passed over, or -1. */
  private int bulkIndent = -1;

  YamlPrefilter(Lines lines, EvidenceBuilder builder) {
    this.lines = lines;
    this.builder = builder;
  }

  @Override
  public int read() throws IOException {
    return position < itemStart || fill() ? out[position++] & 0xff : -1;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (position == itemStart && !fill()) {
      return -1;
    }
    int count = Math.min(length, itemStart - position);
    System.arraycopy(out, position, buffer, offset, count);
    position += count;
    return count;
  }

  /** Maps a line number of the output to that of the file. */
  int lineInFile(int line) {
    return line + requireNonNull(dropped.floorEntry(line)).getValue();
  }

  private boolean fill() throws IOException {
    filled -= itemStart;
    System.arraycopy(out, itemStart, out, 0, filled);
    position = 0;
    itemStart = 0;
    while (itemStart < 1 << 12 && lines.advance()) {
      line(lines.bytes(), lines.start(), lines.end());
    }
    if (itemStart == 0) {
      endItem(true);
    }
    return itemStart > 0;
  }

  private void line(byte[] bytes, int start, int end) {
    if (lines.length() > 1 << 10) {
      builder.limits().require(Limit.SCALAR, lines.length(), builder.entry().path());
    }
    int key = start;
    while (key < end && bytes[key] == ' ') {
      key++;
    }
    boolean opens = key == start && ByteSearch.startsWith(bytes, start, end, DASH);
    if (key == start && end > start) {
      endItem(!opens || !event || needed || isReferredTo());
    }
    itemLines++;
    boolean skipped = isBulk(bytes, key - start, key, end);
    append(bytes, start, skipped ? start : end);
    if (skipped || (key - start != ITEM_INDENT && !opens)) {
      return;
    }
    key = start + ITEM_INDENT;
    event |= end - key == EVENT.length && ByteSearch.startsWith(bytes, key, end, EVENT);
    if (ByteSearch.startsWith(bytes, key, end, REASON)) {
      needed |= isNeeded(new String(bytes, key + REASON.length, end - key - REASON.length, UTF_8));
    }
  }

  private boolean isNeeded(String reason) {
    if (neededByReason.size() > 1 << 10) {
      neededByReason.clear();
    }
    return neededByReason.computeIfAbsent(
        reason, text -> Events.isRelevantReason(text.replaceAll("[\"' ]", "")));
  }

  /** Whether the item has an anchor, to which another may refer, or names a CSV. */
  private boolean isReferredTo() {
    return ByteSearch.contains(out, itemStart, filled, ANCHOR)
        || ByteSearch.contains(out, itemStart, filled, CSV);
  }

  private boolean isBulk(byte[] bytes, int indent, int key, int end) {
    if (bulkIndent >= 0
        && (indent > bulkIndent
            || key == end
            || (indent == bulkIndent && ByteSearch.startsWith(bytes, key, end, DASH)))) {
      return true;
    }
    boolean opens =
        key < end
            && bytes[end - 1] == ':'
            && isUnwanted(new String(bytes, key, end - 1 - key, UTF_8));
    bulkIndent = opens ? indent : -1;
    return false;
  }

  private boolean isUnwanted(String key) {
    return ClusterObjects.isBulk(key) && !builder.kinds().isDeclared(key);
  }

  private void append(byte[] bytes, int start, int end) {
    int room = end - start + 2 * Long.BYTES;
    if (filled + room > out.length) {
      out = Arrays.copyOf(out, 2 * filled + room);
    }
    System.arraycopy(bytes, start, out, filled, end - start);
    filled += end - start;
    if (lines.terminated()) {
      out[filled++] = '\n';
    }
  }

  private void endItem(boolean keep) {
    if (keep) {
      linesKept += itemLines;
    } else {
      filled = itemStart;
      linesDropped += itemLines;
      dropped.put(linesKept + 1, linesDropped);
    }
    itemStart = filled;
    itemLines = 0;
    event = false;
    needed = false;
  }
}
