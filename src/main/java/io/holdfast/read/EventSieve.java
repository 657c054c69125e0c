package io.holdfast.read;

import io.holdfast.source.Lines;
import java.io.IOException;
import java.io.Reader;

/**
 * Blanks the events that tell nothing out of a YAML List, before the parser sees them. They are
 * nearly all of a dump's YAML, and parsing is many times slower than this. Line numbers stay, and
 * so does the last item, by which a List that is cut short is known.
 */
final class EventSieve extends Reader {
  private static final String REASON = "  reason: ";

  private final Lines lines;
  private final StringBuilder ready = new StringBuilder();
  private final StringBuilder item = new StringBuilder();
  private int position;
  private int itemLines;
  private boolean event;
  private boolean needed;

  EventSieve(Reader in) {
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
      item.append(line).append(lines.terminated() ? "\n" : "");
      itemLines++;
      String field = opens ? " " + line.substring(1) : line;
      event |= field.equals("  kind: Event");
      // Another item may refer to an anchor in this one.
      needed |=
          line.contains(": &")
              || (field.startsWith(REASON)
                  && Events.tells(field.substring(REASON.length()).replaceAll("[\"' ]", "")));
    }
  }

  private void flush(boolean keep) {
    ready.append(keep ? item : "\n".repeat(itemLines));
    item.setLength(0);
    itemLines = 0;
    event = false;
    needed = false;
  }
}
