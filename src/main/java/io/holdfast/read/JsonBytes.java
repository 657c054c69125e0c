package io.holdfast.read;

import io.holdfast.source.Octets;
import java.util.HexFormat;

/**
 * Steps through JSON in UTF-8 without decoding it, and checks all that it passes. It takes less
 * than JSON allows, and never more: at anything else it is stuck, and the real parser must say why.
 */
final class JsonBytes {
  static final int SIZE = 1 << 18;

  /** The deepest that a skipped value may nest. */
  static final int DEEPEST = 8;

  private static final int LONGEST_KEY = 1000;
  private static final long SPACES = ' ' * Octets.EACH;

  /** A zero, which JSON allows nowhere, follows the last byte and ends every scan. */
  final byte[] bytes = new byte[SIZE + 4 * Long.BYTES];

  int position;
  int line = 1;

  /** The content of the latest string. */
  int start;

  int end;
  boolean escaped;

  /** Moves over white space, and returns the byte after it. */
  byte next() {
    byte[] in = bytes;
    int at = position;
    byte found = in[at];
    while (found <= ' ') {
      if (found == '\n') {
        line++;
        at++;
        while (Octets.at(in, at) == SPACES) {
          at += Long.BYTES;
        }
      } else if (found == ' ' || found == '\t' || (found == '\r' && in[at + 1] == '\n')) {
        at++;
      } else {
        break;
      }
      found = in[at];
    }
    position = at;
    return found;
  }

  /** Moves over a mark, if that comes next. */
  boolean take(char mark) {
    if (bytes[position] != mark && next() != mark) {
      return false;
    }
    position++;
    return true;
  }

  boolean string() {
    if (!take('"')) {
      return false;
    }
    byte[] in = bytes;
    int at = position;
    start = at;
    escaped = false;
    while (true) {
      long word = Octets.at(in, at);
      long quotes = word ^ ('"' * Octets.EACH);
      long slashes = word ^ ('\\' * Octets.EACH);
      long marks =
          ((quotes - Octets.EACH) | (slashes - Octets.EACH) | (word - SPACES))
              & ~word
              & Octets.HIGH_BITS;
      if (marks == 0) {
        at += Long.BYTES;
        continue;
      }
      at += Octets.first(marks);
      if (in[at] == '"') {
        end = at;
        position = at + 1;
        return true;
      }
      int length = in[at] == '\\' ? escape(at + 1) : 0;
      if (length == 0) {
        return false;
      }
      escaped = true;
      at += length;
    }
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

  /** A field's name, which is then the latest string, and its colon. */
  boolean key() {
    if (!string() || end - start > LONGEST_KEY || !take(':')) {
      return false;
    }
    position += bytes[position] == ' ' ? 1 : 0;
    return true;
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
          ? string()
          : literal(first == 't' ? "true" : first == 'f' ? "false" : "null");
    }
    char closing = first == '{' ? '}' : ']';
    position++;
    if (take(closing)) {
      return true;
    }
    do {
      if (depth == DEEPEST || (first == '{' && !key()) || !value(depth + 1)) {
        return false;
      }
    } while (take(','));
    return take(closing);
  }
}
