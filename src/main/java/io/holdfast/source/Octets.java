package io.holdfast.source;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at eight bytes in one step, for the scans that touch every byte of a large file. */
public final class Octets {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Times a byte, this is that byte eight times over. */
  public static final long EACH = 0x0101010101010101L;

  public static final long HIGH_BITS = 0x8080808080808080L;

  private Octets() {}

  /** The eight bytes from an index on, the first in the lowest bits. */
  public static long at(byte[] bytes, int index) {
    return (long) WORDS.get(bytes, index);
  }

  /** Which byte is the first whose high bit is set. No other bits may be. */
  public static int first(long marks) {
    // The quick compiler has no instruction for Long.numberOfTrailingZeros.
    return (int) ((((marks & -marks) >>> 7) * 0x0001020304050607L) >>> 56);
  }
}
