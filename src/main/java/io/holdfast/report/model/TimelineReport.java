package io.holdfast.report.model;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.judge.Selection;
import io.holdfast.recording.Recording;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A recording's changes, with the evidence that a saved timeline stores.
 *
 * @param subjects those that the user selected
 * @param time the span that the user selected
 * @param around the tick of {@code --around}, if it was given
 */
public record TimelineReport(
    Recording recording,
    ClusterEvidence evidence,
    List<Subject> subjects,
    Span time,
    @Nullable Long around,
    List<Change> changes) {
  /** A signal takes a value. The segment lasts as long as that value is known to hold. */
  public record Change(Subject subject, String signal, Segment segment) {}

  /** {@code spanFormat} is for the message that rejects an ambiguous {@code --around}. */
  public static TimelineReport of(
      Recording recording,
      ClusterEvidence evidence,
      Selection selection,
      @Nullable FocusTime around,
      Function<Span, String> spanFormat) {
    Long tick = around == null ? null : around.resolve(recording, spanFormat);
    Span time = selection.time(recording);
    if (around != null && tick != null) {
      long end = tick + Ticks.of(around.reach().plusMillis(1)) - 1;
      time = new Span(tick - Ticks.of(around.reach()), end).intersect(time);
    }
    List<Subject> subjects =
        recording.subjects().keySet().stream().filter(selection::keeps).toList();
    List<Change> changes = changes(recording, subjects, time, false);
    return new TimelineReport(recording, evidence, subjects, time, tick, changes);
  }

  /** Like {@link #changes()}, but a new reason, a new basis or a gap is a change too. */
  public List<Change> detailedChanges() {
    return changes(recording, subjects, time, true);
  }

  /** Whether there is nothing to show. */
  public boolean isEmpty() {
    return changes.isEmpty() && abnormalAtFocus().isEmpty();
  }

  /** The signals that are abnormal at {@link #around}, each with the change that made it so. */
  public List<Change> abnormalAtFocus() {
    if (around == null) {
      return List.of();
    }
    Span focus = new Span(around, Ticks.lastOf(Ticks.instant(around)));
    List<Change> found = new ArrayList<>();
    for (Subject subject : subjects) {
      SignalStyles styles = new SignalStyles(recording, subject);
      for (String name : styles.drawn()) {
        merged(recording.signal(subject, name), false).stream()
            .filter(segment -> segment.span().overlaps(focus) && segment.basis() != Basis.HINTED)
            .filter(segment -> styles.of(name, segment).standsOut())
            .forEach(segment -> found.add(new Change(subject, name, segment)));
      }
    }
    return found;
  }

  /** Lists the changes of the signals that are not derived, in time order. */
  private static List<Change> changes(
      Recording recording, List<Subject> subjects, Span time, boolean detailed) {
    List<Change> changes = new ArrayList<>();
    for (Subject subject : subjects) {
      for (Map.Entry<String, Signal> signal : recording.history(subject).signals().entrySet()) {
        // A table that is read back has only what was recorded.
        if (!Names.isDerived(signal.getKey())
            || (!detailed && signal.getKey().equals(Names.HEALTH))) {
          merged(signal.getValue(), detailed).stream()
              .filter(segment -> time.contains(segment.span().from()))
              .forEach(segment -> changes.add(new Change(subject, signal.getKey(), segment)));
        }
      }
    }
    changes.sort(Comparator.comparing(change -> Ticks.instant(change.segment().span().from())));
    return changes;
  }

  /** Keeps the segments that are changes, and extends each over the adjacent ones that are not. */
  private static List<Segment> merged(Signal signal, boolean detailed) {
    List<Segment> changes = new ArrayList<>();
    for (Segment next : signal.segments()) {
      Segment last = changes.isEmpty() ? null : changes.get(changes.size() - 1);
      if (last == null || !last.is(next.value()) || (detailed && differInDetail(last, next))) {
        changes.add(next);
      } else if (last.span().to() == next.span().from()) {
        changes.set(changes.size() - 1, last.over(last.span().hull(next.span())));
      }
    }
    return changes;
  }

  private static boolean differInDetail(Segment last, Segment next) {
    return last.span().to() != next.span().from()
        || last.basis() != next.basis()
        || !Objects.equals(last.state().reason(), next.state().reason());
  }
}
