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
  /**
   * The container runtime's own files split a long line, and mark each part but the last with P.
   */
  private static final Pattern RUNTIME = Pattern.compile("\\S++ std(?:out|err) ([PF]) ");

  @Override
  public boolean accepts(InputFile file) {
    return file.role() == Role.LOG;
  }

  @Override
  public void read(Content content, EvidenceBuilder findings) throws IOException {
    OperatorLog log = new OperatorLog(findings);
    boolean split = RUNTIME.matcher(content.head()).lookingAt();
    StringBuilder parts = new StringBuilder();
    Lines lines = content.lines();
    while (lines.advance()) {
      if (!split && !OperatorLog.mayTell(lines)) {
        continue;
      }
      String line = lines.text();
      Matcher mark = split ? RUNTIME.matcher(line) : null;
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
    ExcerptCoverage.addTo(findings);
    SkippedLines.report(lines, content, findings);
  }
}
