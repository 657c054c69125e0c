package io.holdfast.derive.merge;

import io.holdfast.derive.merge.Point.Role;
import io.holdfast.evidence.Observation.Channel;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import org.jspecify.annotations.Nullable;

/**
 * Decides how long a value that an operator reported holds. Events get lost, so it holds only until
 * a next record that starts from that value.
 *
 * @param aggregated true where an aggregated event hides changes
 */
record EventContinuity(OpenShiftKnowledge knowledge, String signal, Truth aggregated) {
  /** Returns the basis on which a value holds until the next point; null if that is unknown. */
  @Nullable Basis link(Point point, Point next, boolean abnormal) {
    boolean reported = point.channel() != null || next.channel() != null;
    if (signal.equals(Names.VERSION)
        && (reported || (point.role() == Role.READ && next.role() == Role.READ))) {
      // An operator does not change its version and change it back.
      return point.value().equals(next.valueBefore()) ? Basis.INFERRED : null;
    }
    if (!reported) {
      return null;
    }
    Span between = new Span(point.at(), next.at());
    boolean oneLog =
        point.channel() == Channel.LOG && next.source().path().equals(point.source().path());
    boolean pair = point.channel() == Channel.IMPLIED && point.value().equals(Names.TRUE);
    if (!oneLog
        && ((!pair && between.longerThan(knowledge.eventsLiveFor()))
            || aggregated.max(between) > 0)) {
      return null;
    }
    if (next.role() == Role.SINCE) {
      // The closing event is lost, and the snapshot ends the abnormal span.
      return abnormal && !next.value().equals(point.value()) ? Basis.INFERRED : null;
    }
    if (!point.value().equals(next.valueBefore())) {
      return null;
    }
    // Both events of an abnormal span may have been lost in a time that looks quiet.
    return abnormal && point.channel() != null ? point.basis() : Basis.INFERRED;
  }
}
