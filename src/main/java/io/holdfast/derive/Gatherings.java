package io.holdfast.derive;

import io.holdfast.timeline.Dossier;
import io.holdfast.timeline.Knowledge;
import io.holdfast.timeline.Observation.Gathering;
import io.holdfast.timeline.Observation.Snapshot;
import io.holdfast.timeline.Observation.Watch;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which dump each snapshot was gathered in, and which dumps show an earlier time than the rest. */
final class Gatherings {
  private final List<Gathering> all;

  /** The dumps that hold operators. A plug-in's folder has a clock of its own, and no say. */
  private final List<Gathering> telling;

  private final Instant newest;
  private final Duration longest;

  Gatherings(Dossier dossier, Knowledge knowledge) {
    this.all =
        dossier
            .all(Gathering.class)
            .collect(Collectors.toMap(Gathering::root, one -> one, (a, b) -> a, TreeMap::new))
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
                telling.stream().map(Gathering::to),
                dossier.all(Watch.class).map(Watch::to),
                ofOperators.stream()
                    .filter(snapshot -> of(snapshot).isEmpty())
                    .flatMap(snapshot -> Stream.ofNullable(snapshot.newest())))
            .flatMap(times -> times)
            .max(Comparator.naturalOrder())
            .orElse(Instant.MIN);
    this.longest = knowledge.sameCaptureWithin();
  }

  /** The innermost, whose clock is the cluster's own. */
  Optional<Gathering> of(Snapshot snapshot) {
    return all.stream().filter(one -> snapshot.source().path().startsWith(one.root())).findFirst();
  }

  /** When the dumps' gathering ended. */
  Stream<Instant> ends() {
    return telling.stream().map(Gathering::to);
  }

  /** Whether it was packed into a later dump, or later evidence has overtaken it. */
  boolean isOld(Gathering dump) {
    return dump.to().plus(longest).isBefore(newest)
        || (telling.contains(dump)
            && telling.stream()
                .anyMatch(
                    outer ->
                        dump.root().startsWith(outer.root()) && dump.to().isBefore(outer.from())));
  }
}
