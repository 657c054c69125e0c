package io.holdfast.derive.merge;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.merge.Point.Role;
import io.holdfast.evidence.Observation.Channel;
import io.holdfast.evidence.Observation.PhaseEntry;
import io.holdfast.evidence.Observation.PhaseEvent;
import io.holdfast.evidence.Observation.PhaseHistory;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.History;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each CSV's phases: from its own history, and from events where that does not reach. */
final class CsvPhases {
  private final DerivationContext setting;
  private final Map<Subject, List<PhaseHistory>> logs;
  private final Map<Subject, List<ReportedChange>> events = new TreeMap<>();

  CsvPhases(DerivationContext setting) {
    this.setting = setting;
    this.logs =
        setting
            .dossier()
            .all(PhaseHistory.class)
            .filter(log -> !log.entries().isEmpty())
            .sorted(
                Comparator.comparing((PhaseHistory log) -> log.entries().get(0).at())
                    .thenComparing(CsvPhases::end)
                    .thenComparing(log -> log.entries().size()))
            .collect(Collectors.groupingBy(PhaseHistory::subject));
    setting
        .dossier()
        .all(PhaseEvent.class)
        .forEach(
            event ->
                step(event.reason(), event.message(), event.warning())
                    .ifPresent(
                        step ->
                            events
                                .computeIfAbsent(event.subject(), s -> new ArrayList<>())
                                .add(
                                    new ReportedChange(
                                        event.subject(),
                                        Names.PHASE,
                                        new State(step.phase(), event.reason(), event.message()),
                                        null,
                                        event.first(),
                                        event.last(),
                                        event.count(),
                                        event.order(),
                                        Channel.EVENT,
                                        event.source()))));
    events.replaceAll((subject, all) -> EventOrder.distinct(all));
  }

  Set<Subject> subjects() {
    Set<Subject> all = new TreeSet<>(events.keySet());
    all.addAll(logs.keySet());
    return all;
  }

  /** In time order. */
  List<Point> points(Subject csv) {
    List<Point> points = new ArrayList<>();
    List<Span> logged = new ArrayList<>();
    for (PhaseHistory log : joinedLogs(csv)) {
      addLog(log, points);
      logged.add(
          Span.closed(
              log.entries().get(0).at().minus(setting.knowledge().sameChangeWithin()),
              end(log).plus(setting.knowledge().eventsLagUpTo())));
      // OLM sends its event before the write, which can fail. So an object knows better.
      setting.snapshots().of(csv).stream()
          .filter(
              placed ->
                  placed
                      .snapshot()
                      .valueOf(Names.PHASE)
                      .map(SignalValue::since)
                      .equals(Optional.of(end(log))))
          .forEach(placed -> logged.add(new Span(Ticks.of(end(log)), placed.earliest())));
    }
    Truth known = Truth.during(logged);
    addEvents(
        EventOrder.of(events.getOrDefault(csv, List.of())).stream()
            .filter(one -> known.at(Ticks.of(one.at())) < 0)
            .toList(),
        points);
    points.sort(Comparator.comparingLong(Point::at));
    return points;
  }

  /**
   * The derived signal {@code failsEvery}: the mean seconds between failures of a loop that only
   * folded events show, and None at all other times.
   */
  Signal failsEvery(History csv) {
    Signal loops = Signal.UNKNOWN;
    for (ReportedChange failure : events.getOrDefault(csv.subject(), List.of())) {
      int repeats = repeats(failure);
      Span reach = Span.closed(failure.first(), failure.last());
      int onRecord = csv.signal(Names.PHASE).is(Names.FAILED).spans(Truth.SURE, reach).size();
      if (failure.state().value().equals(Names.FAILED)
          && repeats >= setting.knowledge().csvs().loopRepeats()
          && onRecord <= 2) {
        String seconds =
            String.valueOf(reach.length().dividedBy(repeats - 1L).plusMillis(999).toSeconds());
        loops =
            loops.orElse(
                new Signal(
                    List.of(
                        new Segment(
                            reach,
                            new State(seconds, failure.state().reason(), failure.state().message()),
                            Basis.INFERRED,
                            failure.source()))));
      }
    }
    FileLocation none =
        csv.signal(Names.PHASE).last().map(Segment::source).orElse(FileLocation.of(""));
    return loops.orElse(
        new Signal(List.of(new Segment(Span.ALWAYS, State.of(Names.NONE), Basis.OBSERVED, none))));
  }

  /** How often an event took turns with one of another phase. */
  private int repeats(ReportedChange event) {
    return events.getOrDefault(event.subject(), List.of()).stream()
        .filter(
            other ->
                !other.state().value().equals(event.state().value())
                    && other.first().isBefore(event.last())
                    && other.last().isAfter(event.first()))
        .mapToInt(other -> Math.min(other.count(), event.count()))
        .max()
        .orElse(0);
  }

