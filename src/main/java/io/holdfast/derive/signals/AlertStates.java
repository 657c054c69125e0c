package io.holdfast.derive.signals;

import static java.util.Objects.requireNonNull;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.evidence.Observation.AbnormalSpan;
import io.holdfast.evidence.Observation.Alert;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Unused;
import io.holdfast.knowledge.EvidenceKnowledge;
import io.holdfast.recording.History;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * Adds the states that alerts show. They fill unknown time and take the place of assumptions, and
 * never overrule a record.
 */
public final class AlertStates {
  private final DerivationContext setting;
  private final EvidenceKnowledge knowledge;
  private final List<Unused> contradictions = new ArrayList<>();

  public AlertStates(DerivationContext setting) {
    this.setting = setting;
    this.knowledge = setting.knowledge().evidence();
  }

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

  /** The alerts that fired while a record shows their object healthy. */
  public List<Unused> contradictions() {
    return contradictions;
  }

  public void addTo(SortedMap<Subject, History> subjects) {
    for (Alert alert :
        setting
            .dossier()
            .all(Alert.class)
            .sorted(
                Comparator.comparing((Alert one) -> !one.firing())
                    .thenComparing(one -> -one.firedMillis())
                    .thenComparing(one -> requireNonNull(one.from())))
            .toList()) {
      subjects.computeIfPresent(alert.subject(), (subject, history) -> add(alert, history));
    }
  }

  private History add(Alert alert, History history) {
    String type = knowledge.shownBy(alert).orElseThrow().type();
    Signal signal = history.signal(type);
    Span active = Span.closed(requireNonNull(alert.from()), requireNonNull(alert.to()));
    long lag = Ticks.of(knowledge.alertsLagUpTo());
    Span sure = new Span(active.from(), Math.max(active.from() + 1, active.to() - lag));
    checkAgainstRecords(
        alert,
        type,
        signal,
        alert.firedMillis() == 0
            ? active
            : setting.phases().list().stream()
                .map(MonitorRun::span)
                .filter(active::overlaps)
                .reduce(active, Span::hull));
    Truth shown = Truth.during(sure);
    Truth doubted = Truth.during(active);
    for (MonitorRun phase : setting.phases().list()) {
      if (phase.covers(alert.subject(), type) && knowledge.isMonitored(alert.subject(), type)) {
        // Under a complete watch, a state that never changed held throughout. An alert that is only
        // pending, or ends as the watch begins, is too little to show that.
        boolean throughout =
            alert.firing() && sure.overlaps(phase.span()) && !changes(alert.subject(), type, phase);
        shown =
            throughout
                ? shown.or(Truth.during(phase.span()))
                : shown.and(Truth.during(phase.span()).not());
      }
    }
    Truth assumed =
        Truth.during(
            signal.segments().stream()
                .filter(one -> one.basis() == Basis.ASSUMED)
                .map(Segment::span)
                .toList());
    Signal state =
        new Signal(
            List.of(
                new Segment(Span.ALWAYS, state(alert, knowledge), Basis.INFERRED, alert.source())));
    return history.withSignal(
        type,
        signal
            .during(assumed.and(shown.or(doubted)).not())
            .orElse(state.during(shown.and(history.alive())))
            .joined());
  }

  private boolean changes(Subject subject, String type, MonitorRun phase) {
    return setting
            .dossier()
            .all(Change.class)
            .anyMatch(
                change ->
                    change.subject().equals(subject)
                        && change.signal().equals(type)
                        && phase.span().contains(Ticks.of(change.at())))
        || setting
            .dossier()
            .all(AbnormalSpan.class)
            .anyMatch(
                spell ->
                    spell.subject().equals(subject)
                        && spell.signal().equals(type)
                        && Stream.of(spell.from(), spell.to())
                            .anyMatch(
                                time -> time != null && phase.span().contains(Ticks.of(time))));
  }

  private void checkAgainstRecords(Alert alert, String type, Signal signal, Span searched) {
    String normal = setting.knowledge().normal(alert.subject(), type);
    Span within = searched.intersect(new Span(Ticks.BEGINNING, setting.end()));
    if (alert.firing()
        && normal != null
        && !within.isEmpty()
        && signal.is(normal).min(within) >= Basis.INFERRED.grade()) {
      contradictions.add(
          new Unused(
              Unused.Reason.CONTRADICTED,
              "the alert "
                  + alert.name()
                  + " fired for "
                  + alert.subject()
                  + ", but "
                  + signal.within(within).get(0).source()
                  + " shows "
                  + type
                  + "="
                  + normal
                  + " for that time; one of them is of another time or another cluster",
              1,
              alert.source()));
    }
  }
}
