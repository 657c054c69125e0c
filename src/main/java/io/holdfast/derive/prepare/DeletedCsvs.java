package io.holdfast.derive.prepare;

import static java.util.Objects.requireNonNullElse;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the CSVs that a later List lacks, though it lists their namespace. */
public final class DeletedCsvs {
  private DeletedCsvs() {}

  /** One file's List of CSVs. {@code revision} is the highest resourceVersion in it. */
  private record Listing(
      Set<String> namespaces, Set<Subject> subjects, long revision, Instant newest) {
    static Listing of(List<Snapshot> csvs) {
      return new Listing(
          csvs.stream().map(csv -> csv.subject().namespace()).collect(Collectors.toSet()),
          csvs.stream().map(Snapshot::subject).collect(Collectors.toSet()),
          Collections.max(
              csvs.stream().map(csv -> requireNonNullElse(csv.revision(), 0L)).toList()),
          Collections.max(
              csvs.stream().map(csv -> requireNonNullElse(csv.newest(), Instant.MIN)).toList()));
    }

    /** A List with several namespaces in it is one of all namespaces. */
    boolean lacks(Snapshot csv) {
      return csv.revision() != null
          && csv.revision() < revision
          && csv.newest() != null
          && csv.newest().isBefore(newest)
          && (namespaces.size() > 1 || namespaces.contains(csv.subject().namespace()))
          && !subjects.contains(csv.subject());
    }
  }

  /** Only watched CSVs count, since separate requests may each have listed only some CSVs. */
  public static Set<Subject> in(ClusterEvidence evidence) {
    List<Listing> listings = new ArrayList<>();
    List<Snapshot> watched = new ArrayList<>();
    for (FileEvidence file : evidence.evidence()) {
      List<Snapshot> csvs =
          file.all(Snapshot.class)
              .filter(one -> one.subject().is(Kind.CLUSTER_SERVICE_VERSION))
              .toList();
      if (!csvs.isEmpty() && file.hasCoverage(Extent.STREAM)) {
        csvs.stream().filter(csv -> csv.taken() == null).forEach(watched::add);
      } else if (!csvs.isEmpty() && csvs.stream().allMatch(csv -> csv.has(DetailKeys.LISTED))) {
        listings.add(Listing.of(csvs));
      }
    }
    return watched.stream()
        .filter(csv -> listings.stream().anyMatch(listing -> listing.lacks(csv)))
        .map(Snapshot::subject)
        .filter(csv -> listings.stream().noneMatch(listing -> listing.subjects().contains(csv)))
        .collect(Collectors.toSet());
  }
}
