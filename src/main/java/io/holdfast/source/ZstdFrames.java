package io.holdfast.source;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The bytes of a zstd file without its {@link Padding}. The decoder does not report where a frame
 * ends, so this follows the lengths in the headers (RFC 8878). The decoder does all validation.
 */
final class ZstdFrames extends BulkInputStream {
  private static final int FRAME = 0xFD2FB528;
  private static final int SKIPPABLE_FRAME = 0x184D2A50;
  private static final int REPEATED_BYTE_BLOCK = 1;

  private final BufferedInputStream in;

  /** The unread bytes of the current header or block. */
  private long remaining;

  private boolean inFrame;
  private int checksumSize;

  ZstdFrames(BufferedInputStream in) {
    this.in = in;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (remaining == 0) {
      if (!inFrame && Padding.endsFile(in)) {
        return -1;
      }
      remaining = inFrame ? block() : frameHeader();
    }
    int count = in.read(buffer, offset, (int) Math.min(length, remaining));
    remaining -= Math.max(0, count);
    return count;
  }

  private long frameHeader() throws IOException {
    ByteBuffer header = peek();
    int magic = header.getInt();
    if ((magic & ~0xf) == SKIPPABLE_FRAME) {
      return 8 + Integer.toUnsignedLong(header.getInt());
    }
    if (magic != FRAME) {
      return Long.MAX_VALUE;
    }
    int flags = header.get() & 0xff;
    boolean singleSegment = (flags & 0x20) != 0;
    int window = singleSegment ? 0 : 1;
    int dictionary = (1 << (flags & 3)) >> 1;
    int contentSize = flags >> 6 > 0 ? 1 << (flags >> 6) : singleSegment ? 1 : 0;
    checksumSize = (flags & 4) != 0 ? 4 : 0;
    inFrame = true;
    return 5L + window + dictionary + contentSize;
  }

  private long block() throws IOException {
    int header = peek().getInt() & 0xffffff;
    inFrame = (header & 1) == 0;
    int size = ((header >> 1) & 3) == REPEATED_BYTE_BLOCK ? 1 : header >> 3;
    return 3L + size + (inFrame ? 0 : checksumSize);
  }

  /** The next eight bytes, with zeros for those that are missing. */
  private ByteBuffer peek() throws IOException {
    in.mark(Long.BYTES);
    byte[] next = Arrays.copyOf(in.readNBytes(Long.BYTES), Long.BYTES);
    in.reset();
    return ByteBuffer.wrap(next).order(ByteOrder.LITTLE_ENDIAN);
  }
}
