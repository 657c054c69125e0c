package io.holdfast.derive.prepare;

import static java.util.Objects.requireNonNull;

import io.holdfast.derive.coverage.SuiteRuns;
import io.holdfast.derive.signals.AlertStates;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Alert;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.knowledge.EvidenceKnowledge;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Gives each alert a start and an end, and makes a snapshot of those that are active at the
 * capture.
 */
public record AlertTimes(ClusterEvidence dossier, SuiteRuns suites, EvidenceKnowledge knowledge) {

  public ClusterEvidence resolve() {
    if (dossier.all(Alert.class).findAny().isEmpty()) {
      return dossier;
    }
    return new ClusterEvidence(
        dossier.given(), dossier.evidence().stream().map(this::resolve).toList());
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

  /** origin says for how long an alert fired in a phase, and not when. It is put at the start. */
  private void placeByLength(Alert alert, FileEvidence file, List<Observation> into) {
    Duration fired = Duration.ofMillis(alert.firedMillis());
    Optional<SuiteRuns.Run> run = suites.of(file);
    Optional<Coverage> watch =
        run.isPresent() ? Optional.ofNullable(run.get().recording()) : suites.onlyWatch();
    if (watch.isPresent()) {
      Duration lasted = fired.plus(pendingFor(alert));
      Instant from = Collections.min(List.of(watch.get().from(), watch.get().to().minus(lasted)));
      into.add(between(alert, from, from.plus(lasted)));
    } else if (!isQuoted(alert, file)) {
      Instant from =
          run.map(SuiteRuns.Run::known)
              .map(known -> Ticks.instant(known.from()))
              .orElseGet(() -> YearResolver.newest(dossier).orElse(TimePrecision.NOW).minus(fired));
      into.add(between(alert, from, from.plus(fired)));
      // That the cluster could not be upgraded says nothing of when a monitor watched its
      // operators.
      if (knowledge.isMonitored(alert.subject(), knowledge.shownBy(alert).orElseThrow().type())) {
        into.add(
            new Coverage(
                from,
                from.plus(fired),
                Extent.EXCERPT,
                false,
                false,
                FileLocation.of(alert.source().path())));
      }
    }
  }

  /** Whether the file has the monitor's own lines on the condition, which say when. */
  private boolean isQuoted(Alert alert, FileEvidence file) {
    String type = knowledge.shownBy(alert).orElseThrow().type();
    return file.all(Change.class)
        .anyMatch(
            change -> change.subject().equals(alert.subject()) && change.signal().equals(type));
  }

  private boolean hasSnapshot(Alert alert) {
    String type = knowledge.shownBy(alert).orElseThrow().type();
    return dossier
        .all(Snapshot.class)
        .anyMatch(
            one ->
                one.subject().equals(alert.subject())
                    && (!one.partial() || one.valueOf(type).isPresent()));
  }

  private Snapshot snapshot(List<Alert> alerts) {
    return new Snapshot(
        alerts.get(0).subject(),
        alerts.stream()
            .map(
                alert ->
                    new SignalValue(
                        knowledge.shownBy(alert).orElseThrow().type(),
                        AlertStates.state(alert, knowledge),
                        alert.from(),
                        alert.source().line()))
            .toList(),
        null,
        alerts.stream()
            .map(alert -> requireNonNull(alert.to()))
            .max(Comparator.naturalOrder())
            .orElseThrow(),
        null,
        null,
        Map.of(DetailKeys.PARTIAL, "true"),
        alerts.get(0).source());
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
