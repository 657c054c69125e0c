package io.holdfast.derive;

import io.holdfast.timeline.Dossier;
import io.holdfast.timeline.Evidence;
import io.holdfast.timeline.Observation.Change;
import io.holdfast.timeline.Observation.Reading;
import io.holdfast.timeline.Observation.Snapshot;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Warning;
import java.time.Instant;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Places snapshots in time, which they do not state, and finds the capture and the end. */
final class Snapshots {
  private static final Instant NO_TIME =
      Year.of(Evidence.NO_YEAR).atDay(1).atStartOfDay().toInstant(ZoneOffset.UTC);

  private final Map<Subject, List<Placed>> bySubject = new TreeMap<>();
  private final List<Warning> warnings = new ArrayList<>();
  private final @Nullable Instant capturedAt;
  private final long end;

  /**
   * A snapshot in time.
   *
   * @param earliest the soonest that it can have been taken; a later change overrules it
   * @param read the tick at which it is taken to show the state
   * @param current whether it shows the state at the capture
   */
  record Placed(Snapshot snapshot, long earliest, long read, boolean current) {}

  private record Dated(Snapshot snapshot, Instant own, Instant file) {}

  Snapshots(Dossier dossier, Phases phases) {
    Optional<Instant> newest =
        dossier.evidence().stream().flatMap(Years::times).max(Comparator.naturalOrder());
    Instant given = dossier.given().capturedAt();
    Instant capture = given != null ? given : newest.orElse(NO_TIME);
    Map<Subject, List<Dated>> dated = dated(dossier);
    Set<String> stale = staleFiles(dossier, dated, phases);
    dated.forEach((subject, snapshots) -> bySubject.put(subject, place(snapshots, capture, stale)));

    boolean current = bySubject.keySet().stream().anyMatch(this::isCurrent);
    Optional<Phases.Phase> last = phases.last();
    capturedAt =
        current
            ? capture
            : last.filter(Phases.Phase::isWhole)
                .map(p -> Ticks.instant(p.span().to()))
                .orElse(null);
    end =
        Math.max(
            current
                ? Ticks.lastOf(capture) + 1
                : newest.map(time -> Ticks.lastOf(time) + 1).orElse(Ticks.BEGINNING),
            last.map(phase -> phase.span().to()).orElse(Ticks.BEGINNING));
    if (current && newest.filter(capture::isBefore).isPresent()) {
      warnings.add(
          new Warning(
              "early-capture",
              "the evidence holds times up to " + newest.get() + ", after the capture time given",
              null));
    }
  }

  /** A subject's snapshots, oldest first. */
  List<Placed> of(Subject subject) {
    return bySubject.getOrDefault(subject, List.of());
  }

  Set<Subject> subjects() {
    return bySubject.keySet();
  }

  /** The snapshot that shows a subject at the capture. */
  Optional<Placed> current(Subject subject) {
    return of(subject).stream().filter(Placed::current).findFirst();
  }

  boolean isCurrent(Subject subject) {
    return current(subject).isPresent();
  }

  @Nullable Instant capturedAt() {
    return capturedAt;
  }

  long end() {
    return end;
  }

  List<Warning> warnings() {
    return warnings;
  }

  private static Map<Subject, List<Dated>> dated(Dossier dossier) {
    Map<Subject, List<Dated>> dated = new TreeMap<>();
    for (Evidence file : dossier.evidence()) {
      Instant ofFile =
          file.all(Snapshot.class)
              .flatMap(s -> Stream.ofNullable(s.newest()))
              .max(Comparator.naturalOrder())
              .orElse(NO_TIME);
      Set<Subject> again = new HashSet<>();
      List<Snapshot> snapshots = new ArrayList<>(file.all(Snapshot.class).toList());
      Collections.reverse(snapshots);
      Deque<Dated> inOrder = new ArrayDeque<>();
      for (Snapshot snapshot : snapshots) {
        Instant own = Objects.requireNonNullElse(snapshot.newest(), ofFile);
        inOrder.addFirst(new Dated(snapshot, own, again.add(snapshot.subject()) ? ofFile : own));
      }
      inOrder.forEach(
          one -> dated.computeIfAbsent(one.snapshot().subject(), s -> new ArrayList<>()).add(one));
    }
    dated
        .values()
        .forEach(list -> list.sort(Comparator.comparing(Dated::own).thenComparing(Dated::file)));
    return dated;
  }

  /** The files that were taken before a monitor saw one of their objects change for good. */
  private static Set<String> staleFiles(
      Dossier dossier, Map<Subject, List<Dated>> dated, Phases phases) {
    Map<List<Object>, Change> last = new HashMap<>();
    dossier
        .all(Change.class)
        .filter(change -> phases.at(Ticks.of(change.at())) != null)
        .forEach(
            change ->
                last.merge(
                    List.of(change.subject(), change.signal()),
                    change,
                    (a, b) -> b.at().isBefore(a.at()) ? a : b));
    Set<String> stale = new HashSet<>();
    for (Dated one : dated.values().stream().map(list -> list.get(list.size() - 1)).toList()) {
      for (Reading reading : one.snapshot().readings()) {
        Change change = last.get(List.of(one.snapshot().subject(), reading.signal()));
        if (change != null
            && change.at().isAfter(one.file().plusSeconds(1))
            && !change.state().value().equals(reading.state().value())) {
          stale.add(one.snapshot().source().path());
        }
      }
    }
    return stale;
  }

  private static List<Placed> place(List<Dated> snapshots, Instant capture, Set<String> stale) {
    List<Placed> placed = new ArrayList<>();
    for (int i = 0; i < snapshots.size(); i++) {
      Dated one = snapshots.get(i);
      boolean current =
          i == snapshots.size() - 1 && !stale.contains(one.snapshot().source().path());
      Instant earliest = one.file().isAfter(capture) ? capture : one.file();
      placed.add(
          new Placed(
              one.snapshot(),
              Ticks.of(earliest),
              Ticks.lastOf(current ? capture : earliest),
              current));
    }
    return placed;
  }
}
