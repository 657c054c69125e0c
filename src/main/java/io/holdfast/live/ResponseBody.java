package io.holdfast.live;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.holdfast.timeline.Durations;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A response's bytes as they arrive. Unlike the client's own stream, it fails if the server stays
 * silent, which is the only sign of a connection whose other end has vanished.
 */
final class ResponseBody extends InputStream implements AsyncBody.Consumer<List<ByteBuffer>> {
  /** The server sent nothing for too long. */
  static final class SilenceException extends IOException {
    private static final long serialVersionUID = 1;

    SilenceException(Duration length) {
      super("the server was silent for " + Durations.format(length));
    }
  }

  /** Some bytes, or else the end of the body, with its failure if it had one. */
  private record Arrival(@Nullable List<ByteBuffer> bytes, @Nullable Throwable failure) {}

  private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
  private final Deque<ByteBuffer> unread = new ArrayDeque<>();
  private final Duration longestSilence;
  private @Nullable AsyncBody source;
  private boolean ended;

  ResponseBody(Duration longestSilence) {
    this.longestSilence = longestSilence;
  }

  /** Begins to read, once the headers have come. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  void begin(AsyncBody body) {
    source = body;
    body.done().whenComplete((nothing, failure) -> arrivals.add(new Arrival(null, failure)));
    body.consume();
  }

  @Override
  public void consume(List<ByteBuffer> bytes, AsyncBody body) {
    arrivals.add(new Arrival(bytes, null));
  }

  @Override
  public int read() throws IOException {
    return fill() ? unread.getFirst().get() & 0xff : -1;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, unread.getFirst().remaining());
    unread.getFirst().get(buffer, offset, count);
    return count;
  }

  private boolean fill() throws IOException {
    while (!ended && (unread.isEmpty() || !unread.getFirst().hasRemaining())) {
      if (unread.pollFirst() == null) {
        receive();
      }
    }
    return !ended;
  }

  private void receive() throws IOException {
    Arrival next;
    try {
      next = arrivals.poll(longestSilence.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    }
    if (next == null) {
      throw new SilenceException(longestSilence);
    }
    if (next.failure() != null) {
      throw new IOException("the connection was lost", next.failure());
    }
    if (next.bytes() == null) {
      ended = true;
    } else {
      unread.addAll(next.bytes());
      // More is asked for only now, so a slow reader holds back the server and does not fill the
      // heap.
      Objects.requireNonNull(source).consume();
    }
  }

  @Override
  public void close() {
    if (source != null && !ended) {
      source.cancel();
    }
  }
}
