package io.holdfast.replay;

import io.holdfast.recording.CvoMessage;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Upgrade;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** The CVO lets an operator pass that is available and at its version, even if it is Degraded. */
final class CvoGate {
  private final Recording recording;
  private final List<Episode> episodes = new ArrayList<>();
  private Duration saved = Duration.ZERO;
  private boolean stillHeld;

  /**
   * When the gate would open for an operator, and when it did. Either may be the end of the record.
   */
  private record Gate(long wouldOpen, long opened) {}

  CvoGate(Recording recording) {
    this.recording = recording;
  }

  ReplayResult apply() {
    List<History> operators =
        recording.subjects().values().stream()
            .filter(history -> history.subject().isOperator())
            .toList();
    for (Upgrade upgrade : recording.upgrades()) {
      Map<String, List<Gate>> levels = new TreeMap<>();
      for (History operator : operators) {
        Optional<Gate> gate = gate(operator, upgrade.span());
        gate.ifPresent(
            known ->
                levels
                    .computeIfAbsent(
                        recording
                            .knowledge()
                            .whatIfs()
                            .runLevels()
                            .getOrDefault(operator.subject().name(), ""),
                        level -> new ArrayList<>())
                    .add(known));
        answer(operator, upgrade.span(), gate);
      }
      for (List<Gate> level : levels.values()) {
        Span held =
            new Span(
                level.stream().mapToLong(Gate::wouldOpen).max().orElseThrow(),
                level.stream().mapToLong(Gate::opened).max().orElseThrow());
        saved = saved.plus(held.length());
        stillHeld |=
            !held.isEmpty()
                && held.to() == upgrade.span().to()
                && upgrade.result() != Upgrade.Result.COMPLETED;
      }
    }
    return new ReplayResult(rewritten(operators), episodes, saved, 0, stillHeld);
  }

  /** Empty if the time at which the operator reached its version is not on record. */
  private Optional<Gate> gate(History operator, Span upgrade) {
    Truth updated = operator.signal(Names.UPDATED).is(Names.TRUE);
    Optional<Span> reached = updated.spans(Truth.SURE, upgrade).stream().findFirst();
    if (reached.isEmpty()) {
      boolean underWay =
          updated.at(upgrade.to() - 1) < 0
              && operator.signal(Names.PROGRESSING).is(Names.TRUE).at(upgrade.to() - 1) > 0;
      return underWay ? Optional.of(new Gate(upgrade.to(), upgrade.to())) : Optional.empty();
    }
    if (updated.at(reached.get().from() - 1) >= Truth.UNKNOWN) {
      return Optional.empty();
    }
    Span rest = new Span(reached.get().from(), upgrade.to());
    Truth available = operator.signal(Names.AVAILABLE).is(Names.TRUE);
    return Optional.of(
        new Gate(
            first(available, rest),
            first(available.and(operator.signal(Names.DEGRADED).is(Names.FALSE)), rest)));
  }

  /** Time that is not on record is not counted as held. */
  private static long first(Truth holds, Span within) {
    return holds.spans(Truth.POSSIBLE, within).stream()
        .map(Span::from)
        .findFirst()
        .orElse(within.to());
  }

  private void answer(History operator, Span upgrade, Optional<Gate> gate) {
    Truth bad = operator.signal(Names.DEGRADED).is(Names.FALSE).not();
    boolean behind = operator.signal(Names.UPDATED).is(Names.TRUE).at(upgrade.to() - 1) < 0;
    for (Span span : Episode.of(bad, recording).stream().filter(upgrade::overlaps).toList()) {
      Duration held =
          gate.map(known -> new Span(known.wouldOpen(), known.opened()).intersect(span).length())
              .orElse(Duration.ZERO);
      Episode.Answer answer =
          !held.isZero()
              ? Episode.Answer.REMOVED
              : gate.isPresent() || behind ? Episode.Answer.KEPT : Episode.Answer.UNDECIDED;
      String note =
          !held.isZero()
              ? "held the upgrade for "
                  + Durations.format(held)
                  + " while available and at its version"
              : behind
                  ? "it lacks the version, so it would still block"
                  : gate.isPresent()
                      ? "it did not hold the upgrade"
                      : "when it reached the version is not on record";
      episodes.add(
          new Episode(
              WhatIf.CVO,
              operator.subject(),
              Names.DEGRADED,
              span,
              Episode.isOpen(bad, span, recording),
              answer,
              held,
              note));
    }
  }

  /** Degraded stays as it was. The CVO no longer blocks on it, nor fails for it. */
  private Recording rewritten(List<History> operators) {
    Recording after = recording;
    for (History operator : operators) {
      Signal word = operator.signal(Names.CVO);
      after =
          after.with(
              operator.subject(),
              Names.CVO,
              word.overlaid(
                  word
                      .during(word.is(CvoMessage.BLOCKED).and(passes(operator.subject())))
                      .segments()
                      .stream()
                      .map(blocked -> Episode.instead(blocked.span(), Names.NONE, blocked.source()))
                      .toList()));
    }
    Signal failing = recording.signal(Subject.CLUSTER_VERSION, Names.FAILING);
    List<Segment> spared = new ArrayList<>();
    for (Segment segment : failing.segments()) {
      if (segment.is(Names.TRUE)
          && Objects.toString(segment.state().reason(), "").matches("ClusterOperators?Degraded")) {
        CvoMessage.named(List.of(Objects.toString(segment.state().message(), ""))).keySet().stream()
            .map(name -> passes(Subject.operator(name)))
            .reduce(Truth::and)
            .ifPresent(
                all ->
                    all.spans(Truth.SURE, segment.span())
                        .forEach(
                            span ->
                                spared.add(Episode.instead(span, Names.FALSE, segment.source()))));
      }
    }
    after = after.with(Subject.CLUSTER_VERSION, Names.FAILING, failing.overlaid(spared));
    // What would have come after a block that never lifted is not known.
    return stillHeld
        ? after
            .with(Subject.CLUSTER_VERSION, Names.FINISHES, Signal.UNKNOWN)
            .with(Subject.CLUSTER_VERSION, Names.IDLE, Signal.UNKNOWN)
        : after;
  }

  private Truth passes(Subject operator) {
    return recording
        .signal(operator, Names.AVAILABLE)
        .is(Names.TRUE)
        .and(recording.signal(operator, Names.UPDATED).is(Names.TRUE));
  }
}
