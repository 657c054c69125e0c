package io.holdfast.read;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.read.core.FileNames;
import io.holdfast.source.Entry;
import java.util.HashSet;
import java.util.Set;

/**
 * A CI job keeps a dozen large subsets of each phase's intervals, under the stamp of the phase's
 * {@code e2e-events} file. Once that has been read whole, they are not opened.
 */
final class RedundantIntervalFiles {
  private static final String ORIGINAL = "e2e-events_";

  private final Set<String> phases = new HashSet<>();

  void wasRead(Entry entry, FileEvidence file) {
    if (entry.name().startsWith(ORIGINAL)
        && FileNames.stamp(entry) != null
        && file.all(Coverage.class).anyMatch(watch -> watch.extent() == Extent.COMPLETE)) {
      phases.add(phaseOf(entry));
    }
  }

  boolean isNeedless(Entry entry) {
    return !phases.isEmpty()
        && !entry.name().startsWith(ORIGINAL)
        && (FileNames.isComplete(entry) || FileNames.isChart(entry))
        && phases.contains(phaseOf(entry));
  }

  private static String phaseOf(Entry entry) {
    return entry.folder() + FileNames.stamp(entry);
  }
}
