package io.holdfast.source;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;

/** A stream that tells how many bytes pass, and whether its end was reached. It closes nothing. */
final class CountingStream extends InputStream {
  private final InputStream in;
  private final LongConsumer listener;
  private boolean ended;

  CountingStream(InputStream in, LongConsumer listener) {
    this.in = in;
    this.listener = listener;
  }

  /** Whether a read met the end since this was last asked. */
  boolean metEnd() {
    boolean met = ended;
    ended = false;
    return met;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 1 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count = in.read(buffer, offset, length);
    ended |= count < 0;
    listener.accept(Math.max(0, count));
    return count;
  }
}
