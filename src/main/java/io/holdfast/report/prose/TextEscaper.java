package io.holdfast.report.prose;

import java.util.Locale;

/** Keeps text from a recording from acting on whatever shows it. */
public final class TextEscaper {
  private TextEscaper() {}

  /** The text on one line, with every control and direction character spelled out. */
  public static String line(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            point -> {
              if (point == '\n' || point == '\t') {
                safe.append(point == '\n' ? "\\n" : " ");
              } else if (isUnsafe(point)) {
                safe.append(String.format(Locale.ROOT, "\\u%04x", point));
              } else {
                safe.appendCodePoint(point);
              }
            });
    return safe.toString();
  }

  /** The same, cut to a length. */
  public static String line(String text, int longest) {
    String line = line(text);
    return line.codePointCount(0, line.length()) <= longest
        ? line
        : line.substring(0, line.offsetByCodePoints(0, longest - 3)) + "...";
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
