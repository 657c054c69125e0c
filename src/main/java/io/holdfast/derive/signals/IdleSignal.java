package io.holdfast.derive.signals;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.coverage.SnapshotTimes;
import io.holdfast.derive.signals.Derivation.Addition;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.AbnormalSpan;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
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
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The signal {@code idle}: False for one tick whenever an operator's Progressing or version
 * changes, and True between. A complete watch proves that nothing changed between two; a snapshot
 * also proves it after the last.
 */
final class IdleSignal extends DerivationStep {
  IdleSignal() {
    super(Set.of(), Set.of(Names.IDLE));
  }

  @Override
  Stream<Addition> derive(Derivation soFar) {
    return soFar
        .clusterVersion()
        .map(cv -> Addition.signal(cv.subject(), Names.IDLE, idle(soFar.context())));
  }

  private static Signal idle(DerivationContext context) {
    NavigableMap<Long, FileLocation> moves = moves(context);
    Truth known = context.runs().where(MonitorRun::watchesAll);
    SnapshotTimes snapshots = context.snapshots();
    if (!moves.isEmpty()
        && snapshots.subjects().stream().anyMatch(s -> s.isOperator() && snapshots.isCurrent(s))) {
      known = known.or(Truth.during(new Span(moves.lastKey(), context.end())));
    }
    List<Segment> segments = new ArrayList<>();
    long from = Ticks.BEGINNING;
    FileLocation since = context.runs().last().map(MonitorRun::source).orElse(FileLocation.of(""));
    for (Map.Entry<Long, FileLocation> move : moves.entrySet()) {
      segments.add(segment(new Span(from, move.getKey()), Names.TRUE, since));
      since = move.getValue();
      segments.add(segment(Span.tick(move.getKey()), Names.FALSE, since));
      from = move.getKey() + 1;
    }
    segments.add(segment(new Span(from, Ticks.FOREVER), Names.TRUE, since));
    return new Signal(segments).during(known);
  }

  private static Segment segment(Span span, String value, FileLocation source) {
    return new Segment(span, State.of(value), Basis.INFERRED, source);
  }

  private static NavigableMap<Long, FileLocation> moves(DerivationContext context) {
    NavigableMap<Long, FileLocation> moves = new TreeMap<>();
    BiConsumer<@Nullable Instant, FileLocation> add =
        (time, source) ->
            Optional.ofNullable(time).ifPresent(at -> moves.putIfAbsent(Ticks.of(at), source));
    for (Observation observation : context.all(Observation.class).toList()) {
      if (observation instanceof Change change
          && change.isEdge()
          && isMove(change.subject(), change.signal())) {
        add.accept(change.at(), change.source());
      } else if (observation instanceof ReportedChange change
          && isMove(change.subject(), change.signal())) {
        add.accept(change.last(), change.source());
      } else if (observation instanceof AbnormalSpan abnormal
          && isMove(abnormal.subject(), abnormal.signal())) {
        add.accept(abnormal.from(), abnormal.source());
        add.accept(abnormal.to(), abnormal.source());
      } else if (observation instanceof Snapshot snapshot) {
        for (SignalValue value : snapshot.readings()) {
          if (isMove(snapshot.subject(), value.signal())) {
            add.accept(value.since(), new FileLocation(snapshot.source().path(), value.line()));
          }
        }
      }
    }
    return moves;
  }

  private static boolean isMove(Subject subject, String signal) {
    return subject.isOperator()
        && (signal.equals(Names.PROGRESSING) || signal.equals(Names.VERSION));
  }
}
