package io.holdfast.source;

import io.holdfast.timeline.BadInputException;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file's bytes with all compression taken off. They end where damage begins. */
final class DecompressedFile implements AutoCloseable {
  private static final int BUFFER = 1 << 16;
  private static final int LONGEST_MAGIC = 12;
  private static final long LARGE = 1 << 20;

  private final List<FailureCapturingStream> layers = new ArrayList<>();
  private final String path;
  private final LimitTracker budget;
  private BufferedInputStream bytes;

  private final boolean large;
  private @Nullable ReadAhead ahead;

  /**
   * {@code size} is 0 if it is not known. A large file outside an archive is decompressed on a
   * second thread.
   */
  DecompressedFile(InputStream raw, long size, boolean outermost, String path, LimitTracker budget)
      throws IOException {
    this.large = outermost && size > LARGE;
    this.path = path;
    this.budget = budget;
    this.bytes =
        layer(
            () -> raw,
            "cannot be read",
            outermost || size > Archive.MAGIC ? BUFFER : Archive.MAGIC);
    Optional<Compression> found = Compression.of(peek(LONGEST_MAGIC));
    while (found.isPresent()) {
      budget.require(Limit.ARCHIVE_DEPTH, layers.size(), path);
      Compression compression = found.get();
      BufferedInputStream packed = bytes;
      bytes = layer(() -> decoder(compression, packed), "damaged " + compression.label(), BUFFER);
      found = Compression.of(peek(LONGEST_MAGIC));
    }
  }

  @Override
  public void close() {
    if (ahead != null) {
      ahead.close();
    }
  }

  InputStream bytes() {
    return bytes;
  }

  /** The next bytes, which stay unread. */
  byte[] peek(int length) throws IOException {
    bytes.mark(length);
    byte[] first = bytes.readNBytes(length);
    bytes.reset();
    return first;
  }

  /** Moves to the next byte that is not zero. Returns false if there is none. */
  boolean skipZeros() throws IOException {
    int next;
    do {
      bytes.mark(1);
      next = bytes.read();
    } while (next == 0);
    bytes.reset();
    return next > 0;
  }

  /** Why the bytes read so far ended early; null if they did not. */
  @Nullable String damage() {
    return layers.stream()
        .map(FailureCapturingStream::damage)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private BufferedInputStream layer(FailureCapturingStream.Opener opener, String what, int buffer) {
    FailureCapturingStream salvaged = new FailureCapturingStream(opener, what);
    layers.add(salvaged);
    return new BufferedInputStream(salvaged, buffer);
  }

  private InputStream decoder(Compression compression, BufferedInputStream packed)
      throws IOException {
    InputStream decoded;
    try {
      decoded = compression.decode(packed, budget.of(Limit.DECOMPRESSOR_MEMORY));
    } catch (LinkageError e) {
      throw new BadInputException(
          path
              + ": the "
              + compression.label()
              + " decoder cannot be loaded from the temporary folder; unpack the file first");
    }
    if (large && ahead == null) {
      ahead = new ReadAhead(decoded);
      decoded = ahead;
    }
    return new FilterInputStream(
        new CountingStream(decoded, count -> budget.unpacked(count, path))) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        try {
          return in.read(buffer, offset, length);
        } catch (IOException e) {
          if (!Compression.lacksMemory(e)) {
            throw e;
          }
          throw budget.crossed(Limit.DECOMPRESSOR_MEMORY, path);
        }
      }
    };
  }
}
