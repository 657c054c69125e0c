package io.holdfast.report;

import io.holdfast.judge.Narrowing;
import io.holdfast.timeline.Dossier;
import io.holdfast.timeline.History;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Recording;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A recording's changes, with the dossier that lets it be saved. */
public record TimelineReport(Recording recording, Dossier dossier, List<Change> changes) {
  /** A signal takes a value. The segment's span reaches as far as that value is known to hold. */
  public record Change(Subject subject, String signal, Segment segment) {}

  /** Lists the changes of the recorded signals, in time order. */
  public static TimelineReport of(Recording recording, Dossier dossier, Narrowing narrowing) {
    Span time = narrowing.time(recording);
    List<Change> changes = new ArrayList<>();
    for (History history : recording.subjects().values()) {
      for (Map.Entry<String, Signal> signal : history.signals().entrySet()) {
        if (narrowing.keeps(history.subject()) && !Names.isDerived(signal.getKey())) {
          changes(signal.getValue()).stream()
              .filter(segment -> time.contains(segment.span().from()))
              .forEach(
                  segment -> changes.add(new Change(history.subject(), signal.getKey(), segment)));
        }
      }
    }
    changes.sort(Comparator.comparing(change -> Ticks.instant(change.segment().span().from())));
    return new TimelineReport(recording, dossier, changes);
  }

  private static List<Segment> changes(Signal signal) {
    List<Segment> changes = new ArrayList<>();
    for (Segment next : signal.segments()) {
      Segment last = changes.isEmpty() ? null : changes.get(changes.size() - 1);
      if (last == null || !last.is(next.value())) {
        changes.add(next);
      } else if (last.span().to() == next.span().from()) {
        changes.set(changes.size() - 1, last.over(last.span().hull(next.span())));
      }
    }
    return changes;
  }
}
