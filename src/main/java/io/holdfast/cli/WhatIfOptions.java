package io.holdfast.cli;

import io.holdfast.replay.WhatIf;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The what-ifs of {@code replay} and {@code fleet}. */
final class WhatIfOptions {
  private static final int MAX_SCENARIOS = 200;
  private static final Pattern INERTIA =
      Pattern.compile(
          "(?:((?:[a-z][a-z0-9.-]*/)?[A-Za-z][\\w.-]*?)(?:Degraded|Available)?=)?([^=]*)");

  @Option(
      names = "--" + WhatIf.AVAILABLE,
      paramLabel = "[NAME=]D",
      description =
          "Delay Available=False and Unknown by D. NAME is an operator or an inner condition. A"
              + " list such as 10s,30s,2m is a sweep. Repeatable.")
  List<String> available = new ArrayList<>();

  @Option(
      names = "--" + WhatIf.DEGRADED,
      paramLabel = "[NAME=]D",
      description =
          "The same for Degraded=True. D replaces the inertia that the recording has served.")
  List<String> degraded = new ArrayList<>();

  @Option(
      names = "--" + WhatIf.SERVED,
      paramLabel = "[NAME=]D",
      description =
          "The Degraded inertia that the recording has served, if it is not the usual one. With"
              + " available: before it, the Available inertia.")
  List<String> served = new ArrayList<>();

  @Option(
      names = "--" + WhatIf.CVO,
      description = "The CVO does not wait on an operator that is only Degraded.")
  boolean cvo;

  @Option(
      names = "--" + WhatIf.NO_RETRY,
      description = "A CSV with an invalid component rests at its first failure.")
  boolean noRetry;

  @Option(
      names = "--" + WhatIf.RIDE_OUT,
      description = "OLM keeps a CSV's phase while its pod is being replaced.")
  boolean rideOut;

  /** One for each combination of the listed durations; none if nothing is asked. */
  List<WhatIf> whatIfs() {
    if (available.isEmpty() && degraded.isEmpty() && !cvo && !noRetry && !rideOut) {
      return List.of();
    }
    List<WhatIf> all = new ArrayList<>();
    for (SortedMap<String, Duration> ofAvailable : sweep(WhatIf.AVAILABLE, available)) {
      for (SortedMap<String, Duration> ofDegraded : sweep(WhatIf.DEGRADED, degraded)) {
        for (SortedMap<String, Duration> servedAvailable : served(true)) {
          for (SortedMap<String, Duration> servedDegraded : served(false)) {
            all.add(
                new WhatIf(
                    ofAvailable,
                    ofDegraded,
                    servedAvailable,
                    servedDegraded,
                    cvo,
                    noRetry,
                    rideOut));
            requireWithinLimit(all.size());
          }
        }
      }
    }
    return all;
  }

  private List<SortedMap<String, Duration>> served(boolean ofAvailable) {
    return sweep(
        WhatIf.SERVED,
        served.stream()
            .filter(value -> value.startsWith(WhatIf.AVAILABLE_PREFIX) == ofAvailable)
            .map(value -> ofAvailable ? value.replace(WhatIf.AVAILABLE_PREFIX, "") : value)
            .toList());
  }

  /** In a list, a duration without a name belongs to the preceding name. */
  private static List<SortedMap<String, Duration>> sweep(String option, List<String> values) {
    Map<String, Set<Duration>> byName = new LinkedHashMap<>();
    for (String value : values) {
      String name = "";
      for (String item : value.split(",", -1)) {
        Matcher parts = INERTIA.matcher(item.strip());
        try {
          String length = parts.matches() ? parts.group(2) : item;
          name = parts.matches() && parts.group(1) != null ? parts.group(1) : name;
          byName
              .computeIfAbsent(name, key -> new LinkedHashSet<>())
              .add(length.equals("0") ? Duration.ZERO : Durations.parse(length));
        } catch (IllegalArgumentException e) {
          throw new BadInputException("--" + option + ": " + e.getMessage());
        }
      }
    }
    List<SortedMap<String, Duration>> combinations = List.of(new TreeMap<>());
    for (Map.Entry<String, Set<Duration>> axis : byName.entrySet()) {
      List<SortedMap<String, Duration>> extended = new ArrayList<>();
      for (SortedMap<String, Duration> combination : combinations) {
        for (Duration length : axis.getValue()) {
          SortedMap<String, Duration> copy = new TreeMap<>(combination);
          copy.put(axis.getKey(), length);
          extended.add(copy);
        }
      }
      combinations = extended;
      requireWithinLimit(combinations.size());
    }
    return combinations;
  }

  private static void requireWithinLimit(int scenarios) {
    if (scenarios > MAX_SCENARIOS) {
      throw new BadInputException("the sweep has over " + MAX_SCENARIOS + " combinations");
    }
  }
}
