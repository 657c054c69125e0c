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
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The inertia that Available or Degraded had already served when it turned bad on record.
 *
 * @param given what the user knows better
 */
record ServedInertia(Recording recording, String condition, Map<String, Duration> given) {
  /** Stands for the release that an upgrade came from, if that is not on record. */
  private static final String EARLIEST = "0.0";

  /** From the worst to the best. */
  private enum Fit {
    NO,
    MAYBE,
    YES
  }

  /**
   * What one inner condition may have served at a time: several inertias if the facts leave a
   * choice, and none if it is not known at all.
   */
  Set<Duration> possible(Subject operator, String part, long at) {
    Optional<Duration> known = WhatIf.lookUp(given, operator, part);
    if (known.isPresent()) {
      return Set.of(known.get());
    }
    if (condition.equals(Names.DEGRADED)
        && recording.knowledge().whatIfs().unknownInertia().contains(operator.name())) {
      return Set.of();
    }
    return releases(operator, at).stream()
        .flatMap(release -> possibleIn(release, operator, part).stream())
        .collect(Collectors.toSet());
  }

  /** The inner conditions that may have an inertia of their own. */
  Stream<String> specialParts(Subject operator) {
    return Stream.concat(
        WhatIf.namedParts(given, operator),
        rows(operator).stream().flatMap(row -> row.conditions().stream()));
  }

  private Set<Duration> possibleIn(String release, Subject operator, String part) {
    Set<Duration> possible = new HashSet<>();
    for (OpenShiftKnowledge.Inertia row : rows(operator)) {
      Fit fit = fit(row, part, release);
      if (fit != Fit.NO) {
        possible.add(row.inertia());
      }
      if (fit == Fit.YES) {
        return possible;
      }
    }
    possible.add(
        condition.equals(Names.DEGRADED)
            ? recording.knowledge().whatIfs().degradedInertia()
            : Duration.ZERO);
    return possible;
  }

  private List<OpenShiftKnowledge.Inertia> rows(Subject operator) {
    return recording.knowledge().whatIfs().longerInertias().stream()
        .filter(row -> row.of().equals(condition) && row.operators().contains(operator.name()))
        .toList();
  }

  private Fit fit(OpenShiftKnowledge.Inertia row, String part, String release) {
    String date = fact(Facts.DATE);
    String topology = fact(Facts.TOPOLOGY);
    return Stream.of(
            row.conditions().isEmpty() || row.conditions().contains(part) ? Fit.YES : Fit.NO,
            row.unsure() ? Fit.MAYBE : Fit.YES,
            fit(row.since(), release, since -> isAtLeast(release, since)),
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

  private static boolean isAtLeast(String release, String first) {
    OptionalInt order = Versions.compare(release, first);
    return order.isPresent() && order.getAsInt() >= 0;
  }

  /**
   * The releases whose code an operator may have run; an empty one is not known. An upgrade
   * replaces the operator some time before it reports the new version.
   */
  private List<String> releases(Subject operator, long at) {
    List<Upgrade> upgrades = recording.upgrades();
    for (int i = 0; i < upgrades.size(); i++) {
      Upgrade upgrade = upgrades.get(i);
      boolean last = i == upgrades.size() - 1;
      String to = release(last ? fact(Facts.RELEASE) : upgrade.toVersion(), "");
      String from =
          release(
              i == 0 ? fact(Facts.FROM_VERSION) : upgrade.fromVersion(),
              to.isEmpty() ? "" : EARLIEST);
      if (at < upgrade.span().from() && !from.equals(EARLIEST)) {
        return List.of(from);
      }
      if (at < upgrade.span().to() || (last && upgrade.result() == Upgrade.Result.FAILED)) {
        return recording.signal(operator, Names.UPDATED).is(Names.TRUE).at(at) > 0
            ? List.of(to)
            : List.of(from, to);
      }
    }
    return List.of(release(fact(Facts.RELEASE), ""));
  }

  private static String release(@Nullable String version, String otherwise) {
    return Objects.requireNonNullElse(Versions.release(version), otherwise);
  }

  private String fact(String key) {
    return recording.facts().overall().getOrDefault(key, "");
  }
}
