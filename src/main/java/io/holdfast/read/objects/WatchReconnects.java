package io.holdfast.read.objects;

import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Finds where a watch connected again and listed every object anew. It missed what came between.
 *
 * <p>With {@code --output-watch-events} such a listing is a run of ADDED. Without, it is a run in
 * the order of the names in which some object comes again unchanged, which a watch never sends.
 */
final class WatchReconnects {
  private WatchReconnects() {}

  /** Returns the indexes of the events that belong to a listing, and so report no change. */
  static BitSet listings(List<WatchEvent> events) {
    BitSet listed = new BitSet();
    Map<Subject, Snapshot> latest = new HashMap<>();
    int start = 0;
    boolean repeats = false;
    for (int i = 0; i < events.size(); i++) {
      WatchEvent event = events.get(i);
      Snapshot now = event.snapshot();
      if (i > 0 && !follows(events.get(i - 1).snapshot().subject(), now.subject())) {
        start = i;
        repeats = false;
      }
      Snapshot before = latest.put(now.subject(), now);
      if (event.verb() == WatchEvent.Verb.ADDED) {
        listed.set(i);
      } else if (event.verb() == WatchEvent.Verb.UNKNOWN && before != null) {
        boolean same = before.revision() != null && before.revision().equals(now.revision());
        listed.set(
            same && !repeats ? start : i, same || repeats || missesFlap(before, now) ? i + 1 : i);
        repeats |= same;
      }
    }
    return listed;
  }

  /** The API server lists objects in the order of their keys. */
  private static boolean follows(Subject earlier, Subject later) {
    return earlier.is(later.kind()) && earlier.id().compareTo(later.id()) < 0;
  }

  /** Whether a transition time has moved with no change of status, as it does after a flap. */
  private static boolean missesFlap(Snapshot before, Snapshot now) {
    for (SignalValue value : now.readings()) {
      SignalValue old = before.valueOf(value.signal()).orElse(value);
      if (Names.isCondition(value.signal())
          && old.state().value().equals(value.state().value())
          && !Objects.equals(old.since(), value.since())) {
        return true;
      }
    }
    return false;
  }
}
