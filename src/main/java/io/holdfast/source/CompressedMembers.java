package io.holdfast.source;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Decodes the members of a gzip or bzip2 file one after the other, up to its {@link Padding}. */
final class CompressedMembers extends InputStream {
  private final BufferedInputStream packed;
  private final Decoder decoder;
  private InputStream member;
  private boolean ended;

  /** Decodes one member, and leaves the stream just after it. */
  interface Decoder {
    InputStream open(InputStream packed) throws IOException;
  }

  CompressedMembers(BufferedInputStream packed, Decoder decoder) throws IOException {
    this.packed = packed;
    this.decoder = decoder;
    this.member = decoder.open(CloseShieldInputStream.wrap(packed));
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 1 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    while (!ended) {
      int count = member.read(buffer, offset, length);
      if (count >= 0) {
        return count;
      }
      member.close();
      ended = Padding.endsFile(packed);
      if (!ended) {
        member = next();
      }
    }
    return -1;
  }

  private InputStream next() throws IOException {
    try {
      return decoder.open(CloseShieldInputStream.wrap(packed));
    } catch (IOException e) {
      throw new IOException("what follows a whole member is cut short, or is other data", e);
    }
  }
}
