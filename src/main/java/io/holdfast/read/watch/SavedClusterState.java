package io.holdfast.read.watch;

import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.Identity;
import io.holdfast.evidence.Observation.UpdateEntry;
import io.holdfast.read.core.EvidenceBuilder;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the objects of a saved watch say of the whole cluster. Each version repeats it, and it is
 * kept once.
 */
final class SavedClusterState {
  private final EvidenceBuilder builder;
  private final Map<Object, Observation> latest = new LinkedHashMap<>();

  /** The newest update that was complete when the watch began. */
  private @Nullable UpdateEntry lastBeforeWatch;

  SavedClusterState(EvidenceBuilder builder) {
    this.builder = builder;
  }

  /** {@code atStart} is whether the observation comes from the first listing of its resource. */
  void add(Observation observation, boolean atStart) {
    if (observation instanceof UpdateEntry update) {
      latest.put(List.of(update.started(), update.version()), update);
      if (atStart
          && update.completed()
          && (lastBeforeWatch == null || update.started().isAfter(lastBeforeWatch.started()))) {
        lastBeforeWatch = update;
      }
    } else if (observation instanceof Fact fact) {
      latest.put(List.of(fact.key(), fact.value()), fact);
    } else {
      latest.put(
          observation instanceof Identity identity ? identity.id() : observation, observation);
    }
  }

  /**
   * Nothing is dated before this time, since what begins before it counts as a part of the install.
   */
  @Nullable Instant lastUpdateEnded() {
    return lastBeforeWatch == null ? null : lastBeforeWatch.ended();
  }

  /**
   * A watch is not about earlier upgrades. The last of them stays, as the version that the cluster
   * began at.
   */
  void finish() {
    for (Observation observation : latest.values()) {
      if (!(observation instanceof UpdateEntry update
          && lastBeforeWatch != null
          && update.started().isBefore(lastBeforeWatch.started()))) {
        builder.add(observation);
      }
    }
  }
}
