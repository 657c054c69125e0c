package io.holdfast.derive.coverage;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Observation.UpdateEntry;
import io.holdfast.recording.Upgrade;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * ClusterVersion's history, oldest first, joined over all its snapshots and the samples of its
 * metric.
 */
public record UpdateHistory(List<UpdateEntry> entries) {
  public static UpdateHistory of(ClusterEvidence evidence) {
    SortedMap<Instant, UpdateEntry> byStart = new TreeMap<>();
    List<UpdateEntry> listed = evidence.all(UpdateEntry.class).toList();
    SampledUpdates sampled = SampledUpdates.in(evidence);
    Stream<UpdateEntry> base = listed.isEmpty() ? sampled.implied() : listed.stream();
    for (UpdateEntry entry : Stream.concat(base, sampled.started()).toList()) {
      byStart.merge(
          entry.started(), entry, (a, b) -> a.ended() == null && b.ended() != null ? b : a);
    }
    return new UpdateHistory(List.copyOf(byStart.values()));
  }

  public boolean isKnown() {
    return !entries.isEmpty();
  }

  /** The oldest entry is the install. The time before it belongs to the install too. */
  public Span install() {
    return new Span(Ticks.BEGINNING, entries.isEmpty() ? Ticks.BEGINNING : endOf(0, Ticks.FOREVER));
  }

  public @Nullable String currentVersion() {
    return entries.isEmpty() ? null : version(entries.size() - 1);
  }

  /** Returns the upgrades. One that was replaced has the result of its last successor. */
  public List<Upgrade> upgrades(long end) {
    Deque<Upgrade> upgrades = new ArrayDeque<>();
    Upgrade.Result result = Upgrade.Result.RUNNING;
    for (int i = entries.size() - 1; i > 0; i--) {
      UpdateEntry entry = entries.get(i);
      result = entry.completed() ? Upgrade.Result.COMPLETED : result;
      boolean open = !entry.completed() && i == entries.size() - 1;
      long from = Ticks.of(entry.started());
      Span span = new Span(from, Math.max(from + 1, open ? end : endOf(i, end)));
      upgrades.addFirst(
          new Upgrade(
              span, open, version(i - 1), version(i), result, "", Basis.OBSERVED, entry.source()));
    }
    return List.copyOf(upgrades);
  }

  private long endOf(int index, long otherwise) {
    Instant ended = entries.get(index).ended();
    return ended != null
        ? Ticks.of(ended)
        : index + 1 < entries.size() ? Ticks.of(entries.get(index + 1).started()) : otherwise;
  }

  private @Nullable String version(int index) {
    return entries.get(index).version().isEmpty() ? null : entries.get(index).version();
  }

  /** The start of the upgrade that ran at a tick, if the cluster was at rest before it. */
  public OptionalLong startFromRest(long tick) {
    for (int i = 1; i < entries.size(); i++) {
      long from = Ticks.of(entries.get(i).started());
      if (entries.get(i - 1).completed()
          && new Span(from, endOf(i, Ticks.FOREVER)).contains(tick)) {
        return OptionalLong.of(from);
      }
    }
    return OptionalLong.empty();
  }
}
