package io.holdfast.read.documents;

import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * The output of {@code kubectl cluster-info dump} without the containers' logs, which stand between
 * its Lists. Each line of a log is left as an empty one, so that the others keep their numbers.
 */
public final class ContainerLogs extends FilterReader {
  private static final String START = "==== START logs for container ";
  private static final String END = "==== END logs for container ";

  private static final Pattern DUMP =
      Pattern.compile(
          "\\s*+(?:\\{\\s*+\"kind\": \"NodeList\"|(?:---\\s++)?apiVersion: v1\\s++items:\\s++-"
              + " metadata:)");

  private final char[] one = new char[1];

  /** How much of the marker that is looked for has been read. */
  private int matched;

  private State state = State.LINE_START;

  private enum State {
    LINE_START,
    IN_LINE,
    IN_LOG,
    IN_LAST_LINE
  }

  private ContainerLogs(Reader in) {
    super(new BufferedReader(in));
  }

  /** Whether a text is one container's log, as such a dump has in a file of its own. */
  public static boolean begins(String head) {
    return head.startsWith(START);
  }

  /** Such a dump begins with the List of nodes as the API gives it, whose items have no kind. */
  static boolean isDump(String head) {
    return DUMP.matcher(head).lookingAt();
  }

  /** Returns the text unchanged if it is no such dump. */
  static Reader without(Reader text, String head) {
    return isDump(head) ? new ContainerLogs(text) : text;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int at = offset;
    while (at < offset + length && in.read(one) > 0) {
      if (keeps(one[0])) {
        buffer[at++] = one[0];
      }
    }
    return at == offset && length > 0 ? -1 : at - offset;
  }

  private boolean keeps(char next) throws IOException {
    switch (state) {
      case LINE_START -> state = next == '=' && isStartMarker() ? State.IN_LOG : State.IN_LINE;
      case IN_LOG -> {
        // A log that does not end in a line break has the marker on its last line.
        matched =
            next == END.charAt(matched) ? matched + 1 : next != '=' ? 0 : matched == 4 ? 4 : 1;
        if (matched == END.length()) {
          state = State.IN_LAST_LINE;
          matched = 0;
        }
      }
      case IN_LINE, IN_LAST_LINE -> {}
    }
    boolean kept = state == State.IN_LINE || next == '\n';
    state = next == '\n' && state != State.IN_LOG ? State.LINE_START : state;
    return kept;
  }

  /** Looks ahead for the rest of the marker, whose first character has been read. */
  private boolean isStartMarker() throws IOException {
    char[] rest = new char[START.length() - 1];
    in.mark(rest.length);
    IOUtils.read(in, rest);
    in.reset();
    return START.endsWith(new String(rest));
  }
}
