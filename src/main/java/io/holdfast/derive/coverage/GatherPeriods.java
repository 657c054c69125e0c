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
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which dump each snapshot was gathered in, and which dumps show an earlier time than the rest. */
final class GatherPeriods {
  private final List<GatherPeriod> all;

  /** The dumps that hold operators. A plug-in's folder has a clock of its own, and no say. */
  private final List<GatherPeriod> telling;

  private final Instant newest;
  private final Duration longest;

  GatherPeriods(ClusterEvidence dossier, OpenShiftKnowledge knowledge) {
    this.all =
        dossier
            .all(GatherPeriod.class)
            .collect(Collectors.toMap(GatherPeriod::root, one -> one, (a, b) -> a, TreeMap::new))
            .values()
            .stream()
            .sorted(Comparator.comparing(one -> -one.root().length()))
            .toList();
    List<Snapshot> snapshots = dossier.all(Snapshot.class).toList();
    List<Snapshot> ofOperators = snapshots.stream().filter(s -> s.subject().isMonitored()).toList();
    this.telling =
        (ofOperators.isEmpty() ? snapshots : ofOperators)
            .stream().flatMap(snapshot -> of(snapshot).stream()).distinct().toList();
    this.newest =
        Stream.of(
                telling.stream().map(GatherPeriod::to),
                dossier.all(Coverage.class).map(Coverage::to),
                ofOperators.stream()
                    .filter(snapshot -> of(snapshot).isEmpty())
                    .flatMap(snapshot -> Stream.ofNullable(snapshot.newest())))
            .flatMap(times -> times)
            .max(Comparator.naturalOrder())
            .orElse(Instant.MIN);
    this.longest = knowledge.sameCaptureWithin();
  }

  /** The innermost, whose clock is the cluster's own. */
  Optional<GatherPeriod> of(Snapshot snapshot) {
    return all.stream().filter(one -> snapshot.source().path().startsWith(one.root())).findFirst();
  }

  /** When the dumps' gathering ended. */
  Stream<Instant> ends() {
    return telling.stream().map(GatherPeriod::to);
  }

  /** Whether it was packed into a later dump, or later evidence has overtaken it. */
  boolean isOld(GatherPeriod dump) {
    return dump.to().plus(longest).isBefore(newest)
        || (telling.contains(dump)
            && telling.stream()
                .anyMatch(
                    outer ->
                        dump.root().startsWith(outer.root()) && dump.to().isBefore(outer.from())));
  }
}
