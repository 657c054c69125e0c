package io.holdfast.derive.signals;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.AbnormalSpan;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.recording.Facts;
import io.holdfast.recording.History;
import io.holdfast.recording.Upgrade;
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
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Adds the signals that are computed from others: cvo, updated, idle and finishes. */
public final class DerivedSignals {
  private final DerivationContext setting;
  private final List<Upgrade> upgrades;
  private final Facts facts;

  public DerivedSignals(DerivationContext setting, List<Upgrade> upgrades, Facts facts) {
    this.setting = setting;
    this.upgrades = upgrades;
    this.facts = facts;
  }

  public void addTo(SortedMap<Subject, History> subjects) {
    History clusterVersion = subjects.get(Subject.CLUSTER_VERSION);
    if (clusterVersion != null) {
      CvoWaitSignal cvo = new CvoWaitSignal(setting, clusterVersion);
      subjects.put(
          Subject.CLUSTER_VERSION,
          clusterVersion.withSignal(Names.IDLE, idle()).withSignal(Names.FINISHES, finishes()));
      subjects.replaceAll(
          (s, history) ->
              s.isOperator()
                  ? history.withSignal(Names.CVO, cvo.of(s.name()).during(history.alive()))
                  : history);
    }
    subjects.replaceAll(
        (s, history) ->
            s.isOperator()
                ? history.withSignal(Names.UPDATED, updated(history).during(history.alive()))
                : history);
  }

  /** During each upgrade, whether it completes. While that is not decided, it is unknown. */
  private Signal finishes() {
    List<Segment> segments = new ArrayList<>();
    for (Upgrade upgrade : upgrades) {
      if (upgrade.result() == Upgrade.Result.COMPLETED
          || upgrade.result() == Upgrade.Result.FAILED) {
        State state =
            upgrade.result() == Upgrade.Result.FAILED
                ? new State(Names.FALSE, null, upgrade.note())
                : State.of(Names.TRUE);
        segments.add(new Segment(upgrade.span(), state, upgrade.basis(), upgrade.source()));
      }
    }
    return new Signal(segments);
  }

  /** Each upgrade's target counts from its start to the start of the next. */
  private Signal updated(History operator) {
    Signal version = operator.signal(Names.VERSION);
    String current = facts.overall().get(Facts.TO_VERSION);
    if (upgrades.isEmpty()) {
      return current == null ? Signal.UNKNOWN : compared(version, Span.ALWAYS, current);
    }
    Signal updated = Signal.UNKNOWN;
    for (int i = 0; i < upgrades.size(); i++) {
      Upgrade upgrade = upgrades.get(i);
      boolean last = i == upgrades.size() - 1;
      Span span =
          new Span(upgrade.span().from(), last ? setting.end() : upgrades.get(i + 1).span().from());
      String target = upgrade.toVersion() == null && last ? current : upgrade.toVersion();
      Signal known = target == null ? Signal.UNKNOWN : compared(version, span, target);
      updated =
          updated
              .orElse(known)
              .orElse(monotonic(known, span))
              .orElse(notReached(operator, upgrade));
    }
    return updated.joined();
  }

  private static Signal compared(Signal version, Span span, String target) {
    return new Signal(
        version.within(span).stream()
            .map(
                s ->
                    new Segment(
                        s.span().intersect(span),
                        State.of(s.is(target) ? Names.TRUE : Names.FALSE),
                        s.basis(),
                        s.source()))
            .toList());
  }

  /** An operator reaches the target once: it was behind before, and it stays there after. */
  private static Signal monotonic(Signal known, Span span) {
    List<Segment> segments = new ArrayList<>();
    known.segments().stream()
        .findFirst()
        .filter(first -> first.is(Names.FALSE))
        .ifPresent(
            first -> segments.add(inferred(first, new Span(span.from(), first.span().to()))));
    known
        .last()
        .filter(last -> last.is(Names.TRUE))
        .ifPresent(last -> segments.add(inferred(last, new Span(last.span().from(), span.to()))));
    return new Signal(segments);
  }

