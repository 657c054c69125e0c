package io.holdfast.rules;

import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Truth;
import java.util.List;

/**
 * What one form finds for one subject, before exceptions are applied.
 *
 * @param undecided true where a further violation is possible
 * @param unrecorded the part of {@code undecided} for which evidence is missing, usually all of it
 * @param passBasis the weakest evidence that a pass would need
 * @param violationsIfInScope what surely happened, at a time when the rule may or may not apply
 */
public record FormResult(
    List<RawViolation> violations,
    Truth undecided,
    Truth unrecorded,
    Basis passBasis,
    List<RawViolation> violationsIfInScope) {}
