package io.holdfast.report.prose;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;

/**
 * Keeps a CI system from taking printed text for a command. GitHub Actions obeys {@code ::} at the
 * start of a line. It, Azure Pipelines and TeamCity obey {@code ##[}, {@code ##vso[} and {@code
 * ##teamcity[} anywhere in a line. The last character of these is written as a Unicode escape,
 * which leaves the value of a JSON string as it was.
 */
public final class CiCommandEscaper extends Writer {
  private final Writer out;
  private State state = State.LINE_START;

  /** What the text so far ends in. */
  private enum State {
    LINE_START,
    LEADING_COLON,
    HASH,
    HASHES,
    WORD_AFTER_HASHES,
    OTHER
  }

  public CiCommandEscaper(Writer out) {
    this.out = out;
  }

  public static String escape(String text) {
    StringWriter escaped = new StringWriter();
    try {
      new CiCommandEscaper(escaped).write(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return escaped.toString();
  }

  @Override
  public void write(char[] text, int offset, int length) throws IOException {
    int written = offset;
    for (int i = offset; i < offset + length; i++) {
      char c = text[i];
      if (c == ':' ? state == State.LEADING_COLON : c == '[' && isAfterHashes()) {
        out.write(text, written, i - written);
        out.write("\\u00" + Integer.toHexString(c));
        written = i + 1;
      }
      state = after(c);
    }
    out.write(text, written, offset + length - written);
  }

  private boolean isAfterHashes() {
    return state == State.HASHES || state == State.WORD_AFTER_HASHES;
  }

  private State after(char c) {
    if (c == '\n' || c == '\r') {
      return State.LINE_START;
    }
    if (c == '#') {
      return state == State.HASH || state == State.HASHES ? State.HASHES : State.HASH;
    }
    if (state == State.LINE_START) {
      return c == ':'
          ? State.LEADING_COLON
          : c <= ' ' || Character.isSpaceChar(c) ? state : State.OTHER;
    }
    return isAfterHashes() && Character.isLetter(c) ? State.WORD_AFTER_HASHES : State.OTHER;
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