  /** A complete watch of an upgrade that never ended would have seen the operator's new version. */
  private Signal notReached(History operator, Upgrade upgrade) {
    MonitorRun phase = setting.phases().at(upgrade.span().from());
    boolean sameVersion =
        upgrade.toVersion() != null && upgrade.toVersion().equals(upgrade.fromVersion());
    if (phase == null
        || !phase.covers(operator.subject(), Names.VERSION)
        || upgrade.result() != Upgrade.Result.FAILED
        || sameVersion
        || operator.alive().min(phase.span()) < 0
        || !operator.signal(Names.VERSION).within(phase.span()).isEmpty()) {
      return Signal.UNKNOWN;
    }
    Basis basis = operator.seen() ? Basis.INFERRED : Basis.ASSUMED;
    return new Signal(
        List.of(
            new Segment(
                upgrade.span().intersect(phase.span()),
                State.of(Names.FALSE),
                basis,
                FileLocation.of(phase.source().path()))));
  }

  /**
   * False for one tick at each move of any operator, and True up to the next. That there was no
   * move between two is known under a complete watch; that there was none after the last, also from
   * a snapshot.
   */
  private Signal idle() {
    NavigableMap<Long, FileLocation> moves = moves();
    Truth vouched = setting.phases().where(MonitorRun::watchesAll);
    if (!moves.isEmpty()
        && setting.snapshots().subjects().stream()
            .anyMatch(s -> s.isOperator() && setting.snapshots().isCurrent(s))) {
      vouched = vouched.or(Truth.during(new Span(moves.lastKey(), setting.end())));
    }
    List<Segment> segments = new ArrayList<>();
    long from = Ticks.BEGINNING;
    FileLocation since =
        setting.phases().last().map(MonitorRun::source).orElse(FileLocation.of(""));
    for (Map.Entry<Long, FileLocation> move : moves.entrySet()) {
      segments.add(
          new Segment(new Span(from, move.getKey()), State.of(Names.TRUE), Basis.INFERRED, since));
      segments.add(
          new Segment(
              Span.tick(move.getKey()), State.of(Names.FALSE), Basis.INFERRED, move.getValue()));
      from = move.getKey() + 1;
      since = move.getValue();
    }

    segments.add(
        new Segment(new Span(from, Ticks.FOREVER), State.of(Names.TRUE), Basis.INFERRED, since));
    return new Signal(segments).during(vouched);
  }

  private NavigableMap<Long, FileLocation> moves() {
    NavigableMap<Long, FileLocation> moves = new TreeMap<>();
    BiConsumer<@Nullable Instant, FileLocation> add =
        (time, source) ->
            Optional.ofNullable(time).ifPresent(at -> moves.putIfAbsent(Ticks.of(at), source));
    for (Observation observation : setting.dossier().all(Observation.class).toList()) {
      if (observation instanceof Change change
          && change.isEdge()
          && isMove(change.subject(), change.signal())) {
        add.accept(change.at(), change.source());
      } else if (observation instanceof ReportedChange notice
          && isMove(notice.subject(), notice.signal())) {
        add.accept(notice.last(), notice.source());
      } else if (observation instanceof AbnormalSpan spell
          && isMove(spell.subject(), spell.signal())) {
        add.accept(spell.from(), spell.source());
        add.accept(spell.to(), spell.source());
      } else if (observation instanceof Snapshot snapshot) {
        snapshot.readings().stream()
            .filter(reading -> isMove(snapshot.subject(), reading.signal()))
            .forEach(
                reading ->
                    add.accept(
                        reading.since(),
                        new FileLocation(snapshot.source().path(), reading.line())));
      }
    }
    return moves;
  }

  private static boolean isMove(Subject subject, String signal) {
    return subject.isOperator()
        && (signal.equals(Names.PROGRESSING) || signal.equals(Names.VERSION));
  }

  private static Segment inferred(Segment from, Span span) {
    return new Segment(span, from.state(), Basis.INFERRED, from.source());
  }
}
