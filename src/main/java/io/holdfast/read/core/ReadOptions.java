package io.holdfast.read.core;

import io.holdfast.knowledge.EvidenceKnowledge;
import io.holdfast.source.LimitTracker;
import java.util.function.Supplier;

/**
 * The settings that all readers share.
 *
 * @param knowledge a supplier, because it is still loading while the first file is read
 * @param listFiles whether each file that is set aside is named, and not only counted
 */
public record ReadOptions(
    LimitTracker limits,
    PasteOptions pasteOptions,
    Supplier<EvidenceKnowledge> knowledge,
    boolean listFiles,
    KindFilter kinds) {
  public ReadOptions with(KindFilter other) {
    return new ReadOptions(limits, pasteOptions, knowledge, listFiles, other);
  }
}
