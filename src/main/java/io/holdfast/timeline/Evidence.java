package io.holdfast.timeline;

import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What one file says, in the file's order.
 *
 * @param clock what its times state. A file with times of several kinds gives one of these for each
 */
public record Evidence(
    Input input, Clock clock, List<Observation> observations, List<Warning> warnings) {
  /** The year of times that have none. It is a leap year, so every date exists in it. */
  public static final int NO_YEAR = 2000;

  public Evidence {
    clock = clock == null ? Clock.DATED : clock;
  }

  /** The same with its times moved. */
  public Evidence retimed(UnaryOperator<Instant> move) {
    return new Evidence(
        input, clock, observations.stream().map(one -> one.retimed(move)).toList(), warnings);
  }

  public <T extends Observation> Stream<T> all(Class<T> type) {
    return observations.stream().filter(type::isInstance).map(type::cast);
  }
}
