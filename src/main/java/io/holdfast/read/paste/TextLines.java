package io.holdfast.read.paste;

import io.holdfast.evidence.Unused;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.EvidenceDetector;
import io.holdfast.read.core.FileNames;
import io.holdfast.read.logs.LogLines;
import io.holdfast.read.monitor.BuildLog;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Passes each line to the readers of pastes, or to those of logs once the text proves to be a log.
 */
final class TextLines {
  private final EvidenceBuilder builder;
  private final boolean buildLog;
  private final LogLines log;
  private final @Nullable Paste paste;

  /**
   * The first line that shows an object or an unhealthy row. In a job's log these are not judged.
   */
  private @Nullable PasteLine firstObject;

  /** The first line that shows any record of a judged kind. */
  private @Nullable PasteLine firstRecord;

  TextLines(EvidenceBuilder builder, boolean buildLog, boolean mayBePasted) {
    this.builder = builder;
    this.buildLog = buildLog;
    this.log = new LogLines(builder);
    this.paste = mayBePasted ? new Paste(builder, log) : null;
  }

  void add(PasteLine line) throws IOException {
    String text = line.text();
    if (firstObject == null
        && (text.contains("ind") || text.contains("False") || text.contains("True "))
        && showsObject(text)) {
      firstObject = line;
    }
    if (firstRecord == null && EvidenceDetector.showsJudgedKind(text)) {
      firstRecord = line;
    }
    if (paste != null && !log.isBuildLog() && !text.contains(BuildLog.EVENT)) {
      paste.line(text, line.number(), line.terminated());
      return;
    }
    if (paste != null) {
      paste.endBlock();
    }
    log.line(text, line.number(), line.terminated());
  }

  private static boolean showsObject(String text) {
    return text.length() < 500
        && !text.startsWith("time=")
        && !text.contains("clusteroperator/")
        && (EvidenceDetector.showsJudgedKind(text) || EvidenceDetector.isUnhealthyRow(text));
  }

  void finish() throws IOException {
    if (paste != null && !log.isBuildLog()) {
      paste.finish();
      return;
    }
    log.finish(!buildLog && !log.isBuildLog(), false);
    // A job's log may quote the state of another cluster, or of the install. So that is not judged.
    boolean expected =
        DumpLayout.isOutputOfJobStep(builder.entry())
            || (FileNames.isBuildLog(builder.entry()) && log.isBuildLog());
    if (!expected && firstObject != null) {
      builder.notUnderstood(
          Unused.Reason.NOT_JUDGED,
          firstObject.number(),
          "an object or a table in a job's log is not judged, since it may be of the install; give"
              + " it as a file of its own");
    } else if (!expected && firstRecord != null && builder.isEmpty()) {
      String message = "this line may be evidence, and cannot be read";
      builder.notUnderstood(Unused.Reason.NOT_JUDGED, firstRecord.number(), message);
    }
  }
}
