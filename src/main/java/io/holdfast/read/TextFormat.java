package io.holdfast.read;

import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import io.holdfast.source.Lines;
import java.io.IOException;
import java.util.regex.Pattern;

/** Text: a build log, a monitor's or an operator's lines, or a paste. */
final class TextFormat implements Format {
  private static final Pattern ESCAPE = Pattern.compile("\u001b(?:\\[[0-9;?]*+[A-Za-z]|\\([A-Z])");

  /** More empty lines in a row say nothing new, and only take time. */
  private static final int MOST_EMPTY = 1000;

  static boolean isBuildLog(Entry entry, String head) {
    return head.contains("msg=\"" + BuildLog.EVENT)
        || (FileNames.isBuildLog(entry) && entry.name().endsWith(".txt"));
  }

  @Override
  public boolean accepts(Candidate file) {
    String head = file.head();
    // origin's JUnit quotes a few of the lines that the files beside it hold in full.
    boolean quotesLines = head.stripLeading().startsWith("<");
    return !file.mustHoldObjects()
        && (file.shouldHoldEvidence()
            || file.mayBePasted()
            || isBuildLog(file.entry(), head)
            || (!quotesLines && (MonitorLine.isIn(head) || OperatorLog.isIn(head))));
  }

  @Override
  public void read(Content content, Findings findings) throws IOException {
    findings.format("text");
    boolean ofJob = isBuildLog(findings.entry(), content.head());
    LogLines log = new LogLines(findings);
    Paste paste =
        !ofJob
                && new Candidate(findings.entry(), Layout.role(findings.entry()), content.head())
                    .mayBePasted()
            ? new Paste(findings, log)
            : null;
    Lines lines = content.lines();
    int empty = 0;
    for (String raw = lines.next(); raw != null; raw = lines.next()) {
      empty = raw.isEmpty() ? empty + 1 : 0;
      if (empty < MOST_EMPTY && (lines.terminated() || content.damage() == null)) {
        String text = raw.indexOf('\u001b') < 0 ? raw : ESCAPE.matcher(raw).replaceAll("");
        if (paste != null && !log.isOfJob() && !text.contains(BuildLog.EVENT)) {
          paste.line(text, lines.number(), lines.terminated());
        } else {
          if (paste != null) {
            paste.endBlock();
          }
          log.line(text, lines.number(), lines.terminated());
        }
      }
    }
    // A job's log may quote the state of another cluster, or of the install.
    if (paste != null && !log.isOfJob()) {
      paste.finish();
    } else {
      log.finish(!ofJob && !log.isOfJob(), false);
    }
    findings.reachOfNotices();
    findings.endOfLines(lines, content);
  }
}
