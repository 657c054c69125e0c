package io.holdfast.replay;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.CvoMessage;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Upgrade;
import io.holdfast.replay.Episode.Answer;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Simulates a CVO that does not wait on a Degraded operator that is Available and updated. */
final class CvoGate {
  private final Recording recording;
  private final OpenShiftKnowledge.WhatIfs knowledge;
  private final List<History> operators;
  private final List<Episode> episodes = new ArrayList<>();
  private Duration saved = Duration.ZERO;
  private boolean stillHeld;

  CvoGate(Recording recording) {
    this.recording = recording;
    this.knowledge = recording.knowledge().whatIfs();
    this.operators =
        recording.subjects().values().stream().filter(one -> one.subject().isOperator()).toList();
  }

  ReplayResult apply() {
    for (Upgrade upgrade : recording.upgrades()) {
      Map<String, Span> holdByRunLevel = new TreeMap<>();
      for (History operator : operators) {
        Span hold = hold(operator, upgrade.span());
        if (hold != null) {
          String runLevel = knowledge.runLevels().getOrDefault(operator.subject().name(), "");
          // A run level is done when its slowest operator is.
          holdByRunLevel.merge(
              runLevel,
              hold,
              (a, b) -> new Span(Math.max(a.from(), b.from()), Math.max(a.to(), b.to())));
        }
        addEpisodes(operator, upgrade.span(), hold);
      }
      boolean completed = upgrade.result() == Upgrade.Result.COMPLETED;
      for (Span hold : holdByRunLevel.values()) {
        saved = saved.plus(hold.length());
        stillHeld |= !completed && !hold.isEmpty() && hold.to() == upgrade.span().to();
      }
    }
    return new ReplayResult(rewritten(), episodes, saved, 0, stillHeld);
  }

  /**
   * The span from when the simulated CVO would stop waiting on an operator to when the real one
   * did. Either may be the upgrade's end. Null if the time of the version change is not recorded.
   */
  private static @Nullable Span hold(History operator, Span upgrade) {
    Truth updated = operator.signal(Names.UPDATED).is(Names.TRUE);
    List<Span> atVersion = updated.spans(Truth.SURE, upgrade);
    if (atVersion.isEmpty()) {
      boolean underWay =
          updated.at(upgrade.to() - 1) < 0
              && operator.signal(Names.PROGRESSING).is(Names.TRUE).at(upgrade.to() - 1) > 0;
      return underWay ? new Span(upgrade.to(), upgrade.to()) : null;
    }
    Span rest = new Span(atVersion.get(0).from(), upgrade.to());
    if (updated.at(rest.from() - 1) >= Truth.UNKNOWN) {
      return null;
    }
    Truth available = operator.signal(Names.AVAILABLE).is(Names.TRUE);
    Truth healthy = available.and(operator.signal(Names.DEGRADED).is(Names.FALSE));
    return new Span(firstPossible(available, rest), firstPossible(healthy, rest));
  }

  /**
   * The first tick at which a statement may be true, so that unknown time is not counted as held.
   */
  private static long firstPossible(Truth truth, Span within) {
    List<Span> spans = truth.spans(Truth.POSSIBLE, within);
    return spans.isEmpty() ? within.to() : spans.get(0).from();
  }

  private void addEpisodes(History operator, Span upgrade, @Nullable Span hold) {
    Subject subject = operator.subject();
    Truth bad = operator.signal(Names.DEGRADED).is(Names.FALSE).not();
    boolean behind = operator.signal(Names.UPDATED).is(Names.TRUE).at(upgrade.to() - 1) < 0;
    for (Span span :
        Episode.spans(recording, subject, bad).stream().filter(upgrade::overlaps).toList()) {
      Duration held = hold == null ? Duration.ZERO : hold.intersect(span).length();
      Answer answer = Answer.KEPT;
      String note = "it did not hold the upgrade";
      if (!held.isZero()) {
        answer = Answer.REMOVED;
        note =
            "held the upgrade for "
                + Durations.format(held)
                + " while available and at its version";
      } else if (behind) {
        note = "it lacks the version, so it would still block";
      } else if (hold == null) {
        answer = Answer.UNDECIDED;
        note = "when it reached the version is not on record";
      }
      boolean open = Episode.isOpen(bad, span, recording);
      episodes.add(
          new Episode(WhatIf.CVO, subject, Names.DEGRADED, span, open, answer, held, note));
    }
  }

  /** Degraded itself is unchanged, but the CVO no longer blocks on it or reports Failing for it. */
  private Recording rewritten() {
    Recording after = recording;
    for (History operator : operators) {
      Signal cvo = operator.signal(Names.CVO);
      Signal lifted = cvo.during(cvo.is(CvoMessage.BLOCKED).and(passes(operator.subject())));
      List<Segment> unblocked =
          lifted.segments().stream()
              .map(block -> Episode.replacement(block.span(), Names.NONE, block.source()))
              .toList();
      after = after.with(operator.subject(), Names.CVO, cvo.overlaid(unblocked));
    }
    after = after.with(Subject.CLUSTER_VERSION, Names.FAILING, rewrittenFailing());
    // What would have followed a block that was never lifted is unknown.
    return stillHeld
        ? after
            .with(Subject.CLUSTER_VERSION, Names.FINISHES, Signal.UNKNOWN)
            .with(Subject.CLUSTER_VERSION, Names.IDLE, Signal.UNKNOWN)
        : after;
  }

  private Signal rewrittenFailing() {
    Signal failing = recording.signal(Subject.CLUSTER_VERSION, Names.FAILING);
    List<Segment> replacements = new ArrayList<>();
    for (Segment segment : failing.segments()) {
      State state = segment.state();
      if (segment.is(Names.TRUE)
          && knowledge.cvoDegradedReasons().contains(state.reasonOrEmpty())) {
        CvoMessage.operatorStates(List.of(state.messageOrEmpty())).keySet().stream()
            .map(name -> passes(Subject.operator(name)))
            .reduce(Truth::and)
            .orElse(Truth.constant(Truth.FALSE))
            .spans(Truth.SURE, segment.span())
            .forEach(
                span -> replacements.add(Episode.replacement(span, Names.FALSE, segment.source())));
      }
    }
    return failing.overlaid(replacements);
  }

  private Truth passes(Subject operator) {
    Truth available = recording.signal(operator, Names.AVAILABLE).is(Names.TRUE);
    return available.and(recording.signal(operator, Names.UPDATED).is(Names.TRUE));
  }
}
