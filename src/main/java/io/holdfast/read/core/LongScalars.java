package io.holdfast.read.core;

import java.io.IOException;
import java.util.function.LongSupplier;
import org.apache.commons.io.function.IOSupplier;

/**
 * A parser runs out of a small heap before a scalar reaches its limit. So a scalar that is too long
 * to hold is measured to its end, to tell which of the two is at fault.
 */
public final class LongScalars {
  /** A parser needs two bytes for a character, and makes copies. */
  private static final long MOST_HELD = Runtime.getRuntime().maxMemory() / 6;

  private LongScalars() {}

  public static boolean fitsInHeap(long length) {
    return length <= MOST_HELD;
  }

  /**
   * If the current scalar does not fit, reads the rest of it and throws.
   *
   * @param length the length of the current scalar so far
   * @param more reads on, and returns false at the end of the text. It must refuse a scalar that is
   *     over the limit
   */
  public static void requireFit(LongSupplier length, IOSupplier<Boolean> more) throws IOException {
    if (!fitsInHeap(length.getAsLong())) {
      boolean inScalar = true;
      while (inScalar) {
        inScalar = more.get() && !fitsInHeap(length.getAsLong());
      }
      throw new CountedList.HeapExhaustedError();
    }
  }
}
