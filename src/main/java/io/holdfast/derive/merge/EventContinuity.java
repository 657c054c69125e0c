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
 * How long a value holds on an operator's own word. Events get lost, so it holds only up to a next
 * record that starts from it.
 *
 * @param folded true where repeats of an event hide changes
 */
record EventContinuity(OpenShiftKnowledge knowledge, String signal, Truth folded) {
  /** How surely a point's value holds up to the next point; null if that time is unknown. */
  @Nullable Basis link(Point point, Point next, boolean abnormal) {
    boolean told = point.told() != null || next.told() != null;
    if (signal.equals(Names.VERSION)
        && (told || (point.role() == Role.READ && next.role() == Role.READ))) {
      // An operator does not change its version and change it back.
      return point.value().equals(before(next)) ? Basis.INFERRED : null;
    }
    if (!told) {
      return null;
    }
    Span between = new Span(point.at(), next.at());
    boolean oneLog =
        point.told() == Channel.LOG && next.source().path().equals(point.source().path());
    boolean pair = point.told() == Channel.IMPLIED && point.value().equals(Names.TRUE);
    if (!oneLog
        && ((!pair && between.longerThan(knowledge.eventsLiveFor())) || folded.max(between) > 0)) {
      return null;
    }
    if (next.role() == Role.SINCE) {
      // The closing event is lost, and the snapshot closes the spell.
      return abnormal && !next.value().equals(point.value()) ? Basis.INFERRED : null;
    }
    if (!point.value().equals(before(next))) {
      return null;
    }
    // A whole spell, with both its events, may be lost in what seems a quiet time.
    return abnormal && point.told() != null ? point.basis() : Basis.INFERRED;
  }

  private static @Nullable String before(Point next) {
    return switch (next.role()) {
      case EDGE -> next.previous() != null ? next.previous() : Names.opposite(next.value());
      case READ -> next.value();
      case GUESSED, RESTATED, SINCE, LOST -> null;
    };
  }
}
