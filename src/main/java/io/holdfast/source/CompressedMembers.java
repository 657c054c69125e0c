package io.holdfast.source;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Decodes the members of a gzip or bzip2 file one after the other, up to its {@link Padding}. */
final class CompressedMembers extends BulkInputStream {
  private final BufferedInputStream compressed;
  private final IOFunction<InputStream, InputStream> decoder;
  private InputStream member;
  private boolean ended;

  /** {@code decoder} must decode one member, and leave the stream just after it. */
  CompressedMembers(BufferedInputStream compressed, IOFunction<InputStream, InputStream> decoder)
      throws IOException {
    this.compressed = compressed;
    this.decoder = decoder;
    this.member = decoder.apply(CloseShieldInputStream.wrap(compressed));
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    while (!ended) {
      int count = member.read(buffer, offset, length);
      if (count >= 0) {
        return count;
      }
      member.close();
      ended = Padding.endsFile(compressed);
      if (!ended) {
        member = next();
      }
    }
    return -1;
  }

  private InputStream next() throws IOException {
    try {
      return decoder.apply(CloseShieldInputStream.wrap(compressed));
    } catch (IOException e) {
      throw new IOException("what follows a whole member is cut short, or is other data", e);
    }
  }
}
