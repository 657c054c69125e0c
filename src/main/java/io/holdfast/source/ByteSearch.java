package io.holdfast.source;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches eight bytes at a time, for the scans that touch every byte of a large file. */
public final class ByteSearch {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Multiplying a byte by this repeats it in all eight bytes of a long. */
  public static final long EACH = 0x0101010101010101L;

  public static final long HIGH_BITS = 0x8080808080808080L;
  private static final long LOW_BITS = ~HIGH_BITS;

  private ByteSearch() {}

  /** The eight bytes from an index on, the first in the lowest bits. */
  public static long at(byte[] bytes, int index) {
    return (long) WORDS.get(bytes, index);
  }

  /** The high bit of each byte that is not zero. */
  public static long nonZeroBytes(long word) {
    return (((word & LOW_BITS) + LOW_BITS) | word) & HIGH_BITS;
  }

  /** The index of the first byte whose high bit is set. All other bits must be zero. */
  public static int first(long marks) {
    // The C1 compiler has no intrinsic for Long.numberOfTrailingZeros.
    return (int) ((((marks & -marks) >>> 7) * 0x0001020304050607L) >>> 56);
  }

  /** The first index of a byte, which must occur at least seven bytes before the array ends. */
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

  /** Whether the range {@code [from, to)} starts with {@code wanted}. */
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

  /** Whether {@code [from, to)} contains {@code wanted}. The array needs seven more bytes. */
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
