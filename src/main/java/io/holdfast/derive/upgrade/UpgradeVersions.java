package io.holdfast.derive.upgrade;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.Marker;
import io.holdfast.evidence.Observation.MarkerType;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.recording.Facts;
import io.holdfast.recording.Upgrade;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import io.holdfast.timeline.Versions;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the versions that an upgrade went from and to, in the best record that has them.
 *
 * @param ofLastOperator the conditions of the operator that progresses only in upgrades, whose
 *     messages name the target as the CVO's do
 */
record UpgradeVersions(
    DerivationContext context,
    Signal progressing,
    List<Upgrade> ofHistory,
    List<Signal> ofLastOperator) {
  private static final Pattern TARGET =
      Pattern.compile("(?:Working towards |Unable to apply |version/)(\\d++\\.\\d++\\.[^\\s:]++)");

  private static final Pattern AT_REST =
      Pattern.compile("^(?:Cluster version is|Error while reconciling) (\\d[^\\s:]++)");

  /** A change of an operator's version. */
  record VersionChange(@Nullable String previous, State state, Instant at, FileLocation source) {}

  /** Returns every change of a version that a watch saw or that an operator reported. */
  static Stream<VersionChange> changes(DerivationContext context, Span within) {
    Stream<VersionChange> watched =
        context
            .all(Change.class)
            .filter(c -> c.signal().equals(Names.VERSION) && c.isEdge())
            .filter(c -> c.via() != Via.STREAM || !Names.ABSENT.equals(c.previous()))
            .map(c -> new VersionChange(c.previous(), c.state(), c.at(), c.source()));
    Stream<VersionChange> reported =
        context
            .all(ReportedChange.class)
            .filter(c -> c.signal().equals(Names.VERSION) && !Names.ABSENT.equals(c.previous()))
            .map(c -> new VersionChange(c.previous(), c.state(), c.first(), c.source()));
    return Stream.concat(watched, reported).filter(c -> within.contains(Ticks.of(c.at())));
  }

  Upgrade fill(Upgrade upgrade) {
    Optional<Upgrade> entry =
        ofHistory.stream()
            .filter(e -> e.span().overlaps(upgrade.span()))
            .max(Comparator.comparing(e -> e.span().intersect(upgrade.span()).length()));
    List<VersionChange> changes = changes(context, upgrade.span()).toList();
    Map<String, String> given = context.evidence().given().facts();
    Optional<String> from =
        Optional.ofNullable(given.get(Facts.FROM_VERSION))
            .or(() -> entry.map(Upgrade::fromVersion))
            .or(() -> Optional.ofNullable(upgrade.fromVersion()))
            .or(() -> commonest(changes.stream().flatMap(c -> Stream.ofNullable(c.previous()))))
            .or(() -> restingVersion(upgrade.span().from() - 1));
    Optional<String> to =
        Optional.ofNullable(given.get(Facts.TO_VERSION))
            .or(() -> entry.map(Upgrade::toVersion))
            .or(() -> Optional.ofNullable(upgrade.toVersion()))
            .or(() -> commonest(changes.stream().map(change -> change.state().value())))
            .or(
                () ->
                    restingVersion(upgrade.span().to())
                        .filter(any -> upgrade.result() == Upgrade.Result.COMPLETED))
            .or(() -> commonest(messages(upgrade).flatMap(UpgradeVersions::target)))
            .or(
                () ->
                    commonest(
                        ofLastOperator.stream()
                            .flatMap(signal -> messagesOf(signal, upgrade))
                            .flatMap(UpgradeVersions::target)));
    return upgrade.withVersions(from.orElse(null), to.orElse(null));
  }

  /**
   * Judges a time of Progressing that ends at the version at which it began. It is an upgrade that
   * was given up if another version was its target. Otherwise the CVO only restarted, and the
   * result is empty.
   */
  Optional<Upgrade> unlessRestart(Upgrade upgrade) {
    Optional<String> before =
        restingVersion(upgrade.span().from() - 1)
            .or(
                () ->
                    context
                        .all(Fact.class)
                        .filter(fact -> fact.key().equals(Facts.FROM_VERSION))
                        .map(Fact::value)
                        .findFirst());
    if (upgrade.result() != Upgrade.Result.COMPLETED
        || before.isEmpty()
        || !before.equals(restingVersion(upgrade.span().to()))) {
      return Optional.of(upgrade);
    }
    return messages(upgrade)
        .flatMap(UpgradeVersions::target)
        .filter(target -> !target.equals(before.get()))
        .findFirst()
        .map(
            target ->
                upgrade
                    .withVersions(before.get(), target)
                    .withResult(
                        Upgrade.Result.FAILED,
                        "it was given up, and the cluster is at " + before.get() + " again"));
  }

  /**
   * A table that is newer than ClusterVersion's history may show that its last entry has completed.
   */
  Upgrade endedIfAtTarget(Upgrade upgrade) {
    long last = context.end() - 1;
    if (upgrade.result() != Upgrade.Result.RUNNING
        || progressing.is(Names.FALSE).at(last) < Truth.SURE
        || restingVersion(last)
            .filter(
                version ->
                    version.equals(upgrade.toVersion()) && !version.equals(upgrade.fromVersion()))
            .isEmpty()
        || context.snapshots().of(Subject.CLUSTER_VERSION).stream()
            .noneMatch(placed -> placed.snapshot().partial())) {
      return upgrade;
    }
    long end = Math.max(upgrade.span().from() + 1, progressing.is(Names.FALSE).stepAt(last).from());
    return Upgrades.of(
            new Span(upgrade.span().from(), end), false, upgrade.basis(), upgrade.source())
        .withVersions(upgrade.fromVersion(), upgrade.toVersion())
        .withResult(Upgrade.Result.COMPLETED, "");
  }

  private Optional<String> restingVersion(long tick) {
    return Optional.ofNullable(progressing.at(tick))
        .flatMap(segment -> AT_REST.matcher(segment.state().messageOrEmpty()).results().findFirst())
        .map(found -> found.group(1));
  }

  private static Stream<String> messagesOf(Signal signal, Upgrade upgrade) {
    return signal.within(upgrade.span()).stream()
        .flatMap(segment -> Stream.ofNullable(segment.state().message()));
  }

  private static Stream<String> target(String message) {
    return TARGET.matcher(message).results().limit(1).map(found -> found.group(1));
  }

  /** The opening marker may name the wrong version, or none. The closing one has it right. */
  private Stream<String> messages(Upgrade upgrade) {

    return Stream.concat(
        messagesOf(progressing, upgrade),
        context
            .all(Marker.class)
            .filter(m -> m.mark() == MarkerType.COMPLETE && Ticks.of(m.at()) == upgrade.span().to())
            .map(Marker::text));
  }

  private static Optional<String> commonest(Stream<String> versions) {
    Map<String, Long> counts =
        versions
            .filter(version -> Versions.release(version) != null)
            .collect(Collectors.groupingBy(v -> v, TreeMap::new, Collectors.counting()));
    return counts.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
  }
}
