package io.holdfast.judge;

import io.holdfast.rules.Rule;
import io.holdfast.rules.Severity;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Subject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One rule's verdict on one subject, or on none if the recording has no subject for it.
 *
 * @param basis the weakest evidence that the verdict needs; null if it is unknown or skipped
 * @param violations all of them, those without an exception first
 */
public record Result(
    Rule rule,
    Severity severity,
    @Nullable Subject subject,
    Verdict verdict,
    @Nullable Basis basis,
    String detail,
    List<Violation> violations) {}
