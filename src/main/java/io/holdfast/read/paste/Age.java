package io.holdfast.read.paste;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A length as oc prints it, which is rounded down to its last unit. */
record Age(Duration length, Duration unit) {
  static final String SHAPE = "(?:\\d{1,5}[ydhms]){1,2}+";

  private static final Pattern WHOLE = Pattern.compile(SHAPE);
  private static final Pattern PART = Pattern.compile("(\\d++)([ydhms])");
  private static final long[] SECONDS = {365 * 86_400, 86_400, 3600, 60, 1};
  private static final Duration OLDEST = Duration.ofDays(20 * 365);

  /** Null for other text. */
  static @Nullable Age of(String text) {
    Duration length = Duration.ZERO;
    Duration unit = Duration.ZERO;
    for (Matcher part = PART.matcher(WHOLE.matcher(text).matches() ? text : ""); part.find(); ) {
      unit = Duration.ofSeconds(SECONDS["ydhms".indexOf(part.group(2))]);
      length = length.plus(unit.multipliedBy(Long.parseLong(part.group(1))));
    }
    return unit.isZero() || length.compareTo(OLDEST) > 0 ? null : new Age(length, unit);
  }

  /** Whether this can be a later age of the same thing. */
  boolean follows(@Nullable Age earlier) {
    return earlier != null && length.compareTo(earlier.length) >= 0;
  }

  /**
   * The least time that can have passed since the same thing had an earlier age. It is exact if
   * that age was in seconds.
   */
  Duration since(Age earlier) {
    Duration passed =
        length
            .minus(earlier.length)
            .minus(earlier.unit.toSeconds() > 1 ? earlier.unit : Duration.ZERO);
    return length.compareTo(earlier.length) < 0
        ? length
        : passed.isNegative() ? Duration.ZERO : passed;
  }
}
