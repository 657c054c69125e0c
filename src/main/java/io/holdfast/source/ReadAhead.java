package io.holdfast.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stream on a thread of its own, a little ahead of its user, who meets any failure in its
 * place.
 */
final class ReadAhead extends InputStream {
  private static final int CHUNK = 1 << 18;
  private static final int CHUNKS = 8;

  private final BlockingQueue<byte[]> empty = new ArrayBlockingQueue<>(CHUNKS);
  private final BlockingQueue<Chunk> full = new ArrayBlockingQueue<>(CHUNKS + 1);
  private final Thread thread;
  private Chunk present = new Chunk(CHUNK);
  private int position;

  private static final class Chunk {
    final byte[] bytes;
    int length;
    boolean last;
    @Nullable Throwable failure;

    Chunk(int size) {
      this(new byte[size]);
    }

    Chunk(byte[] bytes) {
      this.bytes = bytes;
    }
  }

  ReadAhead(InputStream in) {
    for (int i = 1; i < CHUNKS; i++) {
      empty.add(new byte[CHUNK]);
    }
    thread = new Thread(() -> fill(in), "read ahead");
    thread.setDaemon(true);
    thread.start();
  }

  private void fill(InputStream in) {
    try {
      Chunk chunk;
      do {
        chunk = new Chunk(empty.take());
        try {
          while (chunk.length < CHUNK && !chunk.last) {
            int count = in.read(chunk.bytes, chunk.length, CHUNK - chunk.length);
            chunk.length += Math.max(0, count);
            chunk.last = count < 0;
          }
        } catch (IOException | RuntimeException | Error e) {
          chunk.failure = e;
          chunk.last = true;
        }
        full.add(chunk);
      } while (!chunk.last);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 1 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    while (position == present.length && !present.last) {
      empty.add(present.bytes);
      present = next();
      position = 0;
    }
    if (position == present.length) {
      if (present.failure instanceof IOException failure) {
        throw failure;
      }
      if (present.failure instanceof RuntimeException failure) {
        throw failure;
      }
      if (present.failure instanceof Error failure) {
        throw failure;
      }
      return -1;
    }
    int count = Math.min(length, present.length - position);
    System.arraycopy(present.bytes, position, buffer, offset, count);
    position += count;
    return count;
  }

  /** A thread that lacks the memory even to tell of a failure must not be waited for. */
  private Chunk next() throws InterruptedIOException {
    try {
      while (true) {
        boolean alive = thread.isAlive();
        Chunk chunk = full.poll(1, TimeUnit.SECONDS);
        if (chunk != null) {
          return chunk;
        }
        if (!alive) {
          throw new OutOfMemoryError();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  @Override
  public void close() {
    thread.interrupt();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
