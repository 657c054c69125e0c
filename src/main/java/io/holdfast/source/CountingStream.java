package io.holdfast.source;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;

/** Reports the size of each read to a listener. Closing it leaves the source open. */
final class CountingStream extends BulkInputStream {
  private final InputStream in;
  private final LongConsumer listener;
  private boolean ended;

  CountingStream(InputStream in, LongConsumer listener) {
    this.in = in;
    this.listener = listener;
  }

  /** Whether a read hit the end of the stream since the last call. */
  boolean checkAndClearEnd() {
    boolean wasEnded = ended;
    ended = false;
    return wasEnded;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count = in.read(buffer, offset, length);
    ended |= count < 0;
    listener.accept(Math.max(0, count));
    return count;
  }
}
