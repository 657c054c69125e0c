package io.holdfast.read.syntax;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.holdfast.read.core.LongScalars;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A reader that remembers how its text ends, so that a truncated file can be recognised. */
public final class EndTrackingReader extends FilterReader {
  private char last;
  private int lines;
  private boolean ended;
  private long sinceQuote;
  private final @Nullable LongConsumer onStringLength;

  public EndTrackingReader(Reader in) {
    this(in, null);
  }

  /** Also reports the length of each quoted string, as a parser does not measure those it skips. */
  public EndTrackingReader(Reader in, @Nullable LongConsumer onStringLength) {
    super(in);
    this.onStringLength = onStringLength;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = track(buffer, offset, length);
    if (onStringLength != null) {
      LongScalars.requireFit(() -> sinceQuote, () -> track(buffer, offset, length) >= 0);
    }
    return count;
  }

  private int track(char[] buffer, int offset, int length) throws IOException {
    int count = in.read(buffer, offset, length);
    ended |= count < 0;
    for (int i = offset; i < offset + count; i++) {
      if (buffer[i] == '"' && last != '\\') {
        reportLength();
        sinceQuote = -1;
      }
      sinceQuote++;
      last = buffer[i];
      lines += last == '\n' ? 1 : 0;
    }
    reportLength();
    return count;
  }

  private void reportLength() {
    if (onStringLength != null) {
      onStringLength.accept(sinceQuote);
    }
  }

  public boolean endsInLineBreak() {
    return last == '\n';
  }

  /** Whether a parser failed only because the text ended: in its last line, which is unfinished. */
  public boolean isCutAt(JsonProcessingException failure) {
    return ended && (SyntaxErrors.isCut(failure) || SyntaxErrors.line(failure) > lines);
  }
}
