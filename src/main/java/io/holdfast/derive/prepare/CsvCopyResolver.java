package io.holdfast.derive.prepare;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Lifecycle;
import io.holdfast.evidence.Observation.PhaseEntry;
import io.holdfast.evidence.Observation.PhaseEvent;
import io.holdfast.evidence.Observation.PhaseHistory;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives each CSV's records its real name. A copy counts only if the original is absent. */
public final class CsvCopyResolver {
  private CsvCopyResolver() {}

  public static ClusterEvidence resolve(ClusterEvidence evidence) {
    List<Snapshot> csvs =
        evidence
            .all(Snapshot.class)
            .filter(csv -> csv.subject().is(Kind.CLUSTER_SERVICE_VERSION))
            .toList();
    Set<Subject> originals =
        csvs.stream()
            .filter(csv -> !csv.has(DetailKeys.COPIED_FROM) && !csv.has(DetailKeys.PACKAGE_VERSION))
            .map(Snapshot::subject)
            .collect(Collectors.toSet());
    Map<Subject, Optional<Subject>> renamed = new HashMap<>();
    Map<Subject, Subject> copyByOriginal = new HashMap<>();
    Comparator<Snapshot> newestFirst =
        Comparator.comparing(Snapshot::newest, Comparator.nullsLast(Comparator.reverseOrder()));
    for (Snapshot csv :
        csvs.stream().sorted(newestFirst.thenComparing(Snapshot::subject)).toList()) {
      if (csv.has(DetailKeys.COPIED_FROM) && !originals.contains(csv.subject())) {
        Subject original = originalOf(csv, originals, copyByOriginal.keySet());
        boolean replacesOriginal =
            !originals.contains(original)
                && copyByOriginal
                    .computeIfAbsent(original, s -> csv.subject())
                    .equals(csv.subject());
        renamed.putIfAbsent(
            csv.subject(), replacesOriginal ? Optional.of(original) : Optional.empty());
      }
    }
    Map<Subject, List<PhaseEntry>> entries = new HashMap<>();
    for (PhaseHistory history : evidence.all(PhaseHistory.class).toList()) {
      entries.computeIfAbsent(history.subject(), s -> new ArrayList<>()).addAll(history.entries());
    }
    for (Snapshot csv : csvs) {
      if (csv.has(DetailKeys.PACKAGE_VERSION) && !originals.contains(csv.subject())) {
        realName(csv, originals, entries)
            .ifPresent(real -> renamed.put(csv.subject(), Optional.of(real)));
      }
    }
    return renamed.isEmpty() ? evidence : evidence.map(file -> rename(file, renamed));
  }

  /** A copy that does not name its source namespace belongs to any CSV with its name. */
  private static Subject originalOf(
      Snapshot copy, Set<Subject> originals, Set<Subject> missingOriginals) {
    String namespace = requireNonNull(copy.details().get(DetailKeys.COPIED_FROM));
    Subject named = new Subject(copy.subject().kind(), namespace, copy.subject().name());
    return !named.equals(copy.subject())
        ? named
        : Stream.concat(originals.stream().sorted(), missingOriginals.stream().sorted())
            .filter(other -> other.name().equals(named.name()))
            .findFirst()
            .orElse(named);
  }

  /** Insights lists only the package. The CSV is the one with that version and history. */
  private static Optional<Subject> realName(
      Snapshot listed, Set<Subject> originals, Map<Subject, List<PhaseEntry>> entries) {
    List<PhaseEntry> own = entries.getOrDefault(listed.subject(), List.of());
    String suffix = "." + listed.details().get(DetailKeys.PACKAGE_VERSION);
    Predicate<PhaseEntry> shared =
        entry -> own.stream().anyMatch(e -> PhaseHistory.isSame(entry, e));
    return originals.stream()
        .sorted()
        .filter(real -> real.namespace().equals(listed.subject().namespace()))
        .filter(real -> real.name().endsWith(suffix))
        .filter(real -> entries.getOrDefault(real, List.of()).stream().anyMatch(shared))
        .findFirst();
  }

  private static FileEvidence rename(FileEvidence file, Map<Subject, Optional<Subject>> renamed) {
    return file.withObservations(
        file.observations().stream().flatMap(one -> rename(one, renamed).stream()).toList());
  }

  private static Optional<Observation> rename(
      Observation observation, Map<Subject, Optional<Subject>> renamed) {
    Function<Subject, Optional<Subject>> name =
        subject -> renamed.getOrDefault(subject, Optional.of(subject));
    if (observation instanceof Snapshot snapshot) {
      return name.apply(snapshot.subject()).map(snapshot::withSubject);
    }
    if (observation instanceof PhaseHistory history) {
      return name.apply(history.subject())
          .map(
              subject ->
                  new PhaseHistory(subject, history.entries(), history.whole(), history.source()));
    }
    // A copy is deleted with its namespace, which says nothing of the original.
    boolean ofCopy =
        (observation instanceof Lifecycle event && renamed.containsKey(event.subject()))
            || (observation instanceof PhaseEvent phaseEvent
                && renamed.containsKey(phaseEvent.subject()));
    return ofCopy ? Optional.empty() : Optional.of(observation);
  }
}
