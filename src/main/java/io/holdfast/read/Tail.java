package io.holdfast.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** Text that knows how it ends. */
final class Tail extends FilterReader {
  private char last;
  private int lines;
  private boolean ended;

  Tail(Reader in) {
    super(in);
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = in.read(buffer, offset, length);
    ended |= count < 0;
    for (int i = offset; i < offset + count; i++) {
      last = buffer[i];
      lines += last == '\n' ? 1 : 0;
    }
    return count;
  }

  /** Whether what has been read ends in a line break. */
  boolean endsInLineBreak() {
    return last == '\n';
  }

  /** Whether a parser failed only because the text ended: in its last line, which is unfinished. */
  boolean isCutAt(JsonProcessingException failure) {
    return ended && (SyntaxErrors.isCut(failure) || SyntaxErrors.line(failure) > lines);
  }
}
