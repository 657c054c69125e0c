package io.holdfast.source;

import java.util.function.LongSupplier;

/** Receives frequent updates on how much has been read. */
public interface Progress {
  Progress SILENT = (done, total) -> {};

  /** Both count bytes as stored. The total is slow to compute, and is 0 if it is unknown. */
  void reached(long done, LongSupplier total);

  /** Called when reading ends, even after a failure. */
  default void finished() {}
}
