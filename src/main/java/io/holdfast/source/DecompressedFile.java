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
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** One file's bytes with every layer of compression removed. They end where damage begins. */
final class DecompressedFile implements AutoCloseable {
  private static final int BUFFER = 1 << 16;
  private static final int LONGEST_MAGIC = 12;
  private static final long READ_AHEAD_FROM_SIZE = 1 << 20;

  private final List<FailureCapturingStream> layers = new ArrayList<>();
  private final String path;
  private final LimitTracker limits;
  private BufferedInputStream bytes;

  private final boolean large;
  private @Nullable ReadAhead readAhead;

  /**
   * {@code size} is 0 if it is not known. A large file outside an archive is decompressed on a
   * second thread.
   */
  DecompressedFile(InputStream raw, long size, boolean outermost, String path, LimitTracker limits)
      throws IOException {
    this.large = outermost && size > READ_AHEAD_FROM_SIZE;
    this.path = path;
    this.limits = limits;
    int bufferSize =
        outermost || size > Archive.SIGNATURE_LENGTH ? BUFFER : Archive.SIGNATURE_LENGTH;
    this.bytes = layer(() -> raw, "cannot be read", bufferSize);
    Optional<Compression> found = Compression.of(peek(LONGEST_MAGIC));
    while (found.isPresent()) {
      limits.require(Limit.ARCHIVE_DEPTH, layers.size(), path);
      Compression compression = found.get();
      BufferedInputStream compressed = bytes;
      bytes =
          layer(() -> decoder(compression, compressed), "damaged " + compression.label(), BUFFER);
      found = Compression.of(peek(LONGEST_MAGIC));
    }
  }

  @Override
  public void close() {
    if (readAhead != null) {
      readAhead.close();
    }
  }

  InputStream bytes() {
    return bytes;
  }

  /** Returns the next bytes without consuming them. */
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

  private BufferedInputStream layer(
      IOSupplier<InputStream> opener, String errorPrefix, int buffer) {
    FailureCapturingStream layer = new FailureCapturingStream(opener, errorPrefix);
    layers.add(layer);
    return new BufferedInputStream(layer, buffer);
  }

  private InputStream decoder(Compression compression, BufferedInputStream compressed)
      throws IOException {
    InputStream decoded;
    try {
      decoded = compression.decode(compressed, limits.of(Limit.DECOMPRESSOR_MEMORY));
    } catch (LinkageError e) {
      throw new BadInputException(
          "%s: the %s decoder cannot be loaded from the temporary folder; unpack the file first"
              .formatted(path, compression.label()));
    }
    if (large && readAhead == null) {
      readAhead = new ReadAhead(decoded);
      decoded = readAhead;
    }
    return new FilterInputStream(
        new CountingStream(decoded, count -> limits.addDecompressed(count, path))) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        try {
          return in.read(buffer, offset, length);
        } catch (IOException e) {
          if (Compression.lacksMemory(e)) {
            throw limits.exceeded(Limit.DECOMPRESSOR_MEMORY, path);
          }
          throw e;
        }
      }
    };
  }
}
