package io.holdfast.replay;

import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The inner conditions that an episode's reasons name. library-go builds an operator's condition
 * from those of its controllers, and joins their reasons as in {@code One_Why::Other_Why}.
 *
 * @param all empty if no reason is recorded
 * @param tookTurns whether none of them is in every reason
 */
record InnerConditions(Set<String> all, boolean tookTurns) {
  static InnerConditions of(Signal signal, Span episode) {
    List<Set<String>> reasons =
        signal.within(episode).stream()
            .map(segment -> segment.state().reasonOrEmpty())
            .filter(reason -> !reason.isEmpty())
            .map(InnerConditions::named)
            .toList();
    Set<String> all = reasons.stream().flatMap(Set::stream).collect(Collectors.toSet());
    boolean oneThroughout =
        all.stream().anyMatch(name -> reasons.stream().allMatch(reason -> reason.contains(name)));
    return new InnerConditions(all, !all.isEmpty() && !oneThroughout);
  }

  private static Set<String> named(String reason) {
    return Stream.of(reason.split("::", -1))
        .map(part -> part.replaceFirst("_.*", ""))
        .collect(Collectors.toSet());
  }

  /**
   * The time for which at least one of them was bad. A change of reason does not move
   * lastTransitionTime, so they may have shared the episode equally.
   */
  Duration longestAtLeast(Duration episode) {
    return tookTurns ? episode.dividedBy(all.size()) : episode;
  }
}
