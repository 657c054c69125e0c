package io.holdfast.timeline;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** All the evidence on one cluster, in an order that does not depend on how it was given. */
public record Dossier(Given given, List<Evidence> evidence) {
  public Dossier {
    evidence =
        evidence.stream()
            .distinct()
            .sorted(
                Comparator.comparing((Evidence file) -> file.input().path())
                    .thenComparing(Evidence::clock)
                    .thenComparing(file -> file.observations().size())
                    .thenComparing(file -> file.observations().stream().findFirst().toString()))
            .toList();
  }

  public <T extends Observation> Stream<T> all(Class<T> type) {
    return evidence.stream().flatMap(file -> file.all(type));
  }
}
