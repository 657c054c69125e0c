package io.holdfast.read.logs;

import io.holdfast.read.core.DumpLayout.Role;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.ExcerptCoverage;
import io.holdfast.read.core.FormatReader;
import io.holdfast.read.core.InputFile;
import io.holdfast.read.core.SkippedLines;
import io.holdfast.source.Content;
import io.holdfast.source.Lines;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The log of an operator's pod in a dump. */
public final class OperatorLogFormat implements FormatReader {
  /** The container runtime splits a long line, and marks each part but the last with P. */
  private static final Pattern CRI_PREFIX = Pattern.compile("\\S++ std(?:out|err) ([PF]) ");

  @Override
  public boolean accepts(InputFile file) {
    return file.role() == Role.LOG;
  }

  @Override
  public void read(Content content, EvidenceBuilder builder) throws IOException {
    OperatorLog log = new OperatorLog(builder);
    boolean split = CRI_PREFIX.matcher(content.head()).lookingAt();
    StringBuilder parts = new StringBuilder();
    Lines lines = content.lines();
    while (lines.advance()) {
      if (!split && !OperatorLog.mayBeStatusLine(lines)) {
        continue;
      }
      String line = lines.text();
      Matcher mark = split ? CRI_PREFIX.matcher(line) : null;
      if (mark == null || !mark.lookingAt()) {
        log.line(line, lines.number());
        continue;
      }
      if (parts.length() < Lines.LONGEST) {
        parts.append(line, parts.isEmpty() ? 0 : mark.end(), line.length());
      }
      if (mark.group(1).equals("F")) {
        log.line(parts.toString(), lines.number());
        parts.setLength(0);
      }
    }
    log.finish();
    ExcerptCoverage.addTo(builder);
    SkippedLines.report(lines, content, builder);
  }
}
