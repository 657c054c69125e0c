package io.holdfast.replay;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Facts;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Upgrade;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Versions;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the inertia that the recorded operator had: how long an inner condition had already been
 * bad when Available or Degraded changed.
 *
 * @param given the inertias that the user supplied, which override the built-in ones
 */
record ServedInertia(Recording recording, String condition, Map<String, Duration> given) {
  /** Stands for the release that an upgrade came from, if that is not recorded. */
  private static final String EARLIEST = "0.0";

  /** Whether a row of the built-in inertias applies, from the least certain to the most. */
  private enum Fit {
    NO,
    MAYBE,
    YES
  }

  /**
   * The inertias that an inner condition may have had at a tick: several if the facts do not decide
   * between them, and none if its inertia is unknown.
   */
  Set<Duration> possible(Subject operator, String inner, long at) {
    Optional<Duration> known = WhatIf.lookUp(given, operator, inner);
    if (known.isPresent()) {
      return Set.of(known.get());
    }
    if (condition.equals(Names.DEGRADED)
        && knowledge().unknownInertia().contains(operator.name())) {
      return Set.of();
    }
    return releases(operator, at).stream()
        .flatMap(release -> possibleIn(release, operator, inner).stream())
        .collect(Collectors.toSet());
  }

  /** The inner conditions that may have an inertia of their own. */
  Stream<String> specialInnerConditions(Subject operator) {
    return Stream.concat(
        WhatIf.innerConditionsIn(given, operator),
        rows(operator).stream().flatMap(row -> row.conditions().stream()));
  }

  private Set<Duration> possibleIn(String release, Subject operator, String inner) {
    Set<Duration> possible = new HashSet<>();
    for (OpenShiftKnowledge.Inertia row : rows(operator)) {
      Fit fit = fit(row, inner, release);
      if (fit != Fit.NO) {
        possible.add(row.inertia());
      }
      if (fit == Fit.YES) {
        return possible;
      }
    }
    possible.add(condition.equals(Names.DEGRADED) ? knowledge().degradedInertia() : Duration.ZERO);
    return possible;
  }

  private List<OpenShiftKnowledge.Inertia> rows(Subject operator) {
    return knowledge().longerInertias().stream()
        .filter(row -> row.of().equals(condition) && row.operators().contains(operator.name()))
        .toList();
  }

  private Fit fit(OpenShiftKnowledge.Inertia row, String inner, String release) {
    String date = fact(Facts.DATE);
    String topology = fact(Facts.TOPOLOGY);
    return Stream.of(
            row.conditions().isEmpty() || row.conditions().contains(inner) ? Fit.YES : Fit.NO,
            row.unsure() ? Fit.MAYBE : Fit.YES,
            fit(row.since(), release, since -> Versions.compare(release, since).orElse(-1) >= 0),
            fit(row.from(), date, from -> date.compareTo(from) >= 0),
            fit(row.notOn(), topology, notOn -> !notOn.equals(topology)))
        .min(Fit::compareTo)
        .orElseThrow();
  }

  private static Fit fit(@Nullable String bound, String fact, Predicate<String> holds) {
    return bound == null
        ? Fit.YES
        : fact.isEmpty() ? Fit.MAYBE : holds.test(bound) ? Fit.YES : Fit.NO;
  }

  /**
   * The releases that an operator may have been running; an empty string is an unknown one. An
   * upgrade replaces the operator some time before the operator reports the new version.
   */
  private List<String> releases(Subject operator, long at) {
    List<Upgrade> upgrades = recording.upgrades();
    for (int i = 0; i < upgrades.size(); i++) {
      Upgrade upgrade = upgrades.get(i);
      boolean last = i == upgrades.size() - 1;
      String to = release(last ? fact(Facts.RELEASE) : upgrade.toVersion(), "");
      String fromVersion = i == 0 ? fact(Facts.FROM_VERSION) : upgrade.fromVersion();
      String from = release(fromVersion, to.isEmpty() ? "" : EARLIEST);
      if (at < upgrade.span().from() && !from.equals(EARLIEST)) {
        return List.of(from);
      }
      if (at < upgrade.span().to() || (last && upgrade.result() == Upgrade.Result.FAILED)) {
        boolean updated = recording.signal(operator, Names.UPDATED).is(Names.TRUE).at(at) > 0;
        return updated ? List.of(to) : List.of(from, to);
      }
    }
    return List.of(release(fact(Facts.RELEASE), ""));
  }

  private static String release(@Nullable String version, String otherwise) {
    return Objects.requireNonNullElse(Versions.release(version), otherwise);
  }

  private OpenShiftKnowledge.WhatIfs knowledge() {
    return recording.knowledge().whatIfs();
  }

  private String fact(String key) {
    return recording.facts().overall().getOrDefault(key, "");
  }
}
