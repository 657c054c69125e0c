package io.holdfast.derive.upgrade;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Marker;
import io.holdfast.evidence.Observation.MarkerType;
import io.holdfast.recording.Facts;
import io.holdfast.recording.History;
import io.holdfast.recording.Upgrade;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Versions;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the versions that an upgrade went from and to, in the best record that has them. */
final class UpgradeVersions {
  private static final Pattern TARGET =
      Pattern.compile("(?:Working towards |Unable to apply |version/)(\\d++\\.\\d++\\.[^\\s:]++)");

  private final DerivationContext setting;
  private final Map<Subject, History> subjects;
  private final List<Upgrade> ofHistory;

  UpgradeVersions(
      DerivationContext setting, Map<Subject, History> subjects, List<Upgrade> ofHistory) {
    this.setting = setting;
    this.subjects = subjects;
    this.ofHistory = ofHistory;
  }

  Upgrade fill(Upgrade upgrade) {
    Optional<Upgrade> entry =
        ofHistory.stream()
            .filter(e -> e.span().overlaps(upgrade.span()))
            .max(Comparator.comparing(e -> e.span().intersect(upgrade.span()).length()));
    List<Change> changes = setting.versionChanges(upgrade.span()).toList();
    Map<String, String> given = setting.dossier().given().facts();
    Optional<String> from =
        Optional.ofNullable(given.get(Facts.FROM_VERSION))
            .or(() -> entry.map(Upgrade::fromVersion))
            .or(
                () ->
                    commonest(
                        changes.stream().flatMap(change -> Stream.ofNullable(change.previous()))));
    Optional<String> to =
        Optional.ofNullable(given.get(Facts.TO_VERSION))
            .or(() -> entry.map(Upgrade::toVersion))
            .or(() -> commonest(changes.stream().map(change -> change.state().value())))
            .or(
                () ->
                    commonest(
                        messages(upgrade)
                            .map(TARGET::matcher)
                            .filter(Matcher::find)
                            .map(found -> found.group(1))));
    return upgrade.between(from.orElse(null), to.orElse(null));
  }

  /** The opening marker may name the wrong version, or none. The closing one has it right. */
  private Stream<String> messages(Upgrade upgrade) {
    History clusterVersion = subjects.get(Subject.CLUSTER_VERSION);
    Signal progressing =
        clusterVersion == null ? Signal.UNKNOWN : clusterVersion.signal(Names.PROGRESSING);
    return Stream.concat(
        progressing.within(upgrade.span()).stream()
            .flatMap(segment -> Stream.ofNullable(segment.state().message())),
        setting
            .dossier()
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
