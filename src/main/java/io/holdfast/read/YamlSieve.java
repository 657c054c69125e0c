package io.holdfast.read;

import io.holdfast.source.Lines;
import io.holdfast.timeline.Kind;
import java.io.IOException;
import java.io.Reader;

/**
 * Blanks what is not read out of YAML that oc wrote, before the parser sees it: the bulky fields of
 * objects, and the events that tell nothing. They are nearly all of a dump's YAML, and parsing is
 * many times slower than this. Line numbers stay, and so does a List's last item, by which one that
 * is cut short is known.
 */
final class YamlSieve extends Reader {
  private static final String REASON = "  reason: ";

  private final Lines lines;
  private final StringBuilder ready = new StringBuilder();
  private final StringBuilder item = new StringBuilder();
  private int position;
  private int itemLines;
  private boolean event;
  private boolean needed;

  /** The indentation of the bulky field that is being passed over, or -1. */
  private int bulk = -1;

  YamlSieve(Reader in) {
    this.lines = new Lines(in);
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    if (position == ready.length()) {
      ready.setLength(0);
      position = 0;
      fill();
    }
    int count = Math.min(length, ready.length() - position);
    ready.getChars(position, position + count, buffer, offset);
    position += count;
    return ready.isEmpty() ? -1 : count;
  }

  @Override
  public void close() {}

  private void fill() throws IOException {
    while (ready.isEmpty()) {
      String line = lines.next();
      boolean opens = line != null && line.startsWith("- ");
      if (line == null || !(line.isEmpty() || line.startsWith(" "))) {
        flush(!opens || !event || needed);
      }
      if (line == null) {
        return;
      }
      boolean skipped = isBulk(line);
      item.append(skipped ? "" : line).append(lines.terminated() ? "\n" : "");
      itemLines++;
      if (skipped) {
        continue;
      }
      String field = opens ? " " + line.substring(1) : line;
      event |= field.equals("  kind: Event");
      // Another item may refer to an anchor in this one.
      needed |=
          line.contains(": &")
              || line.contains(Kind.CLUSTER_SERVICE_VERSION.apiName())
              || (field.startsWith(REASON)
                  && Events.tells(field.substring(REASON.length()).replaceAll("[\"' ]", "")));
    }
  }

  private boolean isBulk(String line) {
    int indent = 0;
    while (indent < line.length() && line.charAt(indent) == ' ') {
      indent++;
    }
    if (bulk >= 0
        && (indent > bulk
            || indent == line.length()
            || (indent == bulk && line.startsWith("- ", indent)))) {
      return true;
    }
    boolean opens =
        line.endsWith(":") && ClusterObjects.isBulk(line.substring(indent, line.length() - 1));
    bulk = opens ? indent : -1;
    return false;
  }

  private void flush(boolean keep) {
    ready.append(keep ? item : "\n".repeat(itemLines));
    item.setLength(0);
    itemLines = 0;
    event = false;
    needed = false;
  }
}
