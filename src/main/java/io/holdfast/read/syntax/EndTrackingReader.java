package io.holdfast.read.syntax;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.function.LongConsumer;

/** Text that knows how it ends. */
public final class EndTrackingReader extends FilterReader {
  private char last;
  private int lines;
  private boolean ended;

  private long sinceQuote;
  private final LongConsumer string;

  public EndTrackingReader(Reader in) {
    this(in, length -> {});
  }

  /**
   * {@code string} is told how long the JSON string that is being read has become. A parser does
   * not measure those that it skips.
   */
  public EndTrackingReader(Reader in, LongConsumer string) {
    super(in);
    this.string = string;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = in.read(buffer, offset, length);
    ended |= count < 0;
    for (int i = offset; i < offset + count; i++) {
      if (buffer[i] == '"' && last != '\\') {
        string.accept(sinceQuote);
        sinceQuote = -1;
      }
      sinceQuote++;
      last = buffer[i];
      lines += last == '\n' ? 1 : 0;
    }
    string.accept(sinceQuote);
    return count;
  }

  /** Whether what has been read ends in a line break. */
  public boolean endsInLineBreak() {
    return last == '\n';
  }

  /** Whether a parser failed only because the text ended: in its last line, which is unfinished. */
  public boolean isCutAt(JsonProcessingException failure) {
    return ended && (SyntaxErrors.isCut(failure) || SyntaxErrors.line(failure) > lines);
  }
}
