package io.holdfast.read;

import io.holdfast.source.Entry;
import io.holdfast.timeline.Evidence;
import io.holdfast.timeline.Observation.Extent;
import io.holdfast.timeline.Observation.Watch;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A CI job keeps a dozen large copies and subsets of each phase's intervals. One is enough. */
final class PhaseCopies {
  /** How long before its monitor a test suite may have started, and so stamped its files. */
  private static final Duration SUITE_LEAD = Duration.ofMinutes(15);

  private final List<WholePhase> phases = new ArrayList<>();

  /** A phase that has been read from a complete interval file. */
  private record WholePhase(String folder, Instant stamp, Instant end) {
    boolean makesNeedless(Entry entry, Instant other) {
      return folder.equals(entry.folder())
          && (other.equals(stamp)
              || (other.isAfter(stamp)
                  && other.isBefore(end)
                  && other.isBefore(stamp.plus(SUITE_LEAD))));
    }
  }

  void wasRead(Entry entry, Evidence file) {
    Instant stamp = FileNames.stamp(entry);
    if (stamp != null && FileNames.isComplete(entry)) {
      file.all(Watch.class)
          .filter(watch -> watch.extent() == Extent.COMPLETE)
          .forEach(watch -> phases.add(new WholePhase(entry.folder(), stamp, watch.to())));
    }
  }

  boolean isNeedless(Entry entry) {
    Instant stamp = FileNames.stamp(entry);
    return stamp != null
        && (FileNames.isComplete(entry) || FileNames.isChart(entry))
        && phases.stream().anyMatch(phase -> phase.makesNeedless(entry, stamp));
  }
}
