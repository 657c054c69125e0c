package io.holdfast.read.core;

import io.holdfast.knowledge.EvidenceKnowledge;
import io.holdfast.source.LimitTracker;
import java.util.function.Supplier;

/**
 * What every reader of a run is given.
 *
 * @param knowledge asked for only when it is needed, since it loads while the first file is read
 * @param listFiles whether each file that is set aside is named, and not only counted
 */
public record ReadOptions(
    LimitTracker budget,
    PasteOptions hints,
    Supplier<EvidenceKnowledge> knowledge,
    boolean listFiles) {}
