package io.holdfast.replay;

import io.holdfast.recording.Recording;
import io.holdfast.timeline.Names;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * A recording after a what-if.
 *
 * @param upgradeSaved the time that the upgrade would have saved, which is an estimate
 * @param entriesSaved the steps that CSVs would not have taken
 * @param atLeast whether more may be saved in time that is not on record
 */
public record ReplayResult(
    Recording recording,
    List<Episode> episodes,
    Duration upgradeSaved,
    int entriesSaved,
    boolean atLeast) {
  /**
   * Applies each part of a what-if in turn: first the fixes, then the delays on what is left, then
   * the CVO's gate.
   */
  public static ReplayResult of(Recording recording, WhatIf whatIf) {
    ReplayResult so = new ReplayResult(recording, List.of());
    so = whatIf.csvNoRetry() ? so.then(NoRetry.apply(so.recording)) : so;
    so = whatIf.rideOutDisruption() ? so.then(new DisruptionTolerance(so.recording).apply()) : so;
    so = so.then(new Inertia(so.recording, Names.AVAILABLE, whatIf).apply());
    so = so.then(new Inertia(so.recording, Names.DEGRADED, whatIf).apply());
    return whatIf.cvoIgnoresDegraded() ? so.then(new CvoGate(so.recording).apply()) : so;
  }

  ReplayResult(Recording recording, List<Episode> episodes) {
    this(recording, episodes, Duration.ZERO, 0, false);
  }

  /** The real trouble that an inertia of this condition no longer shows. */
  public Duration hidden(String whatIf) {
    return episodes.stream()
        .filter(episode -> episode.whatIf().equals(whatIf))
        .map(Episode::gone)
        .reduce(Duration.ZERO, Duration::plus);
  }

  public long count(Episode.Answer answer) {
    return episodes.stream().filter(episode -> episode.answer() == answer).count();
  }

  private ReplayResult then(ReplayResult next) {
    return new ReplayResult(
        next.recording,
        Stream.concat(episodes.stream(), next.episodes.stream()).toList(),
        upgradeSaved.plus(next.upgradeSaved),
        entriesSaved + next.entriesSaved,
        atLeast || next.atLeast);
  }
}
