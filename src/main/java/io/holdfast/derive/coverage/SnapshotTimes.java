package io.holdfast.derive.coverage;

import static java.util.Objects.requireNonNull;

import io.holdfast.derive.prepare.DeletedCsvs;
import io.holdfast.derive.prepare.SnapshotOrder;
import io.holdfast.derive.prepare.YearResolver;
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

/** Places snapshots in time, which they do not state, and finds the capture and the end. */
public final class SnapshotTimes {

  private final Map<Subject, List<Placed>> bySubject = new TreeMap<>();
  private final List<Warning> warnings = new ArrayList<>();
  private final List<Unused> contradictions = new ArrayList<>();
  private final @Nullable Instant capturedAt;
  private final long end;

  /**
   * A snapshot in time.
   *
   * @param earliest the soonest that it can have been taken; a later change overrules it
   * @param read the tick at which it is taken to show the state
   * @param current whether it shows the state at the capture
   */
  public record Placed(Snapshot snapshot, long earliest, long read, boolean current) {}

  /**
   * {@code file} is the soonest that it was read, and {@code old} says that it is no last state.
   */
  private record Dated(Snapshot snapshot, Instant own, Instant file, boolean old) {}

  public SnapshotTimes(ClusterEvidence dossier, MonitorRuns phases, OpenShiftKnowledge knowledge) {
    GatherPeriods dumps = new GatherPeriods(dossier, knowledge);
    Optional<Instant> newest =
        Stream.concat(dossier.evidence().stream().flatMap(YearResolver::times), dumps.ends())
            .max(Comparator.naturalOrder());
    Instant given = dossier.given().capturedAt();
    Instant capture = given != null ? given : newest.orElse(TimePrecision.NOW);
    SnapshotOrder files = new SnapshotOrder(dossier, knowledge.evidence().fileOrder());
    Map<Subject, List<Dated>> dated = dated(dossier, dumps, files);
    dated.values().stream()
        .map(all -> all.stream().filter(one -> !one.old()).map(Dated::snapshot).toList())
        .filter(latest -> latest.size() > 1)
        .flatMap(files::contradictions)
        .forEach(contradictions::add);
    Set<String> stale = staleFiles(dossier, dated, phases);
    dated.forEach((subject, snapshots) -> bySubject.put(subject, place(snapshots, capture, stale)));

    boolean current = bySubject.keySet().stream().anyMatch(this::isCurrent);
    Optional<MonitorRuns.MonitorRun> last = phases.last();
    capturedAt =
        current
            ? capture
            : last.filter(MonitorRuns.MonitorRun::watchesAll)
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
              Warning.Code.EARLY_CAPTURE,
              "the evidence holds times up to " + newest.get() + ", after the capture time given",
              null));
    }
  }

  /** A subject's snapshots, oldest first. */
  public List<Placed> of(Subject subject) {
    return bySubject.getOrDefault(subject, List.of());
  }

  public Set<Subject> subjects() {
    return bySubject.keySet();
  }

  /** The snapshot that shows a subject at the capture. */
  public Optional<Placed> current(Subject subject) {
    return of(subject).stream().filter(Placed::current).findFirst();
  }

  public boolean isCurrent(Subject subject) {
    return current(subject).isPresent();
  }

  public @Nullable Instant capturedAt() {
    return capturedAt;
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

  private static Map<Subject, List<Dated>> dated(
      ClusterEvidence dossier, GatherPeriods dumps, SnapshotOrder files) {
    Map<Subject, List<Dated>> dated = new TreeMap<>();
    Set<Subject> deleted = DeletedCsvs.in(dossier);
    for (FileEvidence file : dossier.evidence()) {
      Instant ofFile =
          file.all(Snapshot.class)
              .flatMap(s -> Stream.ofNullable(s.newest()))
              .max(Comparator.naturalOrder())
              .orElse(TimePrecision.NOW);
      Set<Subject> again = new HashSet<>();
      List<Snapshot> snapshots = new ArrayList<>(file.all(Snapshot.class).toList());
      Collections.reverse(snapshots);
      Deque<Dated> inOrder = new ArrayDeque<>();
      for (Snapshot snapshot : snapshots) {
        Instant own = Objects.requireNonNullElse(snapshot.newest(), ofFile);
        Instant soonest = again.add(snapshot.subject()) ? ofFile : own;
        Optional<GatherPeriod> dump = dumps.of(snapshot);
        inOrder.addFirst(
            snapshot.taken() != null
                ? new Dated(snapshot, snapshot.taken(), snapshot.taken(), true)
                : new Dated(
                    snapshot,
                    own,
                    dump.map(GatherPeriod::from).filter(soonest::isBefore).orElse(soonest),
                    dump.filter(dumps::isOld).isPresent() || deleted.contains(snapshot.subject())));
      }
      inOrder.forEach(
          one -> dated.computeIfAbsent(one.snapshot().subject(), s -> new ArrayList<>()).add(one));
    }
    dated.values().forEach(list -> list.sort(order(list, files)));
    return dated;
  }

  /** The API server's revisions order the copies in one dump, which their times may not. */
  private static Comparator<Dated> order(List<Dated> snapshots, SnapshotOrder files) {
    if (snapshots.stream().anyMatch(one -> one.snapshot().partial())) {
      boolean severalFiles =
          snapshots.stream().map(one -> one.snapshot().source().path()).distinct().count() > 1;
      // The parts of one paste are in its order. Of two files that may be as late, a whole object
      // knows better.
      return Comparator.comparing((Dated one) -> !one.old())
          .thenComparing(
              Dated::snapshot, files.among(snapshots.stream().map(Dated::snapshot).toList()))
          .thenComparing(one -> severalFiles && !one.snapshot().partial())
          .thenComparing(one -> one.snapshot().source().path())
          .thenComparingInt(one -> one.snapshot().source().line());
    }
    boolean numbered = snapshots.stream().allMatch(one -> one.snapshot().revision() != null);
    return Comparator.comparing((Dated one) -> !one.old())
        .thenComparingLong(one -> numbered ? requireNonNull(one.snapshot().revision()) : 0)
        .thenComparing(one -> one.old() ? one.file() : one.own())
        .thenComparing(Dated::file);
  }

  /** The files that were taken before a monitor saw one of their objects change for good. */
  private static Set<String> staleFiles(
      ClusterEvidence dossier, Map<Subject, List<Dated>> dated, MonitorRuns phases) {
    Map<List<Object>, Change> last = new HashMap<>();
    dossier
        .all(Change.class)
        .filter(change -> change.isEdge() && phases.at(Ticks.of(change.at())) != null)
        .forEach(
            change ->
                last.merge(
                    List.of(change.subject(), change.signal()),
                    change,
                    (a, b) -> b.at().isBefore(a.at()) ? a : b));
    Set<String> stale = new HashSet<>();
    for (Dated one :
        dated.values().stream()
            .map(list -> list.get(list.size() - 1))
            .filter(one -> !one.old())
            .toList()) {
      for (SignalValue reading : one.snapshot().readings()) {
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
    // What the last one leaves out, those before it show.
    int first = snapshots.size() - 1;
    while (first > 0 && snapshots.get(first).snapshot().partial()) {
      first--;
    }
    for (int i = 0; i < snapshots.size(); i++) {
      Dated one = snapshots.get(i);
      boolean current = i >= first && !one.old() && !stale.contains(one.snapshot().source().path());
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
