package io.holdfast.read.objects;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.Identity;
import io.holdfast.evidence.Observation.PhaseHistory;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Observation.UpdateEntry;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.objects.WatchEvent.Verb;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one file that are not in a List. If an object occurs twice or in a watch event,
 * the file is a watch's stream, and differences between versions are changes. Otherwise the objects
 * are snapshots.
 */
final class WatchStream {
  private final EvidenceBuilder builder;
  private final List<WatchEvent> events = new ArrayList<>();
  private final Map<Subject, Snapshot> latest = new HashMap<>();

  /** The observations that every version of an object repeats, kept once. */
  private final Map<Object, Observation> repeated = new LinkedHashMap<>();

  private final Map<Subject, PhaseHistory> histories = new TreeMap<>();
  private boolean watch;

  private @Nullable Instant lastSeen;

  WatchStream(EvidenceBuilder builder) {
    this.builder = builder;
  }

  boolean isWatch() {
    return watch;
  }

  /** Adds one object's observations. Even with none, the time shows that the watch still ran. */
  void add(List<Observation> observations, Verb verb, @Nullable Instant at) {
    lastSeen = Timestamps.later(lastSeen, at);
    watch |= at != null;
    for (Observation observation : observations) {
      if (observation instanceof Snapshot snapshot) {
        Snapshot before = latest.put(snapshot.subject(), snapshot);
        watch |= before != null || verb != Verb.UNKNOWN;
        events.add(
            new WatchEvent(snapshot, verb, at == null ? null : at.truncatedTo(ChronoUnit.SECONDS)));
      } else if (observation instanceof PhaseHistory history) {
        addHistory(history, verb);
      } else {
        repeated.put(key(observation), observation);
      }
    }
  }

  /**
   * Consecutive versions have no gap between their histories, unless a full history dropped
   * entries.
   */
  private void addHistory(PhaseHistory history, Verb verb) {
    PhaseHistory before = histories.get(history.subject());
    PhaseHistory joined = before == null ? history : before.joined(history).orElse(null);
    if (before != null && joined == null) {
      if (history.entries().size() == 1 && !history.whole() && verb != Verb.ADDED) {
        joined = before.followedBy(history.entries());
      } else {
        builder.add(before);
      }
    }
    histories.put(history.subject(), joined != null ? joined : history);
  }

  /** Whether an operator has lost the version that it had, which YAML prints last. */
  boolean lacksVersion(List<Observation> observations) {
    return observations.stream()
        .anyMatch(
            observation ->
                observation instanceof Snapshot now
                    && !hasVersion(now)
                    && hasVersion(latest.getOrDefault(now.subject(), now)));
  }

  void finish() {
    repeated.values().forEach(builder::add);
    histories.values().forEach(builder::add);
    Instant start = watch ? start() : null;
    if (start == null) {
      events.forEach(event -> builder.add(event.snapshot()));
      return;
    }
    builder.format(InputFormat.WATCH);
    addChanges(start);
  }

  private void addChanges(Instant start) {
    Map<Subject, WatchedObject> watched = new TreeMap<>();
    Instant clock = start;
    Instant connected = start;
    BitSet listed = WatchReconnects.listings(events);
    // The objects that the latest listing has not shown yet. Only ADDED events mark a listing.
    Set<Subject> unlisted = new HashSet<>();
    Instant lost = start;
    for (int i = 0; i < events.size(); i++) {
      WatchEvent event = events.get(i);
      Snapshot snapshot = event.snapshot();
      Subject subject = snapshot.subject();
      WatchedObject object = watched.get(subject);
      // A watch that connects again lists every object anew, and has missed what came between.
      boolean relisted = object != null && listed.get(i);
      if (object != null
          && event.verb() == Verb.ADDED
          && !object.isDeleted()
          && !unlisted.contains(subject)
          && ObjectReader.readerOf(subject.kind()).isDeletedIfUnlisted()) {
        watched.keySet().stream().filter(other -> other.is(subject.kind())).forEach(unlisted::add);
        lost = connected;
      }
      unlisted.remove(subject);
      Instant seen = event.at() != null ? event.at() : snapshot.newest();
      clock = requireNonNull(Timestamps.later(clock, seen));
      if (relisted && object != null) {
        object.close(connected, true);
      } else if (!listed.get(i) || event.at() != null) {
        connected = clock;
      }
      if (object == null || relisted) {
        object = new WatchedObject(builder, snapshot, clock, object != null && object.isDeleted());
        watched.put(subject, object);
      } else {
        object.next(snapshot, clock);
      }
      if (event.verb() == Verb.DELETED) {
        object.delete(clock);
      }
    }
    Instant end = requireNonNull(Timestamps.later(clock, lastSeen)).truncatedTo(ChronoUnit.SECONDS);
    for (Map.Entry<Subject, WatchedObject> entry : watched.entrySet()) {
      WatchedObject object = entry.getValue();
      if (unlisted.contains(entry.getKey())) {
        object.delete(lost);
      } else if (object.wasTerminating() && events.get(0).verb() == Verb.UNKNOWN) {
        object.delete(object.newest());
      }
      object.close(end, false);
    }
    builder.add(new Coverage(start, end, Extent.STREAM, false, false, builder.source(0)));
  }

  /**
   * The earliest time at which the watch is known to have run. If it recorded no times, that is
   * just before the first transition that it saw. Null if the stream has no time at all.
   */
  private @Nullable Instant start() {
    if (!events.isEmpty() && events.get(0).at() != null) {
      return events.get(0).at();
    }
    Map<Subject, Snapshot> seen = new HashMap<>();
    Instant listed = null;
    boolean listing = true;
    for (WatchEvent event : events) {
      Snapshot now = event.snapshot();
      Snapshot before = seen.put(now.subject(), now);
      listing &= before == null;
      if (listing) {
        listed = Timestamps.later(listed, now.newest());
      }
      Instant moved = null;
      for (SignalValue value : now.readings()) {
        if (before != null
            && !WatchedObject.value(before, value.signal()).equals(value.state().value())) {
          moved = Timestamps.earlier(moved, value.since());
        }
      }
      if (moved != null) {
        return Timestamps.later(listed, moved.minusSeconds(1));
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
