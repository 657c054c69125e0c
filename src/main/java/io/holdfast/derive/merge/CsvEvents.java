package io.holdfast.derive.merge;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.evidence.Observation.Channel;
import io.holdfast.evidence.Observation.PhaseEvent;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.knowledge.OpenShiftKnowledge.CsvEvent;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads OLM's events on each CSV, which have only a reason, as changes of its phase. */
public final class CsvEvents {
  private final List<CsvEvent> meanings;
  private final Map<Subject, List<ReportedChange>> events = new TreeMap<>();

  public CsvEvents(DerivationContext context) {
    this.meanings = context.knowledge().csvs().events();
    for (PhaseEvent event : context.all(PhaseEvent.class).toList()) {
      meaning(event.reason(), event.message(), event.warning())
          .ifPresent(meaning -> add(event, meaning.phase()));
    }
    events.replaceAll((subject, all) -> EventOrder.distinct(all));
  }

  private void add(PhaseEvent event, String phase) {
    State state = new State(phase, event.reason(), event.message());
    ReportedChange change =
        new ReportedChange(
            event.subject(),
            Names.PHASE,
            state,
            null,
            event.first(),
            event.last(),
            event.count(),
            event.order(),
            Channel.EVENT,
            event.source());
    events.computeIfAbsent(event.subject(), csv -> new ArrayList<>()).add(change);
  }

  Set<Subject> subjects() {
    return events.keySet();
  }

  public List<ReportedChange> of(Subject csv) {
    return events.getOrDefault(csv, List.of());
  }

  /** Returns how often an event alternated with an event of another phase. */
  public int repeats(ReportedChange event) {
    return of(event.subject()).stream()
        .filter(other -> !other.state().value().equals(event.state().value()))
        .filter(
            other -> other.first().isBefore(event.last()) && other.last().isAfter(event.first()))
        .mapToInt(other -> Math.min(other.count(), event.count()))
        .max()
        .orElse(0);
  }

  /** Returns the phases from which a CSV can enter a state. */
  List<String> phasesBefore(State state) {
    boolean failed = state.value().equals(Names.FAILED);
    return meaning(Objects.toString(state.reason()), Objects.toString(state.message()), failed)
        .map(CsvEvent::from)
        .orElse(List.of());
  }

  /** OLM gives an event the type Warning exactly when the phase is Failed. */
  private Optional<CsvEvent> meaning(String reason, String message, @Nullable Boolean warning) {
    List<CsvEvent> matches =
        meanings.stream()
            .filter(one -> one.reason().equals(reason))
            .filter(one -> message.contains(Objects.toString(one.messageContains(), "")))
            .toList();
    if (matches.isEmpty() && Boolean.TRUE.equals(warning)) {
      return Optional.of(new CsvEvent(reason, "", Names.FAILED, List.of()));
    }
    return matches.stream()
        .filter(one -> warning == null || warning == one.phase().equals(Names.FAILED))
        .findFirst()
        .or(() -> matches.stream().findFirst());
  }
}
