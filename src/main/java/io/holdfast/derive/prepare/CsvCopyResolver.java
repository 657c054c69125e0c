package io.holdfast.derive.prepare;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.DetailKeys;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Files each CSV's records under its own name. A copy counts only if the original is absent. */
public final class CsvCopyResolver {
  private CsvCopyResolver() {}

  public static ClusterEvidence resolve(ClusterEvidence dossier) {
    List<Snapshot> csvs =
        dossier
            .all(Snapshot.class)
            .filter(csv -> csv.subject().is(Kind.CLUSTER_SERVICE_VERSION))
            .toList();
    Set<Subject> originals =
        csvs.stream()
            .filter(
                csv ->
                    !csv.details().containsKey(DetailKeys.COPIED_FROM)
                        && !csv.details().containsKey(DetailKeys.PACKAGE_VERSION))
            .map(Snapshot::subject)
            .collect(Collectors.toSet());
    Map<Subject, Optional<Subject>> renamed = new HashMap<>();
    Map<Subject, Subject> standIns = new HashMap<>();
    Comparator<Snapshot> newestFirst =
        Comparator.comparing(Snapshot::newest, Comparator.nullsLast(Comparator.reverseOrder()));
    for (Snapshot csv :
        csvs.stream().sorted(newestFirst.thenComparing(Snapshot::subject)).toList()) {
      if (csv.details().containsKey(DetailKeys.COPIED_FROM) && !originals.contains(csv.subject())) {
        Subject original = originalOf(csv, originals, standIns.keySet());
        boolean standsIn =
            !originals.contains(original)
                && standIns.computeIfAbsent(original, s -> csv.subject()).equals(csv.subject());
        renamed.putIfAbsent(csv.subject(), standsIn ? Optional.of(original) : Optional.empty());
      }
    }
    Map<Subject, List<PhaseEntry>> entries = new HashMap<>();
    dossier
        .all(PhaseHistory.class)
        .forEach(
            log ->
                entries
                    .computeIfAbsent(log.subject(), s -> new ArrayList<>())
                    .addAll(log.entries()));
    csvs.stream()
        .filter(
            csv ->
                csv.details().containsKey(DetailKeys.PACKAGE_VERSION)
                    && !originals.contains(csv.subject()))
        .forEach(
            csv ->
                realName(csv, originals, entries)
                    .ifPresent(real -> renamed.put(csv.subject(), Optional.of(real))));
    if (renamed.isEmpty()) {
      return dossier;
    }
    return new ClusterEvidence(
        dossier.given(),
        dossier.evidence().stream()
            .map(
                file ->
                    file.withObservations(
                        file.observations().stream()
                            .flatMap(o -> rename(o, renamed).stream())
                            .toList()))
            .toList());
  }

  /** A copy that does not say where it is from is of whichever CSV has its name. */
  private static Subject originalOf(
      Snapshot copy, Set<Subject> originals, Set<Subject> stoodInFor) {
    Subject named =
        new Subject(
            copy.subject().kind(),
            requireNonNull(copy.details().get(DetailKeys.COPIED_FROM)),
            copy.subject().name());
    return !named.equals(copy.subject())
        ? named
        : Stream.concat(originals.stream().sorted(), stoodInFor.stream().sorted())
            .filter(other -> other.name().equals(named.name()))
            .findFirst()
            .orElse(named);
  }

  /** Insights knows the package. The CSV is the one of that version with the same history. */
  private static Optional<Subject> realName(
      Snapshot listed, Set<Subject> originals, Map<Subject, List<PhaseEntry>> entries) {
    List<PhaseEntry> own = entries.getOrDefault(listed.subject(), List.of());
    return originals.stream()
        .sorted()
        .filter(
            real ->
                real.namespace().equals(listed.subject().namespace())
                    && real.name().endsWith("." + listed.details().get(DetailKeys.PACKAGE_VERSION)))
        .filter(
            real ->
                entries.getOrDefault(real, List.of()).stream()
                    .anyMatch(
                        entry -> own.stream().anyMatch(other -> PhaseHistory.isSame(entry, other))))
        .findFirst();
  }

  private static Optional<Observation> rename(
      Observation said, Map<Subject, Optional<Subject>> renamed) {
    Function<Subject, Optional<Subject>> name =
        subject -> renamed.getOrDefault(subject, Optional.of(subject));
    if (said instanceof Snapshot snapshot) {
      return name.apply(snapshot.subject()).map(snapshot::of);
    }
    if (said instanceof PhaseHistory log) {
      return name.apply(log.subject())
          .map(subject -> new PhaseHistory(subject, log.entries(), log.whole(), log.source()));
    }
    // A copy is deleted with its namespace, which says nothing of the original.
    boolean ofCopy =
        (said instanceof Lifecycle event && renamed.containsKey(event.subject()))
            || (said instanceof PhaseEvent told && renamed.containsKey(told.subject()));
    return ofCopy ? Optional.empty() : Optional.of(said);
  }
}
