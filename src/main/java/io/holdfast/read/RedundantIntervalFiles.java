package io.holdfast.read;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.read.core.FileNames;
import io.holdfast.source.Entry;
import java.util.HashSet;
import java.util.Set;

/**
 * A CI job keeps a dozen large subsets of each monitor run's intervals, with the timestamp of the
 * run's {@code e2e-events} file. Once that file has been read completely, they are not opened.
 */
final class RedundantIntervalFiles {
  private static final String ORIGINAL = "e2e-events_";

  private final Set<String> runsRead = new HashSet<>();

  void wasRead(Entry entry, FileEvidence file) {
    if (entry.name().startsWith(ORIGINAL)
        && FileNames.timestamp(entry) != null
        && file.all(Coverage.class).anyMatch(coverage -> coverage.extent() == Extent.COMPLETE)) {
      runsRead.add(runOf(entry));
    }
  }

  boolean isRedundant(Entry entry) {
    return !runsRead.isEmpty()
        && !entry.name().startsWith(ORIGINAL)
        && (FileNames.isCompleteIntervalFile(entry) || FileNames.isChart(entry))
        && runsRead.contains(runOf(entry));
  }

  private static String runOf(Entry entry) {
    return entry.folder() + FileNames.timestamp(entry);
  }
}
