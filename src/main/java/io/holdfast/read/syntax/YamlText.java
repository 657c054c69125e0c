package io.holdfast.read.syntax;

import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.LongScalars;
import io.holdfast.source.Limit;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/**
 * Makes YAML safe for the parser. A control character, for which it would refuse the document, is
 * replaced. A very long line, which it reads in quadratic time, keeps only its start and any
 * closing quote; messages are shortened far more anyway.
 */
public final class YamlText extends FilterReader {
  private static final int LONGEST_LINE = 1 << 16;

  /** No escape is longer than this. */
  private static final int ESCAPE = 10;

  private final EvidenceBuilder builder;
  private final long limit;
  private final char[] raw = new char[1 << 13];
  private int position;
  private int filled;
  private long column;

  /** The characters since the last line that has a key, all of which are in one scalar. */
  private long scalarLength;

  /** How many of them the parser was spared. */
  private long dropped;

  private int sinceBackslash;
  private boolean dropping;
  private char last;
  private char beforeLast;

  public YamlText(Reader in, EvidenceBuilder builder) {
    super(in);
    this.builder = builder;
    this.limit = builder.limits().of(Limit.SCALAR);
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = filter(buffer, offset, length);
    LongScalars.requireFit(() -> scalarLength - dropped, () -> filter(buffer, offset, length) >= 0);
    return count;
  }

  private int filter(char[] buffer, int offset, int length) throws IOException {
    int at = offset;
    while (at < offset + length && (position < filled || (at == offset && fill()))) {
      char c = raw[position];
      if (c == '\n' && dropping) {
        dropping = false;
        buffer[at++] =
            (last == '"' || last == '\'') && beforeLast != '\\' && beforeLast != '\'' ? last : ' ';
        continue;
      }
      position++;
      scalarLength = last == ':' && c <= ' ' && column < LONGEST_LINE ? 0 : scalarLength + 1;
      dropped = scalarLength == 0 ? 0 : dropping ? dropped + 1 : dropped;
      column = c == '\n' ? 0 : column + 1;
      if (scalarLength > limit) {
        throw builder.limits().exceeded(Limit.SCALAR, builder.entry().path());
      }
      if (!dropping) {
        buffer[at++] = (c < ' ' || c > '~') && isRefused(c) ? '\ufffd' : c;
        sinceBackslash = c == '\\' ? 0 : sinceBackslash + 1;
        dropping =
            column > LONGEST_LINE
                && c != '\''
                && c != '\\'
                && !Character.isHighSurrogate(c)
                && (sinceBackslash > ESCAPE || column > 2 * LONGEST_LINE);
      }
      if (c != '\r') {
        beforeLast = last;
        last = c;
      }
    }
    return at == offset && length > 0 ? -1 : at - offset;
  }

  private boolean fill() throws IOException {
    position = 0;
    filled = Math.max(0, in.read(raw));
    return filled > 0;
  }

  private static boolean isRefused(char c) {
    return (Character.isISOControl(c) && c != '\n' && c != '\r' && c != '\t') || c > '\ufffd';
  }
}
