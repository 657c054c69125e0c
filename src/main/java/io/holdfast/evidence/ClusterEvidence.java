package io.holdfast.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** All the evidence on one cluster, in an order that does not depend on how it was given. */
public record ClusterEvidence(UserOverrides given, List<FileEvidence> evidence) {
  public ClusterEvidence {
    // Only files of one path can be the same, and hashing all that a file says is slow.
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

  public <T extends Observation> Stream<T> all(Class<T> type) {
    return evidence.stream().flatMap(file -> file.all(type));
  }
}
