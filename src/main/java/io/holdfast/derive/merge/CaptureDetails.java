package io.holdfast.derive.merge;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.SnapshotTimes.PlacedSnapshot;
import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Observation.UpdateEntry;
import io.holdfast.timeline.Names;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds each subject's details at the capture, and marks those that may be much older. */
final class CaptureDetails {
  private final DerivationContext context;
  private final Set<String> watchFiles;

  /** The versions in ClusterVersion's history that a completed upgrade has replaced. */
  private final Set<String> replacedVersions = new HashSet<>();

  CaptureDetails(DerivationContext context) {
    this.context = context;
    this.watchFiles =
        context
            .all(Coverage.class)
            .filter(watch -> watch.extent() == Extent.STREAM)
            .map(watch -> watch.source().path())
            .collect(Collectors.toSet());
    Optional<UpdateEntry> last =
        context.all(UpdateEntry.class).max(Comparator.comparing(UpdateEntry::started));
    if (last.isPresent() && last.get().completed()) {
      context.all(UpdateEntry.class).forEach(entry -> replacedVersions.add(entry.version()));
      replacedVersions.remove(last.get().version());
    }
  }

  Map<String, String> of(PlacedSnapshot current) {
    Snapshot last = current.snapshot();
    // A watch may have died, unless another file that is no older shows the same resourceVersion.
    boolean confirmed =
        context.snapshots().of(last.subject()).stream()
            .anyMatch(
                other ->
                    !watchFiles.contains(other.snapshot().source().path())
                        && other.earliest() >= current.earliest()
                        && Objects.equals(other.snapshot().revision(), last.revision()));
    Map<String, String> details = joined(last);
    if (!confirmed || showsReplacedVersion(last)) {
      details.put(DetailKeys.MAY_BE_OLD, "true");
    }
    return details;
  }

  /**
   * The parts of one object in a paste complete each other. One that is no fragment is enough for a
   * pass.
   */
  private Map<String, String> joined(Snapshot first) {
    Map<String, String> details = new TreeMap<>(first.details());
    for (PlacedSnapshot part : context.snapshots().of(first.subject())) {
      if (part.current()) {
        boolean fragment =
            details.containsKey(DetailKeys.FRAGMENT) && part.snapshot().has(DetailKeys.FRAGMENT);
        details.putAll(part.snapshot().details());
        if (!fragment) {
          details.remove(DetailKeys.FRAGMENT);
        }
      }
    }
    if (!first.partial()) {
      details.remove(DetailKeys.PARTIAL);
    }
    return details;
  }

  /** For a subject that has no snapshot at the capture: what rules select it by. */
  static Map<String, String> lasting(List<PlacedSnapshot> snapshots) {
    Map<String, String> details =
        new TreeMap<>(
            snapshots.isEmpty()
                ? Map.of()
                : snapshots.get(snapshots.size() - 1).snapshot().details());
    details.keySet().retainAll(DetailKeys.LASTING);
    return details;
  }

  private boolean showsReplacedVersion(Snapshot snapshot) {
    return snapshot.subject().isOperator()
        && snapshot
            .valueOf(Names.VERSION)
            .filter(reading -> replacedVersions.contains(reading.state().value()))
            .isPresent();
  }
}
