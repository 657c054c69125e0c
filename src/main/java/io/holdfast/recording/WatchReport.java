package io.holdfast.recording;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Observation.WatchGap;
import io.holdfast.evidence.Observation.WatchStop;
import java.util.List;

/**
 * What went wrong while holdfast itself recorded the cluster. Both lists are empty for any other
 * input.
 */
public record WatchReport(List<WatchGap> gaps, List<WatchStop> stops) {
  public static final WatchReport NONE = new WatchReport(List.of(), List.of());

  public boolean isEmpty() {
    return gaps.isEmpty() && stops.isEmpty();
  }

  public static WatchReport of(ClusterEvidence evidence) {
    return new WatchReport(
        evidence.all(WatchGap.class).toList(), evidence.all(WatchStop.class).toList());
  }
}
