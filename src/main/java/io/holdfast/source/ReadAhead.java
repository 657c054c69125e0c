package io.holdfast.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stream ahead on a second thread. If the stream fails, the reader first gets every byte
 * before the failure; commons-io's ReadAheadInputStream would drop the last of them.
 */
final class ReadAhead extends BulkInputStream {
  private static final int CHUNK_SIZE = 1 << 18;
  private static final int CHUNKS = 8;

  private final BlockingQueue<ByteBuffer> free = new ArrayBlockingQueue<>(CHUNKS);
  private final BlockingQueue<ByteBuffer> filled = new ArrayBlockingQueue<>(CHUNKS + 1);
  private final ByteBuffer endMarker = ByteBuffer.allocate(0);
  private final FutureTask<@Nullable Void> task;
  private final Thread thread;
  private ByteBuffer current = ByteBuffer.allocate(CHUNK_SIZE).limit(0);

  ReadAhead(InputStream in) {
    for (int i = 1; i < CHUNKS; i++) {
      free.add(ByteBuffer.allocate(CHUNK_SIZE));
    }
    task = new FutureTask<>(() -> fillAll(in));
    thread = new Thread(task, "read ahead");
    thread.setDaemon(true);
    thread.start();
  }

  private @Nullable Void fillAll(InputStream in) throws IOException, InterruptedException {
    ByteBuffer chunk = free.take();
    try {
      while (readInto(chunk, in)) {
        if (!chunk.hasRemaining()) {
          ByteBuffer next = free.take().clear();
          filled.add(chunk.flip());
          chunk = next;
        }
      }
      return null;
    } finally {
      filled.add(chunk.flip());
      filled.add(endMarker);
    }
  }

  /** Returns false at the end of the stream. */
  private static boolean readInto(ByteBuffer chunk, InputStream in) throws IOException {
    int count = in.read(chunk.array(), chunk.arrayOffset() + chunk.position(), chunk.remaining());
    chunk.position(chunk.position() + Math.max(0, count));
    return count >= 0;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    try {
      while (!current.hasRemaining()) {
        if (current.capacity() == 0) {
          // This is the end marker. If the task failed, get() throws.
          task.get();
          return -1;
        }
        free.add(current);
        current = nextChunk();
      }
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    int count = Math.min(length, current.remaining());
    current.get(buffer, offset, count);
    return count;
  }

  /** A task that runs out of memory may end without queuing the end marker, so this polls. */
  private ByteBuffer nextChunk() throws InterruptedException {
    while (true) {
      boolean ended = task.isDone();
      ByteBuffer chunk = filled.poll(1, TimeUnit.SECONDS);
      if (chunk != null || ended) {
        return chunk != null ? chunk : endMarker;
      }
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
