package io.holdfast.read.paste;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.EvidenceDetector;
import io.holdfast.read.core.ExcerptCoverage;
import io.holdfast.read.core.FileNames;
import io.holdfast.read.core.FormatReader;
import io.holdfast.read.core.InputFile;
import io.holdfast.read.core.SkippedLines;
import io.holdfast.read.logs.LoggedErrors;
import io.holdfast.read.monitor.BuildLog;
import io.holdfast.read.monitor.MonitorLine;
import io.holdfast.source.Content;
import io.holdfast.source.Lines;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;

/** Any other text: a build log, a monitor's or an operator's lines, a paste, or prose. */
public final class TextFormat implements FormatReader {
  private static final Pattern ESCAPE = Pattern.compile("\u001b(?:\\[[0-9;?]*+[A-Za-z]|\\([A-Z])");
  private static final byte[] OPERATOR = "perator".getBytes(UTF_8);

  /** Longer runs of empty lines are skipped, since they only cost time. */
  private static final int MAX_EMPTY_LINES = 1000;

  /** How much of what comes before the first sign of evidence is read, in characters. */
  private static final int CONTEXT = 1 << 20;

  /** Whether it is a CI job's log. A file of objects is not one, even if it is named like one. */
  public static boolean isBuildLog(InputFile file) {
    String head = file.head();
    return head.contains("msg=\"" + BuildLog.EVENT)
        || (FileNames.isBuildLog(file.entry())
            && file.entry().name().endsWith(".txt")
            && head.lines()
                .limit(20)
                .noneMatch(
                    line ->
                        EvidenceDetector.showsJudgedKind(line)
                            && !line.contains("clusteroperator/")));
  }

  @Override
  public boolean accepts(InputFile file) {
    return !file.mustHoldObjects();
  }

  @Override
  public void read(Content content, EvidenceBuilder builder) throws IOException {
    builder.format(InputFormat.TEXT);
    InputFile file = InputFile.of(builder.entry(), DumpLayout.role(builder.entry()), content);
    boolean buildLog = isBuildLog(file);
    TextLines text = new TextLines(builder, buildLog, !buildLog && file.mayBePasted());
    // Most text in a folder is a log of something else, and the readers are too slow for that.
    boolean reading = buildLog || file.shouldHoldEvidence() || MonitorLine.isIn(file.head());
    Deque<PasteLine> before = new ArrayDeque<>();
    int held = 0;
    Lines lines = content.lines();
    int empty = 0;
    for (String raw = lines.next(); raw != null; raw = lines.next()) {
      if (lines.length() > Lines.LONGEST && !buildLog && lines.contains(OPERATOR)) {
        builder.notUnderstood(
            Unused.Reason.NOT_JUDGED,
            lines.number(),
            "this line names an operator, and is too long to read");
      }
      empty = raw.isEmpty() ? empty + 1 : 0;
      if (empty >= MAX_EMPTY_LINES || (!lines.terminated() && content.damage() != null)) {
        continue;
      }
      String line = raw.indexOf('\u001b') < 0 ? raw : ESCAPE.matcher(raw).replaceAll("");
      before.add(new PasteLine(line, lines.number(), lines.terminated()));
      reading =
          reading
              || EvidenceDetector.mayBeEvidence(line)
              || (file.mayBePasted() && LoggedErrors.mayShowError(line));
      held += line.length() + 64;
      while (!before.isEmpty() && (reading || held > CONTEXT)) {
        PasteLine oldest = before.remove();
        held -= oldest.text().length() + 64;
        if (reading) {
          text.add(oldest);
        }
      }
    }
    if (reading) {
      text.finish();
      ExcerptCoverage.addTo(builder);
      SkippedLines.report(lines, content, builder);
    }
  }
}
