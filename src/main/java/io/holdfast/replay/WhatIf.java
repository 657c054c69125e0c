package io.holdfast.replay;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One set of changes to how a cluster behaves. An inertia's key is an operator, an inner condition,
 * both as {@code operator/Condition}, or empty for all.
 *
 * @param servedAvailable the inertias that the recording has served, where the user knows better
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

  /** Begins a served inertia that is Available's. Without it, one is Degraded's. */
  public static final String OF_AVAILABLE = "available:";

  /** The options that ask for it. */
  public String name() {
    return Stream.of(
            words(AVAILABLE + " ", available),
            words(DEGRADED + " ", degraded),
            words(SERVED + " " + OF_AVAILABLE, servedAvailable),
            words(SERVED + " ", servedDegraded),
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
                "--"
                    + option
                    + " "
                    + Durations.exact(asked)
                    + " cannot be computed: the recording has already served an inertia of "
                    + Durations.exact(least)
                    + ", and the blips that this hid were never recorded");
          }
        });
  }

  /** The inertia whose key names an inner condition most closely. */
  static Optional<Duration> lookUp(Map<String, Duration> inertias, Subject operator, String part) {
    return Stream.of(
            operator.name() + "/" + part,
            part.isEmpty() ? operator.name() : part,
            operator.name(),
            "")
        .flatMap(key -> Stream.ofNullable(inertias.get(key)))
        .findFirst();
  }

  /** The inner conditions of an operator that the keys name. */
  static Stream<String> namedParts(Map<String, Duration> inertias, Subject operator) {
    return inertias.keySet().stream()
        .map(key -> key.replace(operator.name() + "/", ""))
        .filter(key -> key.matches("[A-Z]\\w*"));
  }

  private static Stream<String> words(String start, SortedMap<String, Duration> inertias) {
    return inertias.entrySet().stream()
        .map(
            one ->
                start
                    + (one.getKey().isEmpty() ? "" : one.getKey() + "=")
                    + Durations.exact(one.getValue()));
  }
}
