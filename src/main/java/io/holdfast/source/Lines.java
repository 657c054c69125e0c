package io.holdfast.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads lines of UTF-8 in bounded memory, and decodes only those that are asked for. */
public final class Lines {
  /** The maximum bytes in a line. Of a longer one, only the start and the last few are kept. */
  public static final int LONGEST = 1 << 20;

  private static final int KEPT_END = 16;
  private static final int MARGIN = 2 * Long.BYTES;

  private final InputStream in;
  private final LongConsumer lineCounter;
  private byte[] buffer = new byte[(1 << 16) + MARGIN];
  private int start;
  private int end;
  private int position;
  private int filled;
  private long length;
  private int number;
  private int overlong;
  private boolean terminated;

  /** {@code lineCounter} receives the number of lines so far before each read from the stream. */
  Lines(InputStream in, LongConsumer lineCounter) {
    this.lineCounter = lineCounter;
    this.in = in;
    buffer[0] = '\n';
  }

  /** Moves to the next line; false after the last. */
  public boolean advance() throws IOException {
    start = position;
    long dropped = 0;
    // A sentinel line break after the last byte ends the search.
    end = ByteSearch.find(buffer, start, '\n');
    boolean more = true;
    while (end == filled && more) {
      lineCounter.accept(number);
      dropped += makeRoom();
      int searched = filled;
      filled += Math.max(0, in.read(buffer, filled, buffer.length - MARGIN - filled));
      buffer[filled] = '\n';
      more = filled > searched;
      end = ByteSearch.find(buffer, searched, '\n');
    }
    terminated = end < filled;
    position = terminated ? end + 1 : end;
    length = end - start + dropped;
    if (length == 0 && !terminated) {
      return false;
    }
    number++;
    overlong += length > LONGEST ? 1 : 0;
    end -= end > start && buffer[end - 1] == '\r' ? 1 : 0;
    return true;
  }

  /** The next line without its end, or null after the last. An overlong line comes back empty. */
  public @Nullable String next() throws IOException {
    return advance() ? text() : null;
  }

  /** The current line; empty if it is overlong. */
  public String text() {
    return length > LONGEST ? "" : new String(buffer, start, end - start, UTF_8);
  }

  /** Whether the current line contains these ASCII bytes. */
  public boolean contains(byte[] wanted) {
    return ByteSearch.contains(buffer, start, end, wanted);
  }

  /** The buffer. It holds the current line from {@link #start} to {@link #end}. */
  public byte[] bytes() {
    return buffer;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** How many bytes the current line had. */
  public long length() {
    return length;
  }

  /** The number of the current line, from 1. */
  public int number() {
    return number;
  }

  /** Whether the current line had a line end. */
  public boolean terminated() {
    return terminated;
  }

  /** How many lines were over the limit. */
  public int overlong() {
    return overlong;
  }

  /** Moves the unfinished line to the front, and returns how many of its bytes were dropped. */
  private int makeRoom() {
    if (start > 0) {
      filled -= start;
      System.arraycopy(buffer, start, buffer, 0, filled);
      start = 0;
    }
    if (filled < buffer.length - MARGIN) {
      return 0;
    }
    if (filled <= LONGEST) {
      buffer = Arrays.copyOf(buffer, 2 * filled + MARGIN);
      return 0;
    }
    int dropped = filled - LONGEST;
    System.arraycopy(buffer, filled - KEPT_END, buffer, LONGEST - KEPT_END, KEPT_END);
    filled = LONGEST;
    return dropped;
  }
}
