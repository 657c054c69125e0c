package io.holdfast.diagnosis;

import io.holdfast.rules.Glob;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.KindPattern;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a file of causes. An empty list or expression matches everything.
 *
 * @param rules if there are any, it matches only a fault that is over, and otherwise only one that
 *     is not
 * @param words with their placeholders not yet filled in
 */
public record KnownCause(
    List<KindPattern> kinds,
    List<Glob> names,
    List<Glob> rules,
    String state,
    String reason,
    String message,
    @Nullable Duration longerThan,
    Diagnosis words,
    List<Example> examples) {
  /** A fault that the entry must match, and a text that its summary must then contain. */
  public record Example(Fault fault, String gives, FileLocation source) {}

  /** Tests all but the regular expressions. */
  boolean isFor(Fault fault) {
    return (rules.isEmpty() ? fault.rule().isEmpty() : Glob.anyMatches(rules, fault.rule()))
        && (kinds.isEmpty()
            || kinds.stream().anyMatch(kind -> kind.matches(fault.subject().kind())))
        && (names.isEmpty() || Glob.anyMatches(names, fault.subject()))
        && (longerThan == null || (fault.age() != null && fault.age().compareTo(longerThan) > 0));
  }
}
