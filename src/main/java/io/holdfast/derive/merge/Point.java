package io.holdfast.derive.merge;

import io.holdfast.evidence.Observation.Channel;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.State;
import org.jspecify.annotations.Nullable;

/**
 * One record of a signal's value at one time.
 *
 * @param previous the value just before, if the record names it
 * @param holds the tick up to which the record itself vouches for the value
 * @param told where the operator itself said so; null for what a watch or a snapshot saw
 */
public record Point(
    long at,
    State state,
    @Nullable String previous,
    Role role,
    long holds,
    Basis basis,
    @Nullable Channel told,
    FileLocation source) {
  /** What a point says of the time before it. */
  public enum Role {
    /** The value changed here. */
    EDGE,
    /** It may have: a monitor reported this value first, and guessed at the one before. */
    GUESSED,
    /** A monitor noted the value, changed or not. */
    RESTATED,
    /** A snapshot dates its status to here. */
    SINCE,
    /** A snapshot was taken here. */
    READ,
    /** Nothing is known from here to the next point. */
    LOST
  }

  static Point of(long at, State state, Role role, Basis basis, FileLocation source) {
    return new Point(at, state, null, role, at, basis, null, source);
  }

  String value() {
    return state.value();
  }

  Point at(long tick) {
    return new Point(tick, state, previous, role, holds, basis, told, source);
  }

  Point holding(long until) {
    return new Point(at, state, previous, role, Math.max(holds, until), basis, told, source);
  }

  /** This point, with what a less direct record of the same change adds. */
  Point merged(Point other) {
    String before = previous != null ? previous : other.previous;
    Basis better = basis.grade() >= other.basis.grade() ? basis : other.basis;
    return new Point(
        at,
        state.filledFrom(other.state),
        before,
        role,
        Math.max(holds, other.holds),
        better,
        told,
        source);
  }
}