  private List<PhaseHistory> joinedLogs(Subject csv) {
    List<PhaseHistory> joined = new ArrayList<>();
    for (PhaseHistory log : logs.getOrDefault(csv, List.of())) {
      PhaseHistory last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last == null || log.entries().get(0).at().isAfter(end(last))) {
        joined.add(log);
      } else {
        joined.set(
            joined.size() - 1,
            last.joined(log)
                .orElseGet(
                    () ->
                        last.followedBy(
                            log.entries().stream()
                                .filter(entry -> entry.at().isAfter(end(last)))
                                .toList())));
      }
    }
    return joined;
  }

  private Instant created(Subject csv, PhaseHistory log) {
    Instant first = log.entries().get(0).at();
    return setting.snapshots().of(csv).stream()
        .flatMap(placed -> Stream.ofNullable(placed.snapshot().created()))
        .filter(time -> !time.isAfter(first))
        .max(Comparator.naturalOrder())
        .orElse(first);
  }

  private void addLog(PhaseHistory log, List<Point> points) {
    List<PhaseEntry> entries = log.entries();
    long at = Ticks.of(entries.get(0).at());
    // A history that has lost its start can still open with a failure whose reason says what it
    // ended.
    List<String> origins =
        entries.get(0).state().value().equals(Names.FAILED)
            ? origins(entries.get(0).state())
            : List.of();
    String previous = origins.size() == 1 ? origins.get(0) : null;
    if (log.whole()) {
      previous = Names.ABSENT;
      points.add(
          Point.of(
                  Ticks.of(created(log.subject(), log)),
                  State.of(previous),
                  Role.RESTATED,
                  Basis.INFERRED,
                  log.source())
              .holding(at + 1));
    }
    for (int i = 0; i < entries.size(); i++) {
      PhaseEntry entry = entries.get(i);
      // The list's order counts for more than its times.
      at = Math.max(at, Ticks.of(entry.at()));
      long holds =
          i + 1 < entries.size()
              ? Math.max(Ticks.lastOf(entries.get(i + 1).at()), Ticks.lastOf(Ticks.instant(at)))
              : at;
      points.add(
          new Point(
              at,
              entry.state(),
              previous,
              Role.EDGE,
              holds,
              Basis.OBSERVED,
              null,
              new FileLocation(log.source().path(), entry.line())));
      previous = entry.state().value();
    }
  }

  /** A phase holds up to the next event if that can follow it, and no repeats hide between them. */
  private void addEvents(List<EventOrder.Occurrence> told, List<Point> points) {
    for (int i = 0; i < told.size(); i++) {
      EventOrder.Occurrence one = told.get(i);
      List<String> from = origins(one.notice().state());
      boolean again = i > 0 && told.get(i - 1).value().equals(one.value());
      long at = Ticks.of(one.at());
      long holds = at;
      boolean gap = false;
      if (i + 1 < told.size()) {
        Span between = new Span(at, Ticks.of(told.get(i + 1).at()));
        boolean follows =
            origins(told.get(i + 1).notice().state()).contains(one.value())
                && !between.longerThan(setting.knowledge().eventsLiveFor());
        boolean hides =
            told.get(i + 1).last() && !one.last() && repeats(told.get(i + 1).notice()) > 2;
        gap = !follows && between.isEmpty() && !told.get(i + 1).value().equals(one.value());
        holds = follows && !hides ? Ticks.lastOf(told.get(i + 1).at()) : at;
      }
      points.add(
          new Point(
              at,
              one.notice().state(),
              from.size() == 1 && !again ? from.get(0) : null,
              Role.EDGE,
              holds,
              Basis.OBSERVED,
              null,
              one.notice().source()));
      if (gap) {
        // Steps are missing within this second. The next point may infer the tick before it, so two
        // are left unknown.
        points.addAll(
            Collections.nCopies(
                2, Point.of(at, State.of(""), Role.LOST, Basis.OBSERVED, one.notice().source())));
      }
    }
  }

  private List<String> origins(State state) {
    return step(
            Objects.toString(state.reason()),
            Objects.toString(state.message()),
            state.value().equals(Names.FAILED))
        .map(OpenShiftKnowledge.CsvEvent::from)
        .orElse(List.of());
  }

  /** OLM gives an event the type Warning exactly when the phase is Failed. */
  private Optional<OpenShiftKnowledge.CsvEvent> step(
      String reason, String message, @Nullable Boolean warning) {
    List<OpenShiftKnowledge.CsvEvent> steps =
        setting.knowledge().csvs().events().stream()
            .filter(
                step ->
                    step.reason().equals(reason)
                        && message.contains(Objects.toString(step.messageContains(), "")))
            .toList();
    return steps.stream()
        .filter(step -> warning == null || warning == step.phase().equals(Names.FAILED))
        .findFirst()
        .or(
            () ->
                Boolean.TRUE.equals(warning) && steps.isEmpty()
                    ? Optional.of(
                        new OpenShiftKnowledge.CsvEvent(reason, "", Names.FAILED, List.of()))
                    : steps.stream().findFirst());
  }

  private static Instant end(PhaseHistory log) {
    return log.entries().get(log.entries().size() - 1).at();
  }
}
