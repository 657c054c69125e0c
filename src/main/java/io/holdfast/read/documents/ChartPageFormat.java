package io.holdfast.read.documents;

import com.fasterxml.jackson.core.JsonParser;
import io.holdfast.evidence.InputFormat;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FileNames;
import io.holdfast.read.core.FormatReader;
import io.holdfast.read.core.InputFile;
import io.holdfast.read.syntax.Parsers;
import io.holdfast.source.Content;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.util.regex.Pattern;

/** origin's HTML chart, which carries its intervals as one JSON value in a script. */
public final class ChartPageFormat implements FormatReader {
  private static final String OPENING = "var eventIntervals =";
  private static final Pattern HTML = Pattern.compile("(?i)\\s*+<(!doctype html|html)");

  @Override
  public boolean accepts(InputFile file) {
    String head = file.head();
    return (head.contains(OPENING) && head.stripLeading().startsWith("<"))
        || (FileNames.isChart(file.entry()) && HTML.matcher(head).lookingAt());
  }

  @Override
  public void read(Content content, EvidenceBuilder builder) throws IOException {
    builder.format(InputFormat.HTML);
    Reader text = new BufferedReader(content.text());
    int lineBreaks = 0;
    int matched = 0;
    while (matched < OPENING.length()) {
      int next = text.read();
      if (next < 0) {
        return;
      }
      lineBreaks += next == '\n' ? 1 : 0;
      matched = next == OPENING.charAt(matched) ? matched + 1 : next == OPENING.charAt(0) ? 1 : 0;
    }
    // The parser gets the line breaks that were passed over, so that it counts the page's lines.
    PushbackReader json = new PushbackReader(text, lineBreaks + 1);
    json.unread("\n".repeat(lineBreaks).toCharArray());
    try (JsonParser parser = Parsers.json(json, builder)) {
      new Documents(parser, builder, false).readFirst();
    }
  }
}
