package io.holdfast.read.syntax;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A string as Go's {@code %q} prints it. {@code end} is the index after its closing quote. */
public record GoString(String text, int end) {
  private static final String ESCAPES = "abfnrtv";
  private static final String ESCAPED = "\007\b\f\n\r\t\013";

  /** Reads the string whose opening quote is at the index; null if it never closes. */
  public static @Nullable GoString at(String source, int index) {
    if (index >= source.length() || source.charAt(index) != '"') {
      return null;
    }
    StringBuilder text = new StringBuilder();
    int i = index + 1;
    while (i < source.length() && source.charAt(i) != '"') {
      if (source.charAt(i) == '\\' && i + 1 < source.length()) {
        i = unescape(source, i + 1, text);
      } else {
        text.append(source.charAt(i++));
      }
    }
    return i < source.length() ? new GoString(text.toString(), i + 1) : null;
  }

  private static int unescape(String source, int at, StringBuilder text) {
    char code = source.charAt(at);
    int end = at + 1 + (code == 'x' ? 2 : code == 'u' ? 4 : code == 'U' ? 8 : 0);
    if (end > at + 1
        && end <= source.length()
        && source.substring(at + 1, end).chars().allMatch(HexFormat::isHexDigit)) {
      int point = HexFormat.fromHexDigits(source, at + 1, end);
      text.appendCodePoint(Character.isValidCodePoint(point) ? point : 0xfffd);
      return end;
    }
    int simple = ESCAPES.indexOf(code);
    text.append(simple < 0 ? code : ESCAPED.charAt(simple));
    return at + 1;
  }
}
