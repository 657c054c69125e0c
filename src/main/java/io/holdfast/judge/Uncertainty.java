package io.holdfast.judge;

import io.holdfast.rules.Exemption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the evidence leaves open in a result, whatever its verdict.
 *
 * @param partlyUnseen whether a violation is possible in a part of the scope that nothing recorded
 * @param episodes those that surely happened, and may be violations
 * @param exceptions those that may cover a violation
 */
public record Uncertainty(
    boolean partlyUnseen, List<Violation> episodes, List<Exemption> exceptions) {
  static final Uncertainty NONE = new Uncertainty(false, List.of(), List.of());

  Uncertainty and(Uncertainty other) {
    Set<List<?>> seen = new HashSet<>();
    return new Uncertainty(
        partlyUnseen || other.partlyUnseen,
        Stream.concat(episodes.stream(), other.episodes.stream())
            .filter(episode -> seen.add(episode.key()))
            .toList(),
        Stream.concat(exceptions.stream(), other.exceptions.stream()).distinct().toList());
  }
}
