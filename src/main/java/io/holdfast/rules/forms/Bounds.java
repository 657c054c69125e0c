package io.holdfast.rules.forms;

import io.holdfast.timeline.Durations;
import java.math.BigDecimal;
import java.time.Duration;

/** Words a length and the bound that it broke, in the same unit and without rounding. */
final class Bounds {
  private static final Duration IN_SECONDS_BELOW = Duration.ofMinutes(2);

  private Bounds() {}

  static String text(Duration length) {
    return length.compareTo(IN_SECONDS_BELOW) < 0
        ? BigDecimal.valueOf(length.toMillis(), 3).stripTrailingZeros().toPlainString() + "s"
        : Durations.exact(length);
  }

  static String over(Duration limit) {
    return ", over the " + text(limit) + " allowed";
  }
}
