package io.holdfast.rules.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Measures a regular expression before it is compiled. RE2/J writes each repeat out in full, and
 * follows groups and choices by recursion, with no bound on the heap or the stack that this takes.
 */
final class RegexSize {
  private static final int MOST_PARTS = 100_000;
  private static final int MOST_FORKS = 4_000;
  private static final int DEEPEST = 200;
  private static final Pattern REPEAT =
      Pattern.compile("\\{(0|[1-9]\\d{0,3})(,(0|[1-9]\\d{0,3})?)?}");
  private static final Pattern FLAGS = Pattern.compile("\\(\\?[imsU-]*+\\)");
  private static final Pattern NAMED_CLASS = Pattern.compile("\\[:\\^?[a-z]{1,8}+:]");

  /** {@code forks} counts the parts that match no character: choices, groups and anchors. */
  private record Size(long parts, long forks) {
    static final Size NONE = new Size(0, 0);
    static final Size CHARACTER = new Size(1, 0);
    static final Size FORK = new Size(1, 1);

    Size plus(Size other) {
      return new Size(parts + other.parts, forks + other.forks);
    }

    Size times(long count) {
      return new Size(parts * count, forks * count);
    }
  }

  private final String text;
  private final Deque<Size> outerGroups = new ArrayDeque<>();
  private int at;

  /** What the innermost open group has before {@link #last}. */
  private Size earlier = Size.NONE;

  /** What a repeat would apply to. */
  private Size last = Size.NONE;

  private RegexSize(String text) {
    this.text = text;
  }

  /** Why the expression is too large, if it is. Wrong syntax is left for the compiler to report. */
  static Optional<String> excess(String text) {
    RegexSize scan = new RegexSize(text);
    while (scan.at < text.length()) {
      scan.step();
      Size size = scan.earlier.plus(scan.last);
      if (scan.outerGroups.size() > DEEPEST) {
        return Optional.of("its groups are nested over " + DEEPEST + " deep");
      }
      if (size.parts() > MOST_PARTS) {
        return Optional.of("with its repeats written out, it has over " + MOST_PARTS + " parts");
      }
      if (size.forks() > MOST_FORKS) {
        return Optional.of(
            "with its repeats written out, it has over " + MOST_FORKS + " choices and groups");
      }
    }
    return Optional.empty();
  }

  private void step() {
    Matcher repeat = ahead(REPEAT);
    Matcher flags = ahead(FLAGS);
    if (repeat.lookingAt()) {
      int least = Integer.parseInt(repeat.group(1));
      int most =
          repeat.group(3) != null
              ? Integer.parseInt(repeat.group(3))
              : repeat.group(2) != null ? least + 1 : least;
      last = last.times(Math.max(1, most)).plus(Size.FORK.times(Math.max(0, most - least)));
      at = repeat.end();
    } else if (flags.lookingAt()) {
      at = flags.end();
    } else {
      switch (text.charAt(at++)) {
        case '(' -> {
          outerGroups.push(earlier.plus(last));
          earlier = Size.NONE;
          last = Size.NONE;
        }
        case ')' -> {
          last = earlier.plus(last).plus(Size.FORK.times(2));
          earlier = outerGroups.isEmpty() ? Size.NONE : outerGroups.pop();
        }
        case '*', '+', '?' -> last = last.plus(Size.FORK);
        case '|', '^', '$' -> add(Size.FORK);
        case '[' -> characterClass();
        case '\\' -> escape();
        default -> add(Size.CHARACTER);
      }
    }
  }

  private void add(Size part) {
    earlier = earlier.plus(last);
    last = part;
  }

  private void escape() {
    char letter = at < text.length() ? text.charAt(at++) : '\\';
    if (letter == 'Q') {
      int end = endOf("\\E");
      for (; at < end; at++) {
        add(Size.CHARACTER);
      }
      at += 2;
    } else {
      if ("xpP".indexOf(letter) >= 0 && text.startsWith("{", at)) {
        at = endOf("}") + 1;
      }
      add("AbBz".indexOf(letter) >= 0 ? Size.FORK : Size.CHARACTER);
    }
  }

  /** A bracket that comes first is one of the class's characters. */
  private void characterClass() {
    at += text.startsWith("^", at) ? 1 : 0;
    at += text.startsWith("]", at) ? 1 : 0;
    while (at < text.length() && text.charAt(at) != ']') {
      Matcher named = ahead(NAMED_CLASS);
      at = named.lookingAt() ? named.end() : at + (text.charAt(at) == '\\' ? 2 : 1);
    }
    at++;
    add(Size.CHARACTER);
  }

  private int endOf(String closing) {
    int end = text.indexOf(closing, at);
    return end < 0 ? text.length() : end;
  }

  private Matcher ahead(Pattern pattern) {
    return pattern.matcher(text).region(at, text.length());
  }
}
