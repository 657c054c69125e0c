package io.holdfast.derive.prepare;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.Identity;
import io.holdfast.evidence.Observation.SuiteRun;
import io.holdfast.recording.Facts;
import java.util.Set;
import java.util.stream.Stream;

/** Tells the facts that come from the cluster's own objects from those in CI's metadata. */
public final class ClusterFacts {
  private static final Set<String> KEYS = Set.of(Facts.TOPOLOGY, Facts.PLATFORM);

  private ClusterFacts() {}

  /** Returns the facts that come from the cluster's own objects. */
  public static Stream<Fact> in(ClusterEvidence evidence) {
    return evidence
        .files()
        .filter(file -> file.observations().stream().noneMatch(ClusterFacts::isFromCi))
        .flatMap(file -> file.all(Fact.class))
        .filter(fact -> KEYS.contains(fact.key()));
  }

  /** A stored fact has no origin, but CI's facts come with an identity or a suite in their file. */
  private static boolean isFromCi(Observation one) {
    return one instanceof SuiteRun || (one instanceof Identity id && KEYS.contains(id.of()));
  }
}
