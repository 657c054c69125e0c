package io.holdfast.timeline;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Compares release versions by their leading numbers. */
public final class Versions {
  private static final Pattern NUMBERS =
      Pattern.compile("v?(\\d{1,9}+(?:\\.\\d{1,9}+){0,3}+)(?!\\d)");

  private static final Pattern WHOLE =
      Pattern.compile(
          "(?:[^\\s@]*:v?|[a-z][a-z0-9.-]*?[.-]v|v?)(\\d++(?:\\.\\d++)*+)(?:-([\\w.-]++))?(?:\\+[\\w.-]++)?");

  private Versions() {}

  /** The major and minor of a version, such as 4.21. */
  public static @Nullable String release(@Nullable String version) {
    List<Integer> numbers = version == null ? List.of() : numbers(version);
    return numbers.size() < 2 ? null : numbers.get(0) + "." + numbers.get(1);
  }

  /** Orders two versions, so that 4.9 is before 4.10. Empty if either cannot be parsed. */
  public static OptionalInt compare(String left, String right) {
    List<Integer> a = numbers(left);
    List<Integer> b = numbers(right);
    if (a.isEmpty() || b.isEmpty()) {
      return OptionalInt.empty();
    }
    for (int i = 0; i < Math.max(a.size(), b.size()); i++) {
      int order = Integer.compare(i < a.size() ? a.get(i) : 0, i < b.size() ? b.get(i) : 0);
      if (order != 0) {
        return OptionalInt.of(order);
      }
    }
    return OptionalInt.of(0);
  }

  /**
   * Orders two semantic versions, so that 1.2.0-rc.1 is before 1.2.0. Each may stand at the end of
   * a CSV's name or of an image's. Empty if either is no version.
   */
  public static OptionalInt compareWhole(String left, String right) {
    Matcher first = WHOLE.matcher(left);
    Matcher second = WHOLE.matcher(right);
    if (!first.matches() || !second.matches()) {
      return OptionalInt.empty();
    }
    OptionalInt order = compare(first.group(1), second.group(1));
    if (order.orElse(1) != 0) {
      return order;
    }
    if (first.group(2) == null || second.group(2) == null) {
      return OptionalInt.of(Boolean.compare(first.group(2) == null, second.group(2) == null));
    }
    return OptionalInt.of(
        Arrays.compare(
            first.group(2).split("[.-]", -1),
            second.group(2).split("[.-]", -1),
            Comparator.comparing(
                part -> part.matches("\\d++") ? StringUtils.leftPad(part, 30, '0') : part)));
  }

  /**
   * Whether {@code to} is older. Builds of one version are compared only within one stream, such as
   * nightly.
   */
  public static boolean isRollback(@Nullable String from, @Nullable String to) {
    if (from == null || to == null) {
      return false;
    }
    int order = compare(from, to).orElse(0);
    boolean comparable =
        from.replaceAll("\\d", "").equals(to.replaceAll("\\d", ""))
            || (!from.contains("-0.") && !to.contains("-0."));
    return order > 0 || (order == 0 && comparable && compareWhole(from, to).orElse(0) > 0);
  }

  /** Patch, Minor, Major or Architecture; null if either version is unknown. */
  public static @Nullable String upgradeKind(@Nullable String from, @Nullable String to) {
    if (from == null || to == null || release(from) == null || release(to) == null) {
      return null;
    }
    if (from.equals(to) && numbers(to).size() > 2) {
      return "Architecture";
    }
    if (!numbers(from).get(0).equals(numbers(to).get(0))) {
      return "Major";
    }
    return Objects.equals(release(from), release(to)) ? "Patch" : "Minor";
  }

  /** The kind of a planned upgrade: as {@link #upgradeKind}, or Rollback, or SkipsRelease. */
  public static @Nullable String targetKind(@Nullable String from, @Nullable String to) {
    String kind = upgradeKind(from, to);
    if (from == null || to == null || kind == null) {
      return null;
    }
    List<Integer> present = numbers(from);
    List<Integer> target = numbers(to);
    // A target such as 4.20 means any patch of that release.
    if (compare(to, target.size() > 2 ? from : Objects.toString(release(from))).orElse(0) < 0) {
      return "Rollback";
    }
    int majors = target.get(0) - present.get(0);
    return majors > 1 || (majors == 0 && target.get(1) - present.get(1) > 1)
        ? "SkipsRelease"
        : kind;
  }

  private static List<Integer> numbers(String version) {
    Matcher matcher = NUMBERS.matcher(version);
    return matcher.lookingAt()
        ? Stream.of(matcher.group(1).split("\\.", -1)).map(Integer::valueOf).toList()
        : List.of();
  }
}
