package io.holdfast.read.monitor.scan;

import io.holdfast.source.ByteSearch;
import java.util.HexFormat;

/**
 * Validates and skips JSON in UTF-8 without decoding it. It accepts a subset of JSON, and stops at
 * anything else, which is left to the real parser.
 */
public final class JsonBytes {
  public static final int SIZE = 1 << 20;

  /** The deepest that a skipped value may nest. */
  static final int DEEPEST = 8;

  static final int LONGEST_KEY = 1000;
  private static final long SPACES = ' ' * ByteSearch.EACH;

  /** A zero, which JSON allows nowhere, follows the last byte and ends every scan. */
  final byte[] bytes = new byte[SIZE + 4 * Long.BYTES];

  int position;
  int line = 1;

  /** Moves over white space, and returns the byte after it. */
  byte next() {
    position = afterSpace(position);
    return bytes[position];
  }

  int afterSpace(int from) {
    byte[] in = bytes;
    int at = from;
    for (byte found = in[at]; found <= ' '; found = in[at]) {
      if (found == '\n') {
        line++;
        long others = ByteSearch.at(in, ++at) ^ SPACES;
        while (others == 0) {
          at += Long.BYTES;
          others = ByteSearch.at(in, at) ^ SPACES;
        }
        at += ByteSearch.first(ByteSearch.nonZeroBytes(others));
      } else if (found == ' ' || found == '\t' || (found == '\r' && in[at + 1] == '\n')) {
        at++;
      } else {
        break;
      }
    }
    return at;
  }

  /** Moves over a punctuation character, if it comes next. */
  boolean take(char mark) {
    if (bytes[position] != mark && next() != mark) {
      return false;
    }
    position++;
    return true;
  }

  /** The first quote, backslash or control character from an index on. */
  int plainEnd(int from) {
    byte[] in = bytes;
    for (int at = from; ; at += Long.BYTES) {
      long word = ByteSearch.at(in, at);
      long quotes = word ^ ('"' * ByteSearch.EACH);
      long slashes = word ^ ('\\' * ByteSearch.EACH);
      long marks =
          ((quotes - ByteSearch.EACH) | (slashes - ByteSearch.EACH) | (word - SPACES))
              & ~word
              & ByteSearch.HIGH_BITS;
      if (marks != 0) {
        return at + ByteSearch.first(marks);
      }
    }
  }

  /** Returns the index of the current string's closing quote, or -1 if the string is invalid. */
  int stringEnd(int from) {
    int at = plainEnd(from);
    while (bytes[at] != '"') {
      int length = bytes[at] == '\\' ? escape(at + 1) : 0;
      if (length == 0) {
        return -1;
      }
      at = plainEnd(at + length);
    }
    return at;
  }

  private boolean string(int longest) {
    int end = take('"') ? stringEnd(position) : -1;
    boolean valid = end >= 0 && end - position <= longest;
    position = valid ? end + 1 : position;
    return valid;
  }

  /** The length of the escape whose letter is at an index; 0 if it is not valid. */
  private int escape(int at) {
    if (bytes[at] != 'u') {
      return "\"\\/bfnrt".indexOf(bytes[at]) < 0 ? 0 : 2;
    }
    for (int digit = at + 1; digit <= at + 4; digit++) {
      if (!HexFormat.isHexDigit(bytes[digit])) {
        return 0;
      }
    }
    return 6;
  }

  boolean literal(String word) {
    next();
    for (int i = 0; i < word.length(); i++) {
      if (bytes[position + i] != word.charAt(i)) {
        return false;
      }
    }
    position += word.length();
    return true;
  }

  /** Moves over any value but a number, which interval files do not have. */
  boolean value(int depth) {
    byte first = next();
    if (first != '{' && first != '[') {
      return first == '"'
          ? string(SIZE)
          : literal(first == 't' ? "true" : first == 'f' ? "false" : "null");
    }
    char closing = first == '{' ? '}' : ']';
    position++;
    if (take(closing)) {
      return true;
    }
    do {
      if (depth == DEEPEST
          || (first == '{' && !(string(LONGEST_KEY) && take(':')))
          || !value(depth + 1)) {
        return false;
      }
    } while (take(','));
    return take(closing);
  }
}
