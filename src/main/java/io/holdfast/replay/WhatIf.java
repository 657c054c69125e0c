package io.holdfast.replay;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Collectors;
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
  public static final String OF_AVAILABLE = "available:";

  /** The command-line options that select this what-if. */
  public String name() {
    return Stream.of(
            options(AVAILABLE + " ", available),
            options(DEGRADED + " ", degraded),
            options(SERVED + " " + OF_AVAILABLE, servedAvailable),
            options(SERVED + " ", servedDegraded),
            Stream.of(
                cvoIgnoresDegraded ? CVO : "",
                csvNoRetry ? NO_RETRY : "",
                rideOutDisruption ? RIDE_OUT : ""))
        .flatMap(options -> options)
        .filter(option -> !option.isEmpty())
        .collect(Collectors.joining(", "));
  }

  /** Throws {@link BadInputException} if an inertia is shorter than any cluster already has. */
  public void requireComputable(OpenShiftKnowledge knowledge) {
    requireLonger(AVAILABLE, available, servedAvailable, Duration.ZERO);
    requireLonger(DEGRADED, degraded, servedDegraded, knowledge.whatIfs().degradedInertia());
  }

  private static void requireLonger(
      String option, Map<String, Duration> inertias, Map<String, Duration> served, Duration usual) {
    inertias.forEach(
        (key, asked) -> {
          Duration least = served.getOrDefault(key, served.getOrDefault("", usual));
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

  private static Stream<String> options(String prefix, SortedMap<String, Duration> inertias) {
    List<String> options = new ArrayList<>();
    inertias.forEach(
        (key, inertia) ->
            options.add(prefix + (key.isEmpty() ? "" : key + "=") + Durations.exact(inertia)));
    return options.stream();
  }
}
