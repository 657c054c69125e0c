package io.holdfast.replay;

import io.holdfast.recording.Recording;
import io.holdfast.timeline.Names;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A recording as it would have been with a what-if.
 *
 * @param upgradeSaved an estimate of the time that the upgrade would have saved
 * @param entriesSaved the phase transitions that CSVs would not have made
 * @param savedAtLeast whether more may be saved in time that is not recorded
 */
public record ReplayResult(
    Recording recording,
    List<Episode> episodes,
    Duration upgradeSaved,
    int entriesSaved,
    boolean savedAtLeast) {
  /**
   * Applies OLM's fixes, then the inertias to what is left, and then the CVO's gate. {@code
   * withHealth} computes the signal {@code health} again.
   */
  public static ReplayResult of(
      Recording recording, WhatIf whatIf, UnaryOperator<Recording> withHealth) {
    ReplayResult result = new ReplayResult(recording, List.of());
    if (whatIf.csvNoRetry()) {
      result = result.then(new NoRetry(result.recording).apply());
    }
    if (whatIf.rideOutDisruption()) {
      result = result.then(new DisruptionTolerance(result.recording).apply());
    }
    result = result.then(new Inertia(result.recording, Names.AVAILABLE, whatIf).apply());
    result = result.then(new Inertia(result.recording, Names.DEGRADED, whatIf).apply());
    result = result.then(new GracePeriod(result.recording, whatIf).onReadiness());
    result = result.then(new GracePeriod(withHealth.apply(result.recording), whatIf).onHealth());
    return whatIf.cvoIgnoresDegraded()
        ? result.then(new CvoGate(result.recording).apply())
        : result;
  }

  ReplayResult(Recording recording, List<Episode> episodes) {
    this(recording, episodes, Duration.ZERO, 0, false);
  }

  /** The total length of the episodes, or parts of them, that one what-if removes. */
  public Duration hidden(String whatIf) {
    return episodes.stream()
        .filter(episode -> episode.whatIf().equals(whatIf))
        .map(Episode::removed)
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
        savedAtLeast || next.savedAtLeast);
  }
}
