package io.holdfast.replay;

import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * One set of changes to how a cluster behaves. An inertia's key is an operator, an inner condition,
 * both as {@code operator/Condition}, or empty for all.
 *
 * @param servedAvailable the inertias that the recorded cluster had, if the user overrides them
 * @param servedDegraded the same for Degraded
 */
public record WhatIf(
    SortedMap<String, Duration> available,
    SortedMap<String, Duration> degraded,
    SortedMap<String, Duration> servedAvailable,
    SortedMap<String, Duration> servedDegraded,
    boolean cvoIgnoresDegraded,
    boolean csvNoRetry,
    boolean rideOutDisruption) {
  public static final String AVAILABLE = "available-inertia";
  public static final String DEGRADED = "degraded-inertia";
  public static final String SERVED = "served-inertia";
  public static final String CVO = "cvo-ignores-degraded";
  public static final String NO_RETRY = "csv-no-retry";
  public static final String RIDE_OUT = "ride-out-disruption";

  /** The prefix of a served inertia that applies to Available and not to Degraded. */
  public static final String AVAILABLE_PREFIX = "available:";

  /** The command-line options that select this what-if. */
  public String name() {
    List<String> options = new ArrayList<>();
    available.forEach((key, inertia) -> options.add(option(AVAILABLE + " ", key, inertia)));
    degraded.forEach((key, inertia) -> options.add(option(DEGRADED + " ", key, inertia)));
    servedAvailable.forEach(
        (key, inertia) -> options.add(option(SERVED + " " + AVAILABLE_PREFIX, key, inertia)));
    servedDegraded.forEach((key, inertia) -> options.add(option(SERVED + " ", key, inertia)));
    options.add(cvoIgnoresDegraded ? CVO : "");
    options.add(csvNoRetry ? NO_RETRY : "");
    options.add(rideOutDisruption ? RIDE_OUT : "");
    options.removeIf(String::isEmpty);
    return String.join(", ", options);
  }

  /** The sum of the inertias, by which the what-ifs of a sweep are ordered from the mildest. */
  public Duration totalInertia() {
    return Stream.concat(available.values().stream(), degraded.values().stream())
        .reduce(Duration.ZERO, Duration::plus);
  }

  /** Throws {@link BadInputException} if an inertia is shorter than the recorded one. */
  public void requireComputable(Duration usualDegradedInertia) {
    requireLonger(AVAILABLE, available, servedAvailable, Duration.ZERO);
    requireLonger(DEGRADED, degraded, servedDegraded, usualDegradedInertia);
  }

  private static void requireLonger(
      String option, Map<String, Duration> inertias, Map<String, Duration> served, Duration usual) {
    inertias.forEach(
        (key, asked) -> {
          Duration least =
              Stream.of(key, key.replaceFirst(".*/", ""), key.replaceFirst("/.*", ""), "")
                  .flatMap(name -> Stream.ofNullable(served.get(name)))
                  .findFirst()
                  .orElse(usual);
          if (asked.compareTo(least) < 0) {
            throw new BadInputException(
                ("--%s %s cannot be computed: the recording has already served an inertia of %s,"
                        + " and the blips that this hid were never recorded")
                    .formatted(option, Durations.exact(asked), Durations.exact(least)));
          }
        });
  }

  /** The inertia with the most specific key that matches an inner condition. */
  static Optional<Duration> lookUp(Map<String, Duration> inertias, Subject operator, String inner) {
    String name = operator.name();
    return Stream.of(name + "/" + inner, inner.isEmpty() ? name : inner, name, "")
        .flatMap(key -> Stream.ofNullable(inertias.get(key)))
        .findFirst();
  }

  /** The inner conditions of an operator that the keys name. */
  static Stream<String> innerConditionsIn(Map<String, Duration> inertias, Subject operator) {
    return inertias.keySet().stream()
        .map(key -> key.replace(operator.name() + "/", ""))
        .filter(key -> key.matches("[A-Z]\\w*"));
  }

  private static String option(String prefix, String key, Duration inertia) {
    return prefix + (key.isEmpty() ? "" : key + "=") + Durations.exact(inertia);
  }
}
