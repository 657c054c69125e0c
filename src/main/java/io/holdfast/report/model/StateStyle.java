package io.holdfast.report.model;

import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a chart draws a state, from the mildest to the worst. */
public enum StateStyle {
  QUIET,
  BAND,
  BUSY,
  FAULT,
  DOWN;

  /** The signals that a lane shows whenever its subject has them, from top to bottom. */
  public static final List<String> DRAWN =
      List.of(
          Names.AVAILABLE,
          "Ready",
          "Installed",
          Names.PHASE,
          Names.DEGRADED,
          Names.FAILING,
          Names.PROGRESSING,
          "Updating",
          Names.UPDATE);

  /** {@code normal} is the signal's value in a healthy cluster, or null if that is unknown. */
  public static StateStyle of(String signal, State state, @Nullable String normal) {
    String value = state.value();
    if (value.equals(Names.ABSENT) || value.equals(Names.NONE) || value.equals(normal)) {
      return QUIET;
    }
    return switch (signal) {
      case Names.VERSION -> QUIET;
      case Names.AVAILABLE, "Ready", "Installed" -> value.equals(Names.TRUE) ? QUIET : DOWN;
      case Names.PHASE ->
          value.equals(Names.SUCCEEDED) ? QUIET : value.equals(Names.FAILED) ? DOWN : BUSY;
      case Names.DEGRADED, Names.FAILING -> value.equals(Names.FALSE) ? QUIET : FAULT;
      // OLM v1 reports Progressing=True with this reason when it is idle.
      case Names.PROGRESSING ->
          value.equals(Names.FALSE) || Names.SUCCEEDED.equals(state.reason()) ? QUIET : BUSY;
      default -> value.equals(Names.FALSE) && normal == null ? QUIET : BUSY;
    };
  }
}
