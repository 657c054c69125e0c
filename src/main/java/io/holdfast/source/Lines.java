package io.holdfast.source;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Reads lines in bounded memory. */
public final class Lines {
  /** The characters in one line. A longer one is skipped. */
  public static final int LONGEST = 1 << 20;

  private final Reader in;
  private final char[] buffer = new char[1 << 15];
  private final StringBuilder line = new StringBuilder();
  private int position;
  private int filled;
  private int number;
  private int overlong;
  private boolean terminated;

  public Lines(Reader in) {
    this.in = in;
  }

  /** The next line without its end, or null after the last. An overlong line comes back empty. */
  public @Nullable String next() throws IOException {
    line.setLength(0);
    long length = 0;
    terminated = false;
    while (!terminated && (position < filled || fill())) {
      int start = position;
      while (position < filled && buffer[position] != '\n') {
        position++;
      }
      length += position - start;
      if (length <= LONGEST) {
        line.append(buffer, start, position - start);
      }
      terminated = position < filled;
      position += terminated ? 1 : 0;
    }
    if (length == 0 && !terminated) {
      return null;
    }
    number++;
    if (length > LONGEST) {
      overlong++;
      return "";
    }
    int end = line.length();
    return line.substring(0, end > 0 && line.charAt(end - 1) == '\r' ? end - 1 : end);
  }

  /** The number of the line last returned, from 1. */
  public int number() {
    return number;
  }

  /** Whether the line last returned had a line end. */
  public boolean terminated() {
    return terminated;
  }

  /** How many lines were over the limit. */
  public int overlong() {
    return overlong;
  }

  private boolean fill() throws IOException {
    position = 0;
    filled = Math.max(0, in.read(buffer));
    return filled > 0;
  }
}
