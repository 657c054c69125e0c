package io.holdfast.report.html;

import io.holdfast.report.prose.TextEscaper;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The texts of a chart, each stored once and named by its index. */
final class TextTable {
  /**
   * The most characters that all optional texts together may have. Beyond it, the longest are cut.
   */
  private static final int MAX_TOTAL_LENGTH = 300_000;

  private static final int MIN_CUT_LENGTH = 120;

  private final Map<String, Integer> indexes = new LinkedHashMap<>();
  private final Set<String> keptWhole = new HashSet<>();

  int whole(@Nullable String text) {
    keptWhole.add(Objects.toString(text, ""));
    return mayBeCut(text);
  }

  int mayBeCut(@Nullable String text) {
    return indexes.computeIfAbsent(Objects.toString(text, ""), key -> indexes.size());
  }

  /** The texts in the order of their indexes, with each line escaped. */
  List<String> texts() {
    int maxLength = maxLength();
    return indexes.keySet().stream()
        .map(
            text ->
                keptWhole.contains(text)
                    ? text
                    : StringUtils.abbreviateMiddle(text, " ... ", maxLength))
        .map(text -> text.lines().map(TextEscaper::line).collect(Collectors.joining("\n")))
        .toList();
  }

  private int maxLength() {
    int[] lengths =
        indexes.keySet().stream()
            .filter(text -> !keptWhole.contains(text))
            .mapToInt(String::length)
            .toArray();
    int maxLength = 1 << 13;
    while (maxLength > MIN_CUT_LENGTH && totalLength(lengths, maxLength) > MAX_TOTAL_LENGTH) {
      maxLength = maxLength * 3 / 4;
    }
    return maxLength;
  }

  private static long totalLength(int[] lengths, int maxLength) {
    return IntStream.of(lengths).mapToLong(length -> Math.min(maxLength, length)).sum();
  }
}
