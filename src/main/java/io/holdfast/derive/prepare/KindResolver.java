package io.holdfast.derive.prepare;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Lifecycle;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Takes the API group out of the ids of each kind whose name no other kind in the evidence has. */
public final class KindResolver {
  private KindResolver() {}

  public static ClusterEvidence resolve(ClusterEvidence evidence) {
    Map<String, Map<String, Kind>> byName = new HashMap<>();
    for (FileEvidence file : evidence.evidence()) {
      for (Observation one : file.observations()) {
        one.objectSubject()
            .map(Subject::kind)
            .filter(kind -> kind.info().isOther())
            .ifPresent(
                kind ->
                    byName
                        .computeIfAbsent(
                            kind.apiName().toLowerCase(Locale.ROOT), name -> new TreeMap<>())
                        .putIfAbsent(kind.info().group(), kind));
      }
    }
    Map<Kind, Kind> renamed = new HashMap<>();
    byName.forEach(
        (name, byGroup) ->
            onlyKind(name, byGroup)
                .ifPresent(
                    only ->
                        byGroup
                            .values()
                            .forEach(kind -> renamed.put(kind, only.withoutGroupInPrefix()))));
    return renamed.isEmpty()
        ? evidence
        : evidence.map(
            file ->
                file.withObservations(
                    file.observations().stream().map(one -> rename(one, renamed)).toList()));
  }

  /** A table or a paste may name a kind without its group. That is then no second kind. */
  private static Optional<Kind> onlyKind(String name, Map<String, Kind> byGroup) {
    Optional<Kind> listed = Kind.named(name);
    List<Kind> kinds =
        byGroup.values().stream()
            .filter(kind -> listed.isPresent() || !kind.info().group().isEmpty())
            .toList();
    // The id without a group always means OpenShift's, OLM's or holdfast's own kind of that name.
    boolean reserved =
        listed.filter(kind -> !kind.info().isOther() || kind.info().extra()).isPresent();
    return kinds.size() == 1 && !reserved ? Optional.of(kinds.get(0)) : Optional.empty();
  }

  private static Observation rename(Observation one, Map<Kind, Kind> renamed) {
    Subject subject =
        one.objectSubject()
            .filter(old -> renamed.containsKey(old.kind()))
            .map(old -> old.withKind(requireNonNull(renamed.get(old.kind()))))
            .orElse(null);
    if (subject != null && one instanceof Snapshot snapshot) {
      return snapshot.withSubject(subject);
    }
    if (subject != null && one instanceof Change change) {
      return change.withSubject(subject);
    }
    return subject != null && one instanceof Lifecycle event
        ? new Lifecycle(subject, event.created(), event.at(), event.source())
        : one;
  }
}
