package io.holdfast.source;

import com.github.luben.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.compress.MemoryLimitException;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdUtils;

/** The compression formats, each recognized by its first bytes. */
enum Compression {
  GZIP,
  XZ,
  BZIP2,
  ZSTD;

  static Optional<Compression> of(byte[] first) {
    return Stream.of(values()).filter(kind -> kind.matches(first)).findFirst();
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  private boolean matches(byte[] first) {
    return switch (this) {
      case GZIP -> GzipCompressorInputStream.matches(first, first.length);
      case XZ -> XZCompressorInputStream.matches(first, first.length);
      case BZIP2 -> BZip2CompressorInputStream.matches(first, first.length);
      case ZSTD -> ZstdUtils.matches(first, first.length);
    };
  }

  /** Whether a decoder failed because it needs more memory than its limit allows. */
  static boolean lacksMemory(IOException failure) {
    return failure instanceof MemoryLimitException
        || Objects.toString(failure.getMessage(), "").contains("requires too much memory");
  }

  /** Decodes all members of the stream, one after the other. Zeros may pad its end. */
  InputStream decode(BufferedInputStream in, long memory) throws IOException {
    return switch (this) {
      case GZIP -> new CompressedMembers(in, GzipCompressorInputStream::new);
      // Padding is a part of this format.
      case XZ ->
          XZCompressorInputStream.builder()
              .setInputStream(in)
              .setDecompressConcatenated(true)
              .setMemoryLimitKiB((int) Math.min(Integer.MAX_VALUE, memory >> 10))
              .get();
      case BZIP2 -> new CompressedMembers(in, BZip2CompressorInputStream::new);
      case ZSTD ->
          new ZstdInputStream(new ZstdFrames(in))
              .setLongMax(Math.max(10, Math.min(31, 63 - Long.numberOfLeadingZeros(memory))));
    };
  }
}
