package io.holdfast.report.model;

import static java.util.Objects.requireNonNull;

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
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A recording's changes, with the dossier that lets it be saved.
 *
 * @param subjects those that were asked about
 * @param time the time that was asked about
 * @param around the moment at the middle of that time, if one was asked about
 */
public record TimelineReport(
    Recording recording,
    ClusterEvidence dossier,
    List<Subject> subjects,
    Span time,
    @Nullable Long around,
    List<Change> changes) {
  /** A signal takes a value. The segment's span reaches as far as that value is known to hold. */
  public record Change(Subject subject, String signal, Segment segment) {}

  /** Lists the changes of the recorded signals, in time order. */
  public static TimelineReport of(
      Recording recording,
      ClusterEvidence dossier,
      Selection narrowing,
      @Nullable FocusTime around,
      Function<Span, String> spanFormat) {
    Long moment = around == null ? null : around.resolve(recording, spanFormat);
    Span time =
        around == null || moment == null
            ? narrowing.time(recording)
            : new Span(
                    moment - Ticks.of(around.reach()),
                    moment + Ticks.of(around.reach().plusMillis(1)) - 1)
                .intersect(narrowing.time(recording));
    List<Subject> subjects =
        recording.subjects().keySet().stream().filter(narrowing::keeps).toList();
    List<Change> changes = new ArrayList<>();
    for (Subject subject : subjects) {
      recording
          .history(subject)
          .signals()
          .forEach(
              (name, signal) -> {
                if (!Names.isDerived(name)) {
                  changes(signal, false).stream()
                      .filter(segment -> time.contains(segment.span().from()))
                      .forEach(segment -> changes.add(new Change(subject, name, segment)));
                }
              });
    }
    changes.sort(Comparator.comparing(change -> Ticks.instant(change.segment().span().from())));
    return new TimelineReport(recording, dossier, subjects, time, moment, changes);
  }

  /** Whether there is nothing to show. */
  public boolean isEmpty() {
    return changes.isEmpty() && inForce().isEmpty();
  }

  /** What was away from its normal value at the moment asked about, from when it began. */
  public List<Change> inForce() {
    List<Change> found = new ArrayList<>();
    for (Subject subject : around == null ? List.<Subject>of() : subjects) {
      for (String name : StateStyle.DRAWN) {
        changes(recording.signal(subject, name), false).stream()
            .filter(
                one ->
                    one.span()
                        .overlaps(
                            new Span(requireNonNull(around), Ticks.lastOf(Ticks.instant(around)))))
            .filter(
                one ->
                    one.basis() != Basis.HINTED
                        && StateStyle.of(name, one.state(), recording.normal(subject, name))
                            != StateStyle.QUIET)
            .forEach(one -> found.add(new Change(subject, name, one)));
      }
    }
    return found;
  }

  /** With {@code finely}, a new reason, a new basis or a gap is a change too. */
  public static List<Segment> changes(Signal signal, boolean finely) {
    List<Segment> changes = new ArrayList<>();
    for (Segment next : signal.segments()) {
      Segment last = changes.isEmpty() ? null : changes.get(changes.size() - 1);
      if (last == null
          || !last.is(next.value())
          || (finely
              && (last.span().to() != next.span().from()
                  || last.basis() != next.basis()
                  || !Objects.equals(last.state().reason(), next.state().reason())))) {
        changes.add(next);
      } else if (last.span().to() == next.span().from()) {
        changes.set(changes.size() - 1, last.over(last.span().hull(next.span())));
      }
    }
    return changes;
  }
}
