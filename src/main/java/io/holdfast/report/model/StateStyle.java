package io.holdfast.report.model;

/** How a chart draws a state. {@link SignalStyles} chooses it. */
public enum StateStyle {
  ABSENT,
  QUIET,
  BAND,
  PAUSED,
  BUSY,
  FAULT,
  DOWN;

  /** Whether the subject is not at rest and well. */
  public boolean standsOut() {
    return compareTo(QUIET) > 0;
  }

  public boolean isTrouble() {
    return this == FAULT || this == DOWN;
  }
}
