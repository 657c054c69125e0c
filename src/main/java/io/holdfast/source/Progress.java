package io.holdfast.source;

import java.util.function.LongSupplier;

/** Is told, often, how far the reading has come. */
public interface Progress {
  Progress SILENT = (done, total) -> {};

  /** Both are bytes as stored. The total takes time to find, and is 0 if it cannot be known. */
  void reached(long done, LongSupplier total);

  /** The reading has ended, well or not. */
  default void finished() {}
}
