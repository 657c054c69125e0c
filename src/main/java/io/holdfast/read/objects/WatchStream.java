package io.holdfast.read.objects;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.Identity;
import io.holdfast.evidence.Observation.PhaseHistory;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Observation.UpdateEntry;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects that stand by themselves in one file. If one comes twice, or in a watch's wrapper,
 * they are a watch's stream, and the differences between them are changes. If not, they are
 * snapshots.
 */
final class WatchStream {
  private final EvidenceBuilder findings;
  private final List<WatchEvent> sightings = new ArrayList<>();
  private final Map<Subject, Snapshot> latest = new HashMap<>();

  /** What every version of an object repeats, once. */
  private final Map<Object, Observation> repeated = new LinkedHashMap<>();

  private final Map<Subject, PhaseHistory> logs = new TreeMap<>();
  private boolean proven;

  private @Nullable Instant lastSeen;

  WatchStream(EvidenceBuilder findings) {
    this.findings = findings;
  }

  boolean isProven() {
    return proven;
  }

  /** Adds what one object says. Even one that says nothing shows that the watch still ran. */
  void add(List<Observation> said, WatchEvent.Verb verb, @Nullable Instant at) {
    lastSeen = Timestamps.later(lastSeen, at);
    proven |= at != null;
    for (Observation observation : said) {
      if (observation instanceof Snapshot snapshot) {
        Snapshot before = latest.put(snapshot.subject(), snapshot);
        proven |= before != null || verb != WatchEvent.Verb.UNSAID;

        sightings.add(
            new WatchEvent(snapshot, verb, at == null ? null : at.truncatedTo(ChronoUnit.SECONDS)));
      } else if (observation instanceof PhaseHistory log) {
        addLog(log, verb);
      } else {
        repeated.put(key(observation), observation);
      }
    }
  }

  /**
   * Versions that a watch saw one after the other have no gap between them, unless it overran the
   * cap.
   */
  private void addLog(PhaseHistory log, WatchEvent.Verb verb) {
    PhaseHistory before = logs.get(log.subject());
    Optional<PhaseHistory> joined = before == null ? Optional.empty() : before.joined(log);
    if (before != null
        && joined.isEmpty()
        && log.entries().size() == 1
        && !log.whole()
        && verb != WatchEvent.Verb.ADDED) {
      joined = Optional.of(before.followedBy(log.entries()));
    }
    if (before != null && joined.isEmpty()) {
      findings.add(before);
    }
    logs.put(log.subject(), joined.orElse(log));
  }

  /** Whether an operator has lost the version that it had, which YAML prints last. */
  boolean lacksVersion(List<Observation> said) {
    return said.stream()
        .anyMatch(
            o ->
                o instanceof Snapshot now
                    && !hasVersion(now)
                    && hasVersion(latest.getOrDefault(now.subject(), now)));
  }

  void finish() {
    repeated.values().forEach(findings::add);
    logs.values().forEach(findings::add);
    Instant start = proven ? start() : null;
    if (start == null) {
      sightings.forEach(sighting -> findings.add(sighting.snapshot()));
      return;
    }
    findings.format(InputFormat.WATCH);
    Map<Subject, WatchedObject> watched = new TreeMap<>();
    Instant clock = start;
    Instant connected = start;
    BitSet listed = WatchReconnects.in(sightings);
    // The CSVs that the latest listing has not shown yet. Only a watch with wrappers says that it
    // lists.
    Set<Subject> unlisted = new HashSet<>();
    Instant lost = start;
    for (int i = 0; i < sightings.size(); i++) {
      WatchEvent sighting = sightings.get(i);
      Snapshot snapshot = sighting.snapshot();
      WatchedObject object = watched.get(snapshot.subject());
      // A watch that connects again lists every object anew, and has missed what came between.
      boolean again = object != null && listed.get(i);
      if (object != null
          && sighting.verb() == WatchEvent.Verb.ADDED
          && !object.isDeleted()
          && !unlisted.contains(snapshot.subject())
          && snapshot.subject().is(Kind.CLUSTER_SERVICE_VERSION)) {
        watched.keySet().stream()
            .filter(other -> other.is(Kind.CLUSTER_SERVICE_VERSION))
            .forEach(unlisted::add);
        lost = connected;
      }
      unlisted.remove(snapshot.subject());
      clock =
          requireNonNull(
              Timestamps.later(clock, sighting.at() != null ? sighting.at() : snapshot.newest()));
      if (again && object != null) {
        object.close(connected, true);
      } else if (!listed.get(i) || sighting.at() != null) {
        connected = clock;
      }
      if (object == null || again) {
        watched.put(
            snapshot.subject(),
            new WatchedObject(findings, snapshot, clock, object != null && object.isDeleted()));
      } else {
        object.next(snapshot, clock);
      }
      if (sighting.verb() == WatchEvent.Verb.DELETED) {
        requireNonNull(watched.get(snapshot.subject())).delete(clock);
      }
    }
    Instant end = requireNonNull(Timestamps.later(clock, lastSeen)).truncatedTo(ChronoUnit.SECONDS);
    for (Map.Entry<Subject, WatchedObject> entry : watched.entrySet()) {
      WatchedObject object = entry.getValue();
      if (unlisted.contains(entry.getKey())) {
        object.delete(lost);
      } else if (object.wasTerminating() && sightings.get(0).verb() == WatchEvent.Verb.UNSAID) {
        object.delete(object.newest());
      }
      object.close(end, false);
    }
    findings.add(new Coverage(start, end, Extent.STREAM, false, false, findings.source(0)));
  }

  /**
   * When the watch surely ran. With no times of its own, that is just before the first transition
   * that it saw. Null if the stream has no time at all.
   */
  private @Nullable Instant start() {
    if (sightings.isEmpty() || sightings.get(0).at() != null) {
      return sightings.isEmpty() ? null : sightings.get(0).at();
    }
    Map<Subject, Snapshot> seen = new HashMap<>();
    Instant listed = null;
    boolean listing = true;
    for (WatchEvent sighting : sightings) {
      Snapshot now = sighting.snapshot();
      Snapshot before = seen.put(now.subject(), now);
      listing &= before == null;
      if (listing) {
        listed = Timestamps.later(listed, now.newest());
      }
      Optional<Instant> moved =
          now.readings().stream()
              .filter(
                  reading ->
                      before != null
                          && !WatchedObject.value(before, reading.signal())
                              .equals(reading.state().value()))
              .flatMap(reading -> Stream.ofNullable(reading.since()))
              .min(Comparator.naturalOrder());
      if (moved.isPresent()) {
        return Timestamps.later(listed, moved.get().minusSeconds(1));
      }
    }
    return listed;
  }

  private static boolean hasVersion(Snapshot snapshot) {
    return !WatchedObject.value(snapshot, Names.VERSION).equals(Names.ABSENT);
  }

  private static Object key(Observation observation) {
    if (observation instanceof UpdateEntry update) {
      return List.of(update.started(), update.version());
    }
    if (observation instanceof Identity identity) {
      return identity.id();
    }
    return observation instanceof Fact fact ? List.of(fact.key(), fact.value()) : observation;
  }
}
