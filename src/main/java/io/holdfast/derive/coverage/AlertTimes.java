package io.holdfast.derive.coverage;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Alert;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.knowledge.EvidenceKnowledge;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Gives each alert a start and an end. Those active at the capture also become a snapshot. */
public record AlertTimes(ClusterEvidence evidence, SuiteRuns suites, EvidenceKnowledge knowledge) {

  public ClusterEvidence resolve() {
    return evidence.all(Alert.class).findAny().isEmpty() ? evidence : evidence.map(this::resolve);
  }

  private FileEvidence resolve(FileEvidence file) {
    List<Observation> observations = new ArrayList<>();
    Map<Subject, List<Alert>> active = new TreeMap<>();
    for (Observation one : file.observations().stream().filter(this::isKnown).toList()) {
      if (!(one instanceof Alert alert)) {
        observations.add(one);
      } else if (alert.from() == null) {
        placeByLength(alert, file, observations);
      } else if (alert.to() == null) {
        Alert timed = between(alert, alert.from(), alert.from().plus(pendingFor(alert)));
        observations.add(timed);
        if (!hasSnapshot(alert)) {
          active.computeIfAbsent(alert.subject(), subject -> new ArrayList<>()).add(timed);
        }
      } else {
        observations.add(alert);
      }
    }
    active.values().forEach(alerts -> observations.add(snapshot(alerts)));
    return file.withObservations(observations);
  }

  /** A saved timeline may have an alert that the data no longer lists. */
  private boolean isKnown(Observation one) {
    return !(one instanceof Alert alert) || knowledge.shownBy(alert).isPresent();
  }

  /** origin reports how long an alert fired in a run, not when. It is placed at the start. */
  private void placeByLength(Alert alert, FileEvidence file, List<Observation> into) {
    Duration fired = Duration.ofMillis(alert.firedMillis());
    Optional<SuiteRuns.JunitFile> junit = suites.of(file);
    Optional<Coverage> watch =
        junit.isPresent() ? Optional.ofNullable(junit.get().recording()) : suites.onlyWatch();
    if (watch.isPresent()) {
      Duration lasted = fired.plus(pendingFor(alert));
      Instant from = Collections.min(List.of(watch.get().from(), watch.get().to().minus(lasted)));
      into.add(between(alert, from, from.plus(lasted)));
    } else if (!isQuoted(alert, file)) {
      Instant from =
          junit
              .map(SuiteRuns.JunitFile::known)
              .map(known -> Ticks.instant(known.from()))
              .orElseGet(() -> evidence.newest().orElse(TimePrecision.NOW).minus(fired));
      into.add(between(alert, from, from.plus(fired)));
      // An alert on a condition that is not monitored does not show when a monitor ran.
      if (knowledge.isMonitored(alert.subject(), type(alert))) {
        into.add(Coverage.excerpt(from, from.plus(fired), FileLocation.of(alert.source().path())));
      }
    }
  }

  /** Whether the file quotes the monitor's lines on the condition, which have the times. */
  private boolean isQuoted(Alert alert, FileEvidence file) {
    return file.all(Change.class)
        .filter(change -> change.subject().equals(alert.subject()))
        .anyMatch(change -> change.signal().equals(type(alert)));
  }

  private boolean hasSnapshot(Alert alert) {
    return evidence
        .all(Snapshot.class)
        .filter(one -> one.subject().equals(alert.subject()))
        .anyMatch(one -> !one.partial() || one.valueOf(type(alert)).isPresent());
  }

  private Snapshot snapshot(List<Alert> alerts) {
    Alert first = alerts.get(0);
    List<SignalValue> values = alerts.stream().map(this::value).toList();
    Instant newest = Collections.max(alerts.stream().map(one -> requireNonNull(one.to())).toList());
    Map<String, String> details = Map.of(DetailKeys.PARTIAL, "true");
    return new Snapshot(first.subject(), values, null, newest, null, null, details, first.source());
  }

  private SignalValue value(Alert alert) {
    return new SignalValue(
        type(alert), state(alert, knowledge), alert.from(), alert.source().line());
  }

  private String type(Alert alert) {
    return knowledge.shownBy(alert).orElseThrow().type();
  }

  /** Returns the state of the condition that an alert shows. */
  public static State state(Alert alert, EvidenceKnowledge knowledge) {
    String when =
        alert.firedMillis() > 0
            ? "fired for "
                + Duration.ofMillis(alert.firedMillis()).toMinutes()
                + " minutes of the phase; origin's JUnit does not say which"
            : alert.firing() ? "fired" : "was pending";
    return new State(
        knowledge.shownBy(alert).orElseThrow().status(),
        alert.reason(),
        "the alert " + alert.name() + " " + when);
  }

  private Duration pendingFor(Alert alert) {
    return alert.firing()
        ? requireNonNull(knowledge.alerts().get(alert.name())).firesAfter()
        : Duration.ZERO;
  }

  private static Alert between(Alert alert, Instant from, Instant to) {
    return new Alert(
        alert.name(),
        alert.subject(),
        alert.reason(),
        alert.firing(),
        from,
        to,
        alert.firedMillis(),
        alert.source());
  }
}
