package io.holdfast.read.core;

import io.holdfast.evidence.Unused;
import io.holdfast.timeline.State;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * JSON or YAML without the lines that oc writes to standard error, which {@code 2>&1} mixes in.
 * Each is left as an empty line, so that the others keep their numbers.
 */
public final class OcMessages extends FilterReader {
  private static final Pattern ERROR =
      Pattern.compile(
          "error: |Error from server|Error: |Unable to connect to the server|The connection to the"
              + " server |Login failed|\\S*sh: .*not found");
  private static final Pattern MESSAGE =
      Pattern.compile(
          ERROR.pattern()
              + "|[IWEF]\\d{4} \\d\\d:\\d\\d:\\d\\d|Warning: |WARNING: |Defaulted container"
              + " \"|Defaulting container name |No resources found|Flag --\\S++ has been"
              + " deprecated");
  private static final Pattern ERROR_ON_JUDGED_KIND =
      Pattern.compile(
          "(?i)(?:Error from server|error:).*\\bcluster(?:operator|version|serviceversion)");

  /** The number of characters that are enough to recognise a message and to quote it. */
  private static final int START = 300;

  private final EvidenceBuilder builder;
  private final char[] raw = new char[1 << 13];
  private int position;
  private int filled;
  private boolean atLineStart = true;
  private boolean dropping;
  private @Nullable String errorOnJudgedKind;

  public OcMessages(Reader in, EvidenceBuilder builder) {
    super(in);
    this.builder = builder;
  }

  public static boolean isMessage(String line) {
    return !line.isEmpty()
        && Character.isLetter(line.charAt(0))
        && MESSAGE.matcher(line).lookingAt();
  }

  /** The start of a file, with the messages before its content made empty. */
  public static String withoutLeading(String head) {
    StringBuilder blank = new StringBuilder();
    int at = 0;
    while (at < head.length()) {
      int end = head.indexOf('\n', at) < 0 ? head.length() : head.indexOf('\n', at) + 1;
      String line = head.substring(at, Math.min(end, at + START));
      if (!line.isBlank() && !isMessage(line)) {
        break;
      }
      blank.append('\n');
      at = end;
    }
    return at == 0 || head.substring(0, at).isBlank() ? head : blank + head.substring(at);
  }

  /** Returns the first line that reports a failure of oc, or null. */
  public static @Nullable String firstError(String text) {
    return text.lines().filter(OcMessages::isError).findFirst().orElse(null);
  }

  public static boolean isError(String line) {
    return ERROR.matcher(line).lookingAt() || line.contains("couldn't get current server API");
  }

  /** Whether a line reports that oc could not get a kind that is judged. */
  public static boolean isErrorOnJudgedKind(String line) {
    return ERROR_ON_JUDGED_KIND.matcher(line).lookingAt();
  }

  public static void report(String error, int line, EvidenceBuilder builder) {
    builder.notUnderstood(
        Unused.Reason.CLIENT_ERROR,
        line,
        "oc failed, and gave no evidence: " + State.truncate(error.strip()));
  }

  /** Records the first message that oc could not get a judged kind, if there was one. */
  public void reportErrorOnJudgedKind() {
    if (errorOnJudgedKind != null) {
      report(errorOnJudgedKind, 0, builder);
    }
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int at = offset;
    while (at < offset + length && (position < filled || (at == offset && fill()))) {
      if (atLineStart && raw[position] >= 'A' && raw[position] <= 'z') {
        dropping = beginsMessage();
      }
      char next = raw[position++];
      atLineStart = next == '\n';
      dropping &= !atLineStart;
      if (!dropping) {
        buffer[at++] = next;
      }
    }
    return at == offset && length > 0 ? -1 : at - offset;
  }

  private boolean beginsMessage() throws IOException {
    if (filled - position < START) {
      fill();
    }
    int end = position;
    while (end < Math.min(filled, position + START) && raw[end] != '\n') {
      end++;
    }
    String line = new String(raw, position, end - position);
    if (!isMessage(line)) {
      return false;
    }
    builder.setAside(Unused.Reason.CLIENT_MESSAGE, "", 0);
    errorOnJudgedKind =
        errorOnJudgedKind == null && isErrorOnJudgedKind(line) ? line : errorOnJudgedKind;
    return true;
  }

  private boolean fill() throws IOException {
    filled -= position;
    System.arraycopy(raw, position, raw, 0, filled);
    position = 0;
    filled += IOUtils.read(in, raw, filled, raw.length - filled);
    return filled > 0;
  }
}
