package io.holdfast.derive.coverage;

import static java.util.Objects.requireNonNull;

import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.prepare.DeletedCsvs;
import io.holdfast.derive.prepare.SnapshotOrder;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.GatherPeriod;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.time.Instant;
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

/** Finds when each snapshot was taken, the time of the capture, and the evidence's end. */
public final class SnapshotTimes {

  private final Map<Subject, List<PlacedSnapshot>> bySubject = new TreeMap<>();
  private final List<Warning> warnings = new ArrayList<>();
  private final List<Unused> contradictions = new ArrayList<>();
  private final @Nullable Instant capturedAt;
  private final boolean captureTimeKnown;
  private final long end;

  /**
   * A snapshot in time.
   *
   * @param earliest the soonest that it can have been taken; a later change overrides it
   * @param read the tick at which it is taken to show the state
   * @param current whether it shows the state at the capture
   */
  public record PlacedSnapshot(Snapshot snapshot, long earliest, long read, boolean current) {}

  /**
   * A snapshot with the times that bound it.
   *
   * @param own its newest time
   * @param file the earliest time at which its file can have been read
   * @param old whether it is known not to show the last state
   */
  private record DatedSnapshot(Snapshot snapshot, Instant own, Instant file, boolean old) {}

  public SnapshotTimes(ClusterEvidence evidence, MonitorRuns runs, OpenShiftKnowledge knowledge) {
    GatherPeriods dumps = new GatherPeriods(evidence, knowledge);
    Optional<Instant> newest =
        Stream.concat(evidence.files().flatMap(FileEvidence::observedTimes), dumps.ends())
            .max(Comparator.naturalOrder());
    Instant given = evidence.given().capturedAt();
    Instant capture = given != null ? given : newest.orElse(TimePrecision.NOW);
    captureTimeKnown =
        given != null
            || dumps.ends().findAny().isPresent()
            || runs.last().filter(MonitorRun::watchesAll).isPresent();
    SnapshotOrder files = new SnapshotOrder(evidence, knowledge.evidence().fileOrder());
    Map<Subject, List<DatedSnapshot>> dated = dated(evidence, dumps, files);
    dated.values().stream()
        .map(all -> all.stream().filter(one -> !one.old()).map(DatedSnapshot::snapshot).toList())
        .filter(latest -> latest.size() > 1)
        .flatMap(files::contradictions)
        .forEach(contradictions::add);
    Set<String> stale = staleFiles(evidence, dated, runs);
    dated.forEach((subject, snapshots) -> bySubject.put(subject, place(snapshots, capture, stale)));

    boolean current = bySubject.keySet().stream().anyMatch(this::isCurrent);
    Optional<MonitorRun> last = runs.last();
    Optional<Instant> lastWatched =
        last.filter(MonitorRun::watchesAll).map(run -> Ticks.instant(run.span().to()));
    capturedAt = current ? capture : lastWatched.orElse(null);
    Optional<Instant> lastTime = current ? Optional.of(capture) : newest;
    end =
        Math.max(
            lastTime.map(time -> Ticks.lastOf(time) + 1).orElse(Ticks.BEGINNING),
            last.map(run -> run.span().to()).orElse(Ticks.BEGINNING));
    if (current && newest.filter(capture::isBefore).isPresent()) {
      String message =
          "the evidence holds times up to " + newest.get() + ", after the capture time given";
      warnings.add(new Warning(Warning.Code.EARLY_CAPTURE, message, null));
    }
  }

  /** A subject's snapshots, oldest first. */
  public List<PlacedSnapshot> of(Subject subject) {
    return bySubject.getOrDefault(subject, List.of());
  }

  public Set<Subject> subjects() {
    return bySubject.keySet();
  }

  /** The snapshot that shows a subject at the capture. */
  public Optional<PlacedSnapshot> current(Subject subject) {
    return of(subject).stream().filter(PlacedSnapshot::current).findFirst();
  }

  public boolean isCurrent(Subject subject) {
    return current(subject).isPresent();
  }

  public @Nullable Instant capturedAt() {
    return capturedAt;
  }

  /** False if the capture is only taken to be at the newest time in the evidence. */
  public boolean isCaptureTimeKnown() {
    return captureTimeKnown;
  }

  long end() {
    return end;
  }

  public List<Unused> contradictions() {
    return contradictions;
  }

  public List<Warning> warnings() {
    return warnings;
  }

