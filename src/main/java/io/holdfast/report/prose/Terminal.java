package io.holdfast.report.prose;

/**
 * What the reader's terminal can show.
 *
 * @param unicode whether charts may use block and line characters
 * @param width in columns
 */
public record Terminal(boolean colour, boolean unicode, int width) {
  /** For a file or a pipe. */
  public static final Terminal PLAIN = new Terminal(false, false, 100);

  private static final int NARROWEST = 40;
  private static final int WIDEST = 1000;

  public Terminal {
    width = Math.max(NARROWEST, Math.min(WIDEST, width));
  }

  /** {@code code} is an SGR parameter, such as 1 for bold. */
  public String styled(String code, String text) {
    return colour && !code.isEmpty() ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
  }
}
