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
 * Gives each line of a text to the readers of logs, or of pastes until it turns out to be a log.
 */
final class TextLines {
  private final EvidenceBuilder findings;
  private final boolean ofJob;
  private final LogLines log;
  private final @Nullable Paste paste;

  /** The first line that shows an object or an unhealthy row, which a job's log is not read for. */
  private @Nullable PasteLine quoted;

  /** The first line that shows any record of a judged kind. */
  private @Nullable PasteLine shown;

  TextLines(EvidenceBuilder findings, boolean ofJob, boolean mayBePasted) {
    this.findings = findings;
    this.ofJob = ofJob;
    this.log = new LogLines(findings);
    this.paste = mayBePasted ? new Paste(findings, log) : null;
  }

  void add(PasteLine line) throws IOException {
    String text = line.text();
    if (quoted == null
        && (text.contains("ind") || text.contains("False") || text.contains("True "))
        && isOfObject(text)) {
      quoted = line;
    }
    if (shown == null && EvidenceDetector.ofJudgedKind(text)) {
      shown = line;
    }
    if (paste != null && !log.isOfJob() && !text.contains(BuildLog.EVENT)) {
      paste.line(text, line.number(), line.terminated());
      return;
    }
    if (paste != null) {
      paste.endBlock();
    }
    log.line(text, line.number(), line.terminated());
  }

  private static boolean isOfObject(String text) {
    return text.length() < 500
        && !text.startsWith("time=")
        && !text.contains("clusteroperator/")
        && (EvidenceDetector.ofJudgedKind(text) || EvidenceDetector.ofUnhealthyRow(text));
  }

  void finish() throws IOException {
    if (paste != null && !log.isOfJob()) {
      paste.finish();
      return;
    }
    log.finish(!ofJob && !log.isOfJob(), false);
    // A job's log may quote the state of another cluster, or of the install. So that is not judged.
    boolean expected =
        DumpLayout.isOutputOfJobStep(findings.entry())
            || (FileNames.isBuildLog(findings.entry()) && log.isOfJob());
    if (shown != null && quoted == null && findings.isEmpty() && !expected) {
      findings.notUnderstood(
          Unused.Reason.NOT_JUDGED,
          shown.number(),
          "this line may be evidence, and cannot be read");
    }
    if (quoted != null && !expected) {
      findings.notUnderstood(
          Unused.Reason.NOT_JUDGED,
          quoted.number(),
          "an object or a table in a job's log is not judged, since it may be of the install; give"
              + " it as a file of its own");
    }
  }
}
