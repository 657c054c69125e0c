package io.holdfast.rules.forms;

import io.holdfast.timeline.Durations;
import java.math.BigDecimal;
import java.time.Duration;

/** Words a length and the bound that it broke, so that the two can be compared. */
final class Bounds {
  private static final Duration IN_SECONDS_BELOW = Duration.ofMinutes(2);

  private Bounds() {}

  static String text(Duration length) {
    return length.compareTo(IN_SECONDS_BELOW) < 0
        ? BigDecimal.valueOf(length.toMillis(), 3).stripTrailingZeros().toPlainString() + "s"
        : Durations.exact(length);
  }

  /** Rounded, unless it is short or would then look like its bound. */
  static String text(Duration length, Duration bound) {
    String rounded = Durations.format(length);
    return length.compareTo(IN_SECONDS_BELOW) < 0 || rounded.equals(Durations.format(bound))
        ? text(length)
        : rounded;
  }

  static String over(Duration limit) {
    return ", over the " + text(limit) + " allowed";
  }
}
