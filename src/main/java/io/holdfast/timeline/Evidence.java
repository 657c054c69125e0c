package io.holdfast.timeline;

import java.util.List;
import java.util.stream.Stream;

/**
 * What one file says, in the file's order.
 *
 * @param yearless whether its times lack a year, and stand in {@link #NO_YEAR} or just after
 */
public record Evidence(
    Input input, boolean yearless, List<Observation> observations, List<Warning> warnings) {
  /** The year of times that have none. It is a leap year, so every date exists in it. */
  public static final int NO_YEAR = 2000;

  public <T extends Observation> Stream<T> all(Class<T> type) {
    return observations.stream().filter(type::isInstance).map(type::cast);
  }
}
