package io.holdfast.read.paste;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** A line of a paste, without what editors, mail and bug trackers add. */
record PasteLine(String text, int number, boolean terminated) {
  private static final String FENCES =
      "```++[a-z]*+|~~~++[a-z]*+|\\{(?:code|noformat|quote)[^}]*+\\}|</?(?:pre|code|details)>";
  private static final Pattern FENCE =
      Pattern.compile(
          "^ {0,3}(?:" + FENCES + ")|(?:```|\\{code\\}|\\{noformat\\}|</pre>|</code>)$");
  private static final Pattern QUOTE = Pattern.compile("^ {0,3}(?:> ?)++");
  private static final Pattern CUT =
      Pattern.compile(
          "(?i)\\s*+(?:[#/]++ ?)?(?:[\\[<(]?(?:\\.{3,}+|…)[\\]>)]?,?|[-.<\\[("
              + " ]++(?:snip(?:ped)?|cut|(?:output )?(?:omitted|truncated)|redacted)[-.>\\]) ]*+)");
  private static final Pattern DECORATION = Pattern.compile("[-=_*|:+ ]*+");
  private static final Pattern BOLD = Pattern.compile("(?<![^\\s|])\\*\\*(\\w[^*]*+)\\*\\*");
  private static final Pattern COLOUR = Pattern.compile("\\{color(?::[#\\w]++)?}");
  private static final Pattern INVISIBLE = Pattern.compile("[\u200b\u200e\u200f\ufeff\r]");
  private static final int TAB = 8;

  /** Whether a line is one that only a paste has: a fence, a prompt or a cut. */
  static boolean isPasteMarker(String line) {
    return FENCE.matcher(line).lookingAt()
        || CUT.matcher(line).matches()
        || OcCommand.parse(line) != null;
  }

  static PasteLine of(String raw, int number, boolean terminated) {
    String text = raw;
    if (!raw.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      String visible = INVISIBLE.matcher(raw).replaceAll("");
      // No-break spaces and curly quotes become plain ones.
      text =
          untabbed(StringUtils.replaceChars(visible, "\u00a0\u2007\u202f\u201c\u201d", "   \"\""));
    }
    text = QUOTE.matcher(text).replaceFirst("");
    text = text.contains("**") ? BOLD.matcher(text).replaceAll("$1") : text;
    text = text.contains("{color") ? COLOUR.matcher(text).replaceAll("") : text;
    String bare = text.strip();
    if (bare.length() > 2 && bare.startsWith("`") && bare.indexOf('`', 1) == bare.length() - 1) {
      text = bare.substring(1, bare.length() - 1);
    } else if (bare.startsWith("|") && bare.endsWith("|")) {
      text =
          bare.replace('|', ' ').replaceAll("`|(?<!\\S)\\*(?=\\w)|(?<=\\w)\\*(?!\\S)", "").strip();
    }
    return new PasteLine(text, number, terminated);
  }

  private static String untabbed(String text) {
    StringBuilder spaced = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      spaced.append(c == '\t' ? " ".repeat(TAB - spaced.length() % TAB) : String.valueOf(c));
    }
    return spaced.toString();
  }

  boolean opensWithFence() {
    return FENCE.matcher(text).lookingAt();
  }

  /** The line itself if it has no fence. */
  PasteLine withoutFences() {
    return Strings.CS.containsAny(text, "``", "~~", "{code", "{noformat", "{quote", "<")
        ? with(FENCE.matcher(text).replaceAll(""))
        : this;
  }

  boolean isCut() {
    return CUT.matcher(text).matches();
  }

  /** Whether it is blank, or only a divider such as "-----". */
  boolean isEmpty() {
    return DECORATION.matcher(text).matches();
  }

  int indent() {
    return text.length() - text.stripLeading().length();
  }

  PasteLine with(String other) {
    return new PasteLine(other, number, terminated);
  }
}
