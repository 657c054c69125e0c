package io.holdfast.replay;

import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The inner conditions that an episode's reasons name, as {@code One_Why::Other_Why} does.
 *
 * @param all empty if no reason is on record
 * @param tookTurns whether none of them is in every reason
 */
record InnerConditions(Set<String> all, boolean tookTurns) {
  static InnerConditions of(Signal signal, Span episode) {
    List<Set<String>> reasons =
        signal.within(episode).stream()
            .flatMap(segment -> Stream.ofNullable(segment.state().reason()))
            .filter(reason -> !reason.isEmpty())
            .map(InnerConditions::named)
            .toList();
    Set<String> all = reasons.stream().flatMap(Set::stream).collect(Collectors.toSet());
    return new InnerConditions(
        all,
        !all.isEmpty()
            && all.stream()
                .noneMatch(part -> reasons.stream().allMatch(reason -> reason.contains(part))));
  }

  private static Set<String> named(String reason) {
    return Stream.of(reason.split("::", -1))
        .map(part -> part.replaceFirst("_.*", ""))
        .collect(Collectors.toSet());
  }

  /**
   * How much of an episode one of them surely lasted. A change of reason moves no transition time,
   * so the turns may have been equal.
   */
  Duration longestAtLeast(Duration episode) {
    return tookTurns ? episode.dividedBy(all.size()) : episode;
  }
}