  private static Map<Subject, List<DatedSnapshot>> dated(
      ClusterEvidence evidence, GatherPeriods dumps, SnapshotOrder files) {
    Map<Subject, List<DatedSnapshot>> dated = new TreeMap<>();
    Set<Subject> deleted = DeletedCsvs.in(evidence);
    for (FileEvidence file : evidence.evidence()) {
      Instant ofFile =
          file.all(Snapshot.class)
              .flatMap(s -> Stream.ofNullable(s.newest()))
              .max(Comparator.naturalOrder())
              .orElse(TimePrecision.NOW);
      Set<Subject> again = new HashSet<>();
      List<Snapshot> snapshots = new ArrayList<>(file.all(Snapshot.class).toList());
      Collections.reverse(snapshots);
      Deque<DatedSnapshot> inOrder = new ArrayDeque<>();
      for (Snapshot snapshot : snapshots) {
        Instant own = Objects.requireNonNullElse(snapshot.newest(), ofFile);
        Instant soonest = again.add(snapshot.subject()) ? ofFile : own;
        Optional<GatherPeriod> dump = dumps.of(snapshot);
        Instant read = dump.map(GatherPeriod::from).filter(soonest::isBefore).orElse(soonest);
        boolean old = dump.filter(dumps::isOld).isPresent() || deleted.contains(snapshot.subject());
        Instant taken = snapshot.taken();
        inOrder.addFirst(
            taken != null
                ? new DatedSnapshot(snapshot, taken, taken, true)
                : new DatedSnapshot(snapshot, own, read, old));
      }
      inOrder.forEach(
          one -> dated.computeIfAbsent(one.snapshot().subject(), s -> new ArrayList<>()).add(one));
    }
    dated.values().forEach(list -> list.sort(order(list, files)));
    return dated;
  }

  /** The API server's revisions order the copies in one dump, which their times may not. */
  private static Comparator<DatedSnapshot> order(
      List<DatedSnapshot> snapshots, SnapshotOrder files) {
    if (snapshots.stream().anyMatch(one -> one.snapshot().partial())) {
      boolean severalFiles =
          snapshots.stream().map(one -> one.snapshot().source().path()).distinct().count() > 1;
      // The parts of one paste keep their order. Of two files that may be equally recent, the one
      // with the whole object wins.
      return Comparator.comparing((DatedSnapshot one) -> !one.old())
          .thenComparing(
              DatedSnapshot::snapshot,
              files.among(snapshots.stream().map(DatedSnapshot::snapshot).toList()))
          .thenComparing(one -> severalFiles && !one.snapshot().partial())
          .thenComparing(one -> one.snapshot().source().path())
          .thenComparingInt(one -> one.snapshot().source().line());
    }
    boolean numbered = snapshots.stream().allMatch(one -> one.snapshot().revision() != null);
    return Comparator.comparing((DatedSnapshot one) -> !one.old())
        .thenComparingLong(one -> numbered ? requireNonNull(one.snapshot().revision()) : 0)
        .thenComparing(one -> one.old() ? one.file() : one.own())
        .thenComparing(DatedSnapshot::file);
  }

  /** The files that were taken before a monitor saw one of their objects change for good. */
  private static Set<String> staleFiles(
      ClusterEvidence evidence, Map<Subject, List<DatedSnapshot>> dated, MonitorRuns runs) {
    Map<List<Object>, Change> last = new HashMap<>();
    for (Change change : evidence.all(Change.class).toList()) {
      if (change.isEdge() && runs.at(Ticks.of(change.at())) != null) {
        List<Object> key = List.of(change.subject(), change.signal());
        last.merge(key, change, (a, b) -> b.at().isBefore(a.at()) ? a : b);
      }
    }
    Set<String> stale = new HashSet<>();
    for (List<DatedSnapshot> snapshots : dated.values()) {
      DatedSnapshot one = snapshots.get(snapshots.size() - 1);
      for (SignalValue reading : one.snapshot().readings()) {
        Change change = last.get(List.of(one.snapshot().subject(), reading.signal()));
        if (!one.old()
            && change != null
            && change.at().isAfter(one.file().plusSeconds(1))
            && !change.state().value().equals(reading.state().value())) {
          stale.add(one.snapshot().source().path());
        }
      }
    }
    return stale;
  }

  private static List<PlacedSnapshot> place(
      List<DatedSnapshot> snapshots, Instant capture, Set<String> stale) {
    List<PlacedSnapshot> placed = new ArrayList<>();
    // A partial snapshot is completed by those before it.
    int first = snapshots.size() - 1;
    while (first > 0 && snapshots.get(first).snapshot().partial()) {
      first--;
    }
    for (int i = 0; i < snapshots.size(); i++) {
      DatedSnapshot one = snapshots.get(i);
      boolean current = i >= first && !one.old() && !stale.contains(one.snapshot().source().path());
      Instant earliest = one.file().isAfter(capture) ? capture : one.file();
      long read = Ticks.lastOf(current ? capture : earliest);
      placed.add(new PlacedSnapshot(one.snapshot(), Ticks.of(earliest), read, current));
    }
    return placed;
  }
}
