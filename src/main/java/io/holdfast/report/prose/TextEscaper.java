package io.holdfast.report.prose;

import java.util.List;
import java.util.Locale;

/** Escapes text from a recording, so that it cannot control a terminal or reorder a line. */
public final class TextEscaper {
  private TextEscaper() {}

  /** Returns the text on one line, with every control and direction character escaped. */
  public static String line(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int point : text.codePoints().toArray()) {
      if (point == '\n' || point == '\t') {
        safe.append(point == '\n' ? "\\n" : " ");
      } else if (isUnsafe(point)) {
        safe.append(String.format(Locale.ROOT, "\\u%04x", point));
      } else {
        safe.appendCodePoint(point);
      }
    }
    return safe.toString();
  }

  /** Escapes the text, and abbreviates it to at most {@code width} code points. */
  public static String line(String text, int width) {
    String line = line(text);
    return line.codePointCount(0, line.length()) <= width
        ? line
        : line.substring(0, line.offsetByCodePoints(0, width - 3)) + "...";
  }

  public static List<List<String>> rows(List<List<String>> table) {
    return table.stream().map(row -> row.stream().map(TextEscaper::line).toList()).toList();
  }

  public static boolean isUnsafe(int point) {
    int type = Character.getType(point);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.SURROGATE
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR
        || point == 0xfffe
        || point == 0xffff;
  }
}
