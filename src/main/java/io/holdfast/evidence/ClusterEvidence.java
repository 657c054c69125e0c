package io.holdfast.evidence;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** All the evidence on one cluster, in an order that does not depend on how it was given. */
public record ClusterEvidence(UserOverrides given, List<FileEvidence> evidence) {
  public ClusterEvidence {
    // Only files with one path can be equal, and hashing all of a file's observations is slow.
    Map<String, List<FileEvidence>> byPath = new HashMap<>();
    evidence =
        evidence.stream()
            .filter(file -> isNew(file, byPath))
            .sorted(
                Comparator.comparing((FileEvidence file) -> file.input().path())
                    .thenComparing(FileEvidence::clock)
                    .thenComparing(file -> file.observations().size())
                    .thenComparing(file -> file.observations().stream().findFirst().toString()))
            .toList();
  }

  private static boolean isNew(FileEvidence file, Map<String, List<FileEvidence>> byPath) {
    List<FileEvidence> known =
        byPath.computeIfAbsent(file.input().path(), path -> new ArrayList<>());
    return !known.contains(file) && known.add(file);
  }

  public Stream<FileEvidence> files() {
    return evidence.stream();
  }

  public ClusterEvidence map(UnaryOperator<FileEvidence> change) {
    return new ClusterEvidence(given, files().map(change).toList());
  }

  public Optional<Instant> newest() {
    return files().flatMap(FileEvidence::observedTimes).max(Instant::compareTo);
  }

  public <T extends Observation> Stream<T> all(Class<T> type) {
    return evidence.stream().flatMap(file -> file.all(type));
  }
}
