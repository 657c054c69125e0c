package io.holdfast.report.prose;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shortens a cluster's messages in the middle, because a wrapped error ends with its cause. */
final class Messages {
  private static final String GAP = " ... ";

  private Messages() {}

  /**
   * At most {@code maxLines} lines: the first ones and the last, each of at most {@code width}
   * characters.
   */
  static Stream<String> lines(@Nullable String message, int maxLines, int width) {
    List<String> lines =
        Objects.toString(message, "").lines().filter(line -> !line.isBlank()).toList();
    if (lines.size() <= maxLines || maxLines == 0) {
      return lines.stream().limit(maxLines).map(line -> shorten(line, width));
    }
    return Stream.concat(
            lines.stream().limit(maxLines - 1L),
            Stream.of(GAP.stripLeading() + lines.get(lines.size() - 1)))
        .map(line -> shorten(line, width));
  }

  static String shorten(String line, int width) {
    int[] points = line.codePoints().toArray();
    int head = (width - GAP.length()) * 2 / 5;
    int tail = width - GAP.length() - head;
    return points.length <= width
        ? line
        : new String(points, 0, head) + GAP + new String(points, points.length - tail, tail);
  }
}
