package io.holdfast.read.logs;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.read.core.CountedList;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.ExcerptCoverage;
import io.holdfast.read.core.FileNames;
import io.holdfast.read.job.JobLog;
import io.holdfast.read.monitor.BuildLog;
import io.holdfast.read.monitor.Interval;
import io.holdfast.read.monitor.MonitorLine;
import io.holdfast.read.monitor.MonitorRecords;
import io.holdfast.read.syntax.ConditionText;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads log lines: a monitor's, alone or in a build log, and an operator's status lines. */
public final class LogLines {
  private final EvidenceBuilder builder;
  private final BuildLog buildLog;
  private final OperatorLog operatorLog;
  private final LoggedErrors errors;
  private int lineCount;

  /** The last line that begins as a log's does. */
  private String lastLogLine = "";

  private final JobLog jobLog;
  private final CountedList<MonitorLine> monitorLines;
  private @Nullable MonitorLine earliest;
  private @Nullable MonitorLine latest;
  private Span covered = new Span(Ticks.FOREVER, Ticks.BEGINNING);
  private Instant anchor = Instant.EPOCH;

  public LogLines(EvidenceBuilder builder) {
    this.builder = builder;
    this.buildLog = new BuildLog(builder);
    this.operatorLog = new OperatorLog(builder);
    this.errors = new LoggedErrors(builder);
    this.jobLog = new JobLog(builder);
    this.monitorLines = new CountedList<>(builder.limits(), builder.entry().path());
  }

  public boolean isBuildLog() {
    return buildLog.isRecognised();
  }

  /**
   * Returns whether the line is a monitor's line, an operator's status line or a controller's
   * error.
   */
  public boolean line(String text, int number, boolean terminated) {
    MonitorLine line = MonitorLine.parse(text, number);
    if (line != null) {
      add(line, terminated);
      return true;
    }
    buildLog.line(text, number, terminated);
    jobLog.line(text, number, terminated);
    if (text.contains(".go:")) {
      lineCount++;
      lastLogLine = text;
    }
    return operatorLog.line(text, number)
        || (!buildLog.isRecognised() && errors.line(text, number));
  }

  /**
   * Returns whether any monitor line is about an operator.
   *
   * @param picked whether a person selected the lines
   */
  public boolean finish(boolean withStatus, boolean picked) {
    buildLog.finish();
    jobLog.finish();
    boolean operators = finishMonitorLines();
    if (picked) {
      operatorLog.trustDiffs();
      errors.finish(errors.isWholeLog(lineCount) ? LogTime.of(lastLogLine) : null, false);
    }
    if (withStatus && (picked || builder.isEmpty())) {
      operatorLog.finish();
    }
    return operators;
  }

  private void add(MonitorLine line, boolean terminated) {
    if (earliest == null) {
      anchor = line.inYear(FileEvidence.NO_YEAR);
    }
    Instant start = line.near(anchor);
    Span span = Span.closed(start, Objects.requireNonNullElse(line.end(start), start));
    earliest = span.from() < covered.from() ? line : earliest;
    latest = span.to() > covered.to() ? line : latest;
    covered = covered.hull(span);
    boolean cutInAnnotations =
        !terminated
            && line.rest().contains(" condition/")
            && ConditionText.parse(line.interval(start).text(), false) == null;
    if (Interval.isOfInterest(line.keys()::get) && !cutInAnnotations) {
      monitorLines.add(line);
    }
  }

  /** Monitor lines outside a monitor's run are an excerpt, as some may be missing. */
  private boolean finishMonitorLines() {
    Instant dated =
        buildLog.printed() != null ? buildLog.printed() : FileNames.timestamp(builder.entry());
    Instant known = dated != null ? dated : anchor;
    Set<List<Object>> seen = new HashSet<>();
    List<MonitorLine> lines =
        monitorLines.handOver().stream()
            .filter(line -> seen.add(line.content()) && !buildLog.covers(line.near(known)))
            .toList();
    if (lines.isEmpty() || earliest == null || latest == null) {
      return false;
    }
    if (builder.isEmpty()) {
      builder.format(InputFormat.MONITOR_TEXT);
    }
    EvidenceBuilder part =
        builder.part(dated == null ? TimePrecision.YEARLESS : TimePrecision.DATED);
    MonitorRecords records = new MonitorRecords(part);
    lines.forEach(line -> records.add(line.interval(line.near(known))));
    if (records.firstRecord() != null) {
      Instant last = latest.near(known);
      Instant end = Objects.requireNonNullElse(latest.end(last), last);
      part.add(ExcerptCoverage.of(earliest.near(known), end, builder.source(0)));
    }
    return records.hasOperators();
  }
}
