package io.holdfast.read.monitor.scan;

import io.holdfast.source.ByteSearch;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/** Decodes strings that {@link JsonBytes} has validated, and caches them, as most soon repeat. */
final class JsonStrings {
  private static final int SLOT_BITS = 13;
  private static final int LONGEST_KEPT = 256;

  private final byte[] bytes;
  private final byte[][] raw = new byte[1 << SLOT_BITS][];
  private final String[] decoded = new String[1 << SLOT_BITS];

  JsonStrings(byte[] bytes) {
    this.bytes = bytes;
  }

  /** The string whose content, escapes and all, lies between two indexes. */
  String at(int start, int end) {
    int length = end - start;
    if (length == 0 || length > LONGEST_KEPT) {
      return length == 0 ? "" : decode(start, end);
    }
    long hash =
        length < Long.BYTES
            ? ByteSearch.at(bytes, start) << (Long.SIZE - Byte.SIZE * length)
            : ByteSearch.at(bytes, start)
                + 31 * ByteSearch.at(bytes, start + (length - Long.BYTES) / 2)
                + 961 * ByteSearch.at(bytes, end - Long.BYTES);
    int slot = (int) (((hash ^ (hash >>> 32)) * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - SLOT_BITS));
    byte[] known = raw[slot];
    if (known == null
        || known.length != length
        || !ByteSearch.startsWith(bytes, start, end, known)) {
      raw[slot] = Arrays.copyOfRange(bytes, start, end);
      decoded[slot] = decode(start, end);
    }
    return decoded[slot];
  }

  private String decode(int start, int end) {
    String text = new String(bytes, start, end - start, StandardCharsets.UTF_8);
    int slash = text.indexOf('\\');
    if (slash < 0) {
      return text;
    }
    StringBuilder plain = new StringBuilder(text.length());
    int done = 0;
    for (; slash >= 0; slash = text.indexOf('\\', done)) {
      char letter = text.charAt(slash + 1);
      plain.append(text, done, slash);
      done = slash + (letter == 'u' ? 6 : 2);
      plain.append(
          letter == 'u'
              ? (char) HexFormat.fromHexDigits(text, slash + 2, done)
              : "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(letter)));
    }
    return plain.append(text, done, text.length()).toString();
  }
}
