package io.holdfast.rules;

import io.holdfast.timeline.Timestamps;
import io.holdfast.timeline.Versions;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How the values of a signal or a fact are ordered. Dates and times are ordered as such in each.
 */
public enum ValueOrder {
  /** By the leading numbers alone, so that 4.21.0-rc.1 is not before 4.21. */
  RELEASES,
  /** As semantic versions, in which 4.21.0-rc.1 is before 4.21.0. */
  VERSIONS,
  /** As numbers or Kubernetes quantities such as 500m, and otherwise as versions. */
  NUMBERS;

  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern QUANTITY =
      Pattern.compile(
          "([+-]?\\d{1,30}+(?:\\.\\d{1,30}+)?(?:[eE][+-]?\\d\\d?)?)(m|[kMGTP]|[KMGTP]i)?");
  private static final Pattern VERSION_NAME =
      Pattern.compile("(?i).*(version|release|csv|image|tag).*");

  /** For a field of an object, by the name of its signal or by its path. */
  public static ValueOrder ofField(String name) {
    return VERSION_NAME.matcher(name).matches() ? VERSIONS : NUMBERS;
  }

  /** Empty if the two cannot be ordered. */
  public OptionalInt compare(String left, String right) {
    if (DATE.matcher(left).matches() && DATE.matcher(right).matches()) {
      return OptionalInt.of(left.compareTo(right));
    }
    if (this == RELEASES) {
      return Versions.compare(left, right);
    }
    if (DATE.matcher(left).lookingAt() || DATE.matcher(right).lookingAt()) {
      Instant first = time(left);
      Instant second = time(right);
      return first == null || second == null
          ? OptionalInt.empty()
          : OptionalInt.of(first.compareTo(second));
    }
    BigDecimal first = number(left);
    BigDecimal second = number(right);
    return first != null && second != null
        ? OptionalInt.of(first.compareTo(second))
        : Versions.compareWhole(left, right);
  }

  boolean equal(String left, String right) {
    BigDecimal first = number(left);
    BigDecimal second = first == null ? null : number(right);
    return (first != null && second != null) ? first.compareTo(second) == 0 : left.equals(right);
  }

  private static @Nullable Instant time(String text) {
    return Timestamps.tryParse(DATE.matcher(text).matches() ? text + "T00:00:00Z" : text);
  }

  private @Nullable BigDecimal number(String text) {
    Matcher parts = this == NUMBERS ? QUANTITY.matcher(text) : null;
    if (parts == null || !parts.matches()) {
      return null;
    }
    BigDecimal number = new BigDecimal(parts.group(1));
    String unit = parts.group(2);
    if (unit == null || unit.equals("m")) {
      return unit == null ? number : number.movePointLeft(3);
    }
    return number.multiply(
        BigDecimal.valueOf(unit.length() == 2 ? 1024 : 1000)
            .pow(1 + "KMGTP".indexOf(Character.toUpperCase(unit.charAt(0)))));
  }
}
