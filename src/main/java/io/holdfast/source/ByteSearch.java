package io.holdfast.source;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at eight bytes in one step, for the scans that touch every byte of a large file. */
public final class ByteSearch {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Times a byte, this is that byte eight times over. */
  public static final long EACH = 0x0101010101010101L;

  public static final long HIGH_BITS = 0x8080808080808080L;
  private static final long LOW_BITS = ~HIGH_BITS;

  private ByteSearch() {}

  /** The eight bytes from an index on, the first in the lowest bits. */
  public static long at(byte[] bytes, int index) {
    return (long) WORDS.get(bytes, index);
  }

  /** The high bit of each byte that is not zero. */
  public static long marks(long word) {
    return (((word & LOW_BITS) + LOW_BITS) | word) & HIGH_BITS;
  }

  /** Which byte is the first whose high bit is set. No other bits may be. */
  public static int first(long marks) {
    // The quick compiler has no instruction for Long.numberOfTrailingZeros.
    return (int) ((((marks & -marks) >>> 7) * 0x0001020304050607L) >>> 56);
  }

  /**
   * Where a byte is first found from an index on. It must be, and seven bytes before the array
   * ends.
   */
  public static int find(byte[] bytes, int from, char wanted) {
    long all = wanted * EACH;
    for (int at = from; ; at += Long.BYTES) {
      long word = at(bytes, at) ^ all;
      long zeros = (word - EACH) & ~word & HIGH_BITS;
      if (zeros != 0) {
        return at + first(zeros);
      }
    }
  }

  /** Whether some bytes are found at an index, and end no later than another. */
  public static boolean startsWith(byte[] bytes, int from, int to, byte[] wanted) {
    if (to - from < wanted.length) {
      return false;
    }
    int at = 0;
    while (at + Long.BYTES <= wanted.length && at(wanted, at) == at(bytes, from + at)) {
      at += Long.BYTES;
    }
    while (at < wanted.length && wanted[at] == bytes[from + at]) {
      at++;
    }
    return at == wanted.length;
  }

  /** Whether some bytes are found between two indexes. The array must go on for seven more. */
  public static boolean contains(byte[] bytes, int from, int to, byte[] wanted) {
    int reach = wanted.length - 1;
    long heads = wanted[0] * EACH;
    long tails = wanted[reach] * EACH;
    for (int at = from; at + reach < to; at += Long.BYTES) {
      long word = (at(bytes, at) ^ heads) | (at(bytes, at + reach) ^ tails);
      for (long zeros = (word - EACH) & ~word & HIGH_BITS; zeros != 0; zeros &= zeros - 1) {
        if (startsWith(bytes, at + first(zeros), to, wanted)) {
          return true;
        }
      }
    }
    return false;
  }
}
