package io.holdfast.derive.merge;

import io.holdfast.evidence.Observation.Channel;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import org.jspecify.annotations.Nullable;

/**
 * One record of a signal's value at one time.
 *
 * @param previous the value just before, if the record names it
 * @param holds the tick up to which the record itself proves the value
 * @param channel where the operator reported it; null for what a watch or a snapshot saw
 */
public record Point(
    long at,
    State state,
    @Nullable String previous,
    Role role,
    long holds,
    Basis basis,
    @Nullable Channel channel,
    FileLocation source) {
  /** What a point shows about the time before it. */
  public enum Role {
    /** The value changed here. */
    EDGE,
    /** It may have changed: a monitor reported this value first, and guessed the previous one. */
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

  /** A change that was observed, from a source other than an operator's own report. */
  static Point edge(
      long at, State state, @Nullable String previous, long holds, FileLocation source) {
    return new Point(at, state, previous, Role.EDGE, holds, Basis.OBSERVED, null, source);
  }

  /** The value that this point proves for the time just before it, if any. */
  @Nullable String valueBefore() {
    return switch (role) {
      case EDGE -> previous != null ? previous : Names.opposite(value());
      case READ -> value();
      case GUESSED, RESTATED, SINCE, LOST -> null;
    };
  }

  String value() {
    return state.value();
  }

  Point at(long tick) {
    return new Point(tick, state, previous, role, holds, basis, channel, source);
  }

  Point holding(long until) {
    return new Point(at, state, previous, role, Math.max(holds, until), basis, channel, source);
  }

  /** Returns this point, completed from a less direct record of the same change. */
  Point merged(Point other) {
    String before = previous != null ? previous : other.previous;
    Basis better = basis.grade() >= other.basis.grade() ? basis : other.basis;
    State filled = state.filledFrom(other.state);
    return new Point(
        at, filled, before, role, Math.max(holds, other.holds), better, channel, source);
  }
}
