package io.holdfast.derive.signals;

import static java.util.Objects.requireNonNull;

import io.holdfast.derive.coverage.AlertTimes;
import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.signals.Derivation.Addition;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.AbnormalSpan;
import io.holdfast.evidence.Observation.Alert;
import io.holdfast.evidence.Unused;
import io.holdfast.knowledge.EvidenceKnowledge;
import io.holdfast.recording.History;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Adds the states that alerts show. They fill unknown time and take the place of assumptions, and
 * never override a record.
 */
final class AlertStates extends DerivationStep {
  private final EvidenceKnowledge knowledge;

  AlertStates(EvidenceKnowledge knowledge) {
    super(conditionTypes(knowledge), conditionTypes(knowledge));
    this.knowledge = knowledge;
  }

  private static Set<String> conditionTypes(EvidenceKnowledge knowledge) {
    return knowledge.alerts().values().stream()
        .flatMap(meaning -> meaning.shows().values().stream())
        .map(EvidenceKnowledge.ConditionStatus::type)
        .collect(Collectors.toSet());
  }

  @Override
  Stream<Addition> derive(Derivation soFar) {
    Comparator<Alert> strongestFirst =
        Comparator.comparing((Alert one) -> !one.firing())
            .thenComparing(one -> -one.firedMillis())
            .thenComparing(one -> requireNonNull(one.from()));
    Map<Subject, History> histories = new HashMap<>();
    List<Addition> additions = new ArrayList<>();
    for (Alert alert : soFar.context().all(Alert.class).sorted(strongestFirst).toList()) {
      History history = histories.computeIfAbsent(alert.subject(), soFar::history);
      String type = knowledge.shownBy(alert).orElseThrow().type();
      contradiction(alert, type, history.signal(type), soFar.context())
          .ifPresent(found -> additions.add(Addition.contradiction(type, found)));
      Signal signal = withAlert(alert, type, history, soFar.context());
      histories.put(alert.subject(), history.withSignal(type, signal));
      additions.add(Addition.signal(alert.subject(), type, signal));
    }
    return additions.stream();
  }

  private Signal withAlert(Alert alert, String type, History history, DerivationContext context) {
    Signal signal = history.signal(type);
    Span active = Span.closed(requireNonNull(alert.from()), requireNonNull(alert.to()));
    long lag = Ticks.of(knowledge.alertsLagUpTo());
    Span sure = new Span(active.from(), Math.max(active.from() + 1, active.to() - lag));

    Truth shown = Truth.during(sure);

    for (MonitorRun run : context.runs().list()) {
      if (run.covers(alert.subject(), type) && knowledge.isMonitored(alert.subject(), type)) {
        // Under a complete watch, a state that never changed held throughout. An alert that is only
        // pending, or ends as the watch begins, is too little to show that.
        boolean throughout =
            alert.firing()
                && sure.overlaps(run.span())
                && !changes(alert.subject(), type, run, context);
        Truth watched = Truth.during(run.span());
        shown = throughout ? shown.or(watched) : shown.and(watched.not());
      }
    }
    List<Span> assumed =
        signal.segments().stream()
            .filter(s -> s.basis() == Basis.ASSUMED)
            .map(Segment::span)
            .toList();
    Signal state =
        constant(Span.ALWAYS, AlertTimes.state(alert, knowledge), Basis.INFERRED, alert.source());
    return signal
        .during(Truth.during(assumed).and(shown.or(Truth.during(active))).not())
        .orElse(state.during(shown.and(history.exists())))
        .merged();
  }

  private static boolean changes(
      Subject subject, String type, MonitorRun run, DerivationContext context) {
    Stream<AbnormalSpan> spans =
        context
            .all(AbnormalSpan.class)
            .filter(s -> s.subject().equals(subject) && s.signal().equals(type));
    return Stream.<Observation>concat(context.changes(subject, type), spans)
        .flatMap(Observation::observedTimes)
        .anyMatch(time -> run.span().contains(Ticks.of(time)));
  }

  /** Reports an alert that fired while a record shows its object healthy. */
  private static Optional<Unused> contradiction(
      Alert alert, String type, Signal signal, DerivationContext context) {
    Span searched = Span.closed(requireNonNull(alert.from()), requireNonNull(alert.to()));
    if (alert.firedMillis() != 0) {
      searched =
          context.runs().stream()
              .map(MonitorRun::span)
              .filter(searched::overlaps)
              .reduce(searched, Span::hull);
    }
    String normal = context.knowledge().normal(alert.subject(), type);
    Span within = searched.intersect(new Span(Ticks.BEGINNING, context.end()));
    if (!alert.firing()
        || normal == null
        || within.isEmpty()
        || signal.is(normal).min(within) < Basis.INFERRED.grade()) {
      return Optional.empty();
    }
    FileLocation healthy = signal.within(within).get(0).source();
    String message =
        "the alert %s fired for %s, but %s shows %s=%s for that time; one of them is of another"
            + " time or another cluster";
    return Optional.of(
        Unused.contradiction(
            message.formatted(alert.name(), alert.subject(), healthy, type, normal),
            alert.source()));
  }
}
