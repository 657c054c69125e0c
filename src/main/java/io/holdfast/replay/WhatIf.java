package io.holdfast.replay;

import io.holdfast.rules.Durations;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Knowledge;
import java.time.Duration;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One set of changes to how a cluster behaves. An inertia's key is an operator, an inner condition,
 * both as {@code operator/Condition}, or empty for all.
 *
 * @param served the Degraded inertias that the recording has served, where the user knows better
 */
public record WhatIf(
    SortedMap<String, Duration> available,
    SortedMap<String, Duration> degraded,
    SortedMap<String, Duration> served,
    boolean cvoIgnoresDegraded,
    boolean csvNoRetry,
    boolean rideOutDisruption) {
  public static final String AVAILABLE = "available-inertia";
  public static final String DEGRADED = "degraded-inertia";
  public static final String SERVED = "served-inertia";
  public static final String CVO = "cvo-ignores-degraded";
  public static final String NO_RETRY = "csv-no-retry";
  public static final String RIDE_OUT = "ride-out-disruption";

  /** The options that ask for it. */
  public String name() {
    return Stream.of(
            words(AVAILABLE, available),
            words(DEGRADED, degraded),
            words(SERVED, served),
            Stream.of(
                cvoIgnoresDegraded ? CVO : "",
                csvNoRetry ? NO_RETRY : "",
                rideOutDisruption ? RIDE_OUT : ""))
        .flatMap(words -> words)
        .filter(word -> !word.isEmpty())
        .collect(Collectors.joining(", "));
  }

  /**
   * Throws {@link BadInputException} for an inertia that is shorter than every recording has
   * served.
   */
  public void requireComputable(Knowledge knowledge) {
    degraded.forEach(
        (key, asked) -> {
          Duration least =
              served.getOrDefault(
                  key, served.getOrDefault("", knowledge.whatIfs().degradedInertia()));
          if (asked.compareTo(least) < 0) {
            throw new BadInputException(
                "--"
                    + DEGRADED
                    + " "
                    + Durations.exact(asked)
                    + " cannot be computed: the recording has already served an inertia of "
                    + Durations.exact(least)
                    + ", and the blips that this hid were never recorded");
          }
        });
  }

  private static Stream<String> words(String option, SortedMap<String, Duration> inertias) {
    return inertias.entrySet().stream()
        .map(
            one ->
                option
                    + " "
                    + (one.getKey().isEmpty() ? "" : one.getKey() + "=")
                    + Durations.exact(one.getValue()));
  }
}
