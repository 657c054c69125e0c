package io.holdfast.derive.coverage;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.GatherPeriod;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.knowledge.OpenShiftKnowledge;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which dump each snapshot was gathered in, and which dumps show an earlier time than the rest. */
final class GatherPeriods {
  private final List<GatherPeriod> all;

  /** The dumps that contain operators. A plug-in's folder has its own clock and is ignored. */
  private final List<GatherPeriod> withOperators;

  private final Instant newest;
  private final Duration longest;

  GatherPeriods(ClusterEvidence evidence, OpenShiftKnowledge knowledge) {
    Map<String, GatherPeriod> byRoot = new TreeMap<>();
    evidence.all(GatherPeriod.class).forEach(dump -> byRoot.putIfAbsent(dump.root(), dump));
    this.all =
        byRoot.values().stream().sorted(Comparator.comparing(one -> -one.root().length())).toList();
    List<Snapshot> snapshots = evidence.all(Snapshot.class).toList();
    List<Snapshot> ofOperators = snapshots.stream().filter(s -> s.subject().isMonitored()).toList();
    this.withOperators =
        (ofOperators.isEmpty() ? snapshots : ofOperators)
            .stream().flatMap(snapshot -> of(snapshot).stream()).distinct().toList();
    this.newest =
        Stream.of(
                withOperators.stream().map(GatherPeriod::to),
                evidence.all(Coverage.class).map(Coverage::to),
                ofOperators.stream()
                    .filter(snapshot -> of(snapshot).isEmpty())
                    .flatMap(snapshot -> Stream.ofNullable(snapshot.newest())))
            .flatMap(times -> times)
            .max(Comparator.naturalOrder())
            .orElse(Instant.MIN);
    this.longest = knowledge.sameCaptureWithin();
  }

  /** Returns the innermost dump that contains the snapshot. Its clock is the cluster's. */
  Optional<GatherPeriod> of(Snapshot snapshot) {
    return all.stream().filter(one -> snapshot.source().path().startsWith(one.root())).findFirst();
  }

  /** When the dumps' gathering ended. */
  Stream<Instant> ends() {
    return withOperators.stream().map(GatherPeriod::to);
  }

  /** Whether it was packed into a later dump, or later evidence has overtaken it. */
  boolean isOld(GatherPeriod dump) {
    Predicate<GatherPeriod> packs =
        outer -> dump.root().startsWith(outer.root()) && dump.to().isBefore(outer.from());
    return dump.to().plus(longest).isBefore(newest)
        || (withOperators.contains(dump) && withOperators.stream().anyMatch(packs));
  }
}
