package io.holdfast.derive.signals;

import io.holdfast.evidence.Observation.PodHistory;
import io.holdfast.evidence.Observation.PodStep;
import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.PodInterval;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Turns the steps of each pod and workload into the intervals in which it was not running. */
record PodIntervals(OpenShiftKnowledge.Pods knowledge, long end) {
  private static final Comparator<PodStep> IN_TIME =
      (one, other) ->
          one.at().equals(other.at())
              ? one.move().compareTo(other.move())
              : one.at().compareTo(other.at());

  /** Returns the intervals of one namespace's pods, in time order. */
  List<PodInterval> intervals(List<PodHistory> histories) {
    Map<String, List<PodHistory>> byName = new TreeMap<>();
    for (PodHistory history : histories) {
      if (knowledge.oneShot().stream().noneMatch(history.name()::startsWith)) {
        byName.computeIfAbsent(history.name(), name -> new ArrayList<>()).add(history);
      }
    }
    List<PodInterval> intervals = new ArrayList<>();
    byName.forEach(
        (name, ofPod) -> {
          List<PodStep> steps = new ArrayList<>();
          ofPod.forEach(history -> steps.addAll(history.steps()));
          steps.sort(IN_TIME);
          lives(steps).forEach(life -> intervals.addAll(of(name, life)));
        });
    intervals.sort(Comparator.comparingLong(interval -> interval.span().from()));
    return intervals;
  }

  /** A StatefulSet's pod, or a static one, comes back under its old name. */
  private static List<List<PodStep>> lives(List<PodStep> steps) {
    List<List<PodStep>> lives = new ArrayList<>();
    boolean over = true;
    for (PodStep step : steps) {
      if (lives.isEmpty() || (over && step.move() == PodTransition.CREATED)) {
        lives.add(new ArrayList<>());
        over = false;
      }
      lives.get(lives.size() - 1).add(step);
      over |= step.move() == PodTransition.LEAVING || step.move() == PodTransition.GONE;
    }
    return lives;
  }

  private List<PodInterval> of(String name, List<PodStep> life) {
    String node = "";
    for (int i = 0; i < life.size() && node.isEmpty(); i++) {
      node = life.get(i).node();
    }
    long leaves =
        first(
                life,
                Ticks.BEGINNING,
                PodTransition.LEAVING,
                PodTransition.EVICTED,
                PodTransition.GONE)
            .orElse(Ticks.FOREVER);
    List<PodInterval> intervals = new ArrayList<>();
    Map<PodTransition, Long> reached = new EnumMap<>(PodTransition.class);
    boolean wasEvicted = first(life, Ticks.BEGINNING, PodTransition.EVICTED).isPresent();
    for (PodStep step : life) {
      long at = Ticks.of(step.at());
      boolean evicted =
          step.move() == PodTransition.EVICTED
              || (step.move() == PodTransition.LEAVING && wasEvicted);
      PodTransition move = evicted ? PodTransition.EVICTED : step.move();
      long until =
          at < reached.getOrDefault(move, Ticks.BEGINNING) ? at : until(life, step, leaves);
      if (until > at) {
        boolean once =
            move == PodTransition.CREATED
                || move == PodTransition.LEAVING
                || move == PodTransition.EVICTED;
        reached.put(move, once ? Ticks.FOREVER : until);
        boolean guessed =
            (move == PodTransition.LEAVING || evicted)
                && step.last() != null
                && first(life, at, PodTransition.GONE).isEmpty();
        Basis basis = guessed ? Basis.INFERRED : Basis.OBSERVED;
        intervals.add(
            new PodInterval(
                new Span(at, until), move, name, node, step.cause(), basis, step.source()));
      }
    }
    return intervals;
  }

  /** Returns the end of the interval that a step begins; at most its start if it begins none. */
  private long until(List<PodStep> life, PodStep step, long leaves) {
    long at = Ticks.of(step.at());
    long cap = at + Ticks.of(knowledge.startingFor());
    long last = step.last() == null ? end : Ticks.lastOf(step.last());
    return switch (step.move()) {
      case CREATED -> Math.min(started(life, at, cap), leaves);
      case LEAVING, EVICTED ->
          first(life, at, PodTransition.GONE)
              .map(PodIntervals::after)
              .orElseGet(() -> unrecordedEnd(life, at));
      // A new pod is unready too, and so is one that leaves.
      case UNREADY -> {
        Optional<Long> ready = first(life, at, PodTransition.READY).map(PodIntervals::after);
        yield isStarting(life, at)
            ? at
            : Math.min(ready.orElse(step.last() == null ? end : cap), leaves);
      }
      case FAULT -> {
        long seen = Ticks.of(Objects.requireNonNullElse(step.last(), step.at()));
        yield first(life, seen + 1, PodTransition.READY, PodTransition.GONE)
            .orElse(
                step.last() == null
                    ? Math.max(end, at + 1)
                    : last + Ticks.of(knowledge.startingFor()));
      }
      case ROLLOUT -> Math.max(last, at + 1);
      case SHORT -> Math.min(cap, Math.max(last, at + 1));
      case STARTED, READY, GONE -> at;
    };
  }

  /** A pod that was still terminating when it was read does so until the end of the evidence. */
  private long unrecordedEnd(List<PodStep> life, long at) {
    boolean terminating =
        life.stream().anyMatch(one -> one.move() == PodTransition.LEAVING && one.last() == null);
    return terminating ? Math.max(end, at + 1) : at + Ticks.of(knowledge.leavingFor());
  }

  /** Returns when a new pod came up. A much later start may be a restart, and is ignored. */
  private static long started(List<PodStep> life, long created, long cap) {
    for (PodTransition move : List.of(PodTransition.READY, PodTransition.STARTED)) {
      long up = -1;
      boolean stillUnready = false;
      for (PodStep step : life) {
        long at = Ticks.of(step.at());
        up = step.move() == move && at >= created && at <= cap ? at : up;
        stillUnready |= step.move() == PodTransition.UNREADY && step.last() == null && at <= cap;
      }
      if (up >= 0 && (move == PodTransition.READY || !stillUnready)) {
        return after(up);
      }
    }
    return first(life, cap, PodTransition.READY, PodTransition.STARTED).isPresent() ? created : cap;
  }

  private boolean isStarting(List<PodStep> life, long at) {
    return first(life, Ticks.BEGINNING, PodTransition.CREATED)
            .filter(created -> at < created + Ticks.of(knowledge.startingFor()))
            .isPresent()
        && first(life, Ticks.BEGINNING, PodTransition.READY).filter(ready -> ready < at).isEmpty();
  }

  private static Optional<Long> first(List<PodStep> life, long from, PodTransition... moves) {
    for (PodStep step : life) {
      for (PodTransition move : moves) {
        if (step.move() == move && Ticks.of(step.at()) >= from) {
          return Optional.of(Ticks.of(step.at()));
        }
      }
    }
    return Optional.empty();
  }

  private static long after(long tick) {
    return Ticks.lastOf(Ticks.instant(tick)) + 1;
  }
}
