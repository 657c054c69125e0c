package io.holdfast.read.logs;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.read.core.CountedList;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FileNames;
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

/**
 * The lines that programs log: a monitor's, bare or in a build log, and an operator's status lines.
 */
public final class LogLines {
  private final EvidenceBuilder findings;
  private final BuildLog job;
  private final OperatorLog status;
  private final CountedList<MonitorLine> bare;
  private @Nullable MonitorLine earliest;
  private @Nullable MonitorLine latest;
  private Span reach = new Span(Ticks.FOREVER, Ticks.BEGINNING);
  private Instant anchor = Instant.EPOCH;

  public LogLines(EvidenceBuilder findings) {
    this.findings = findings;
    this.job = new BuildLog(findings);
    this.status = new OperatorLog(findings);
    this.bare = new CountedList<>(findings.budget(), findings.entry().path());
  }

  public boolean isOfJob() {
    return job.isRecognised();
  }

  /** Returns whether the line is a monitor's, or an operator's on its status. */
  public boolean line(String text, int number, boolean terminated) {
    MonitorLine line = MonitorLine.parse(text, number);
    if (line != null) {
      add(line, terminated);
      return true;
    }
    job.line(text, number, terminated);
    return status.line(text, number);
  }

  /**
   * Returns whether a monitor told of an operator. {@code picked} says that a person chose the
   * lines.
   */
  public boolean finish(boolean withStatus, boolean picked) {
    job.finish();
    boolean operators = finishBare();
    if (picked) {
      status.trustDiffs();
    }
    if (withStatus && (picked || findings.isEmpty())) {
      status.finish();
    }
    return operators;
  }

  private void add(MonitorLine line, boolean terminated) {
    if (earliest == null) {
      anchor = line.inYear(FileEvidence.NO_YEAR);
    }
    Instant start = line.near(anchor);
    Span span = Span.closed(start, Objects.requireNonNullElse(line.end(start), start));
    earliest = span.from() < reach.from() ? line : earliest;
    latest = span.to() > reach.to() ? line : latest;
    reach = reach.hull(span);
    boolean cutInAnnotations =
        !terminated
            && line.rest().contains(" condition/")
            && ConditionText.parse(line.interval(start).text(), false) == null;
    if (Interval.isOfInterest(line.keys()::get) && !cutInAnnotations) {
      bare.add(line);
    }
  }

  /** Lines that stand by themselves are an excerpt: nothing shows that none is lost. */
  private boolean finishBare() {
    Instant dated = job.printed() != null ? job.printed() : FileNames.stamp(findings.entry());
    Instant known = dated != null ? dated : anchor;
    Set<List<Object>> seen = new HashSet<>();
    List<MonitorLine> lines =
        bare.handOver().stream()
            .filter(line -> seen.add(line.content()) && !job.covers(line.near(known)))
            .toList();
    if (lines.isEmpty() || earliest == null || latest == null) {
      return false;
    }
    if (findings.isEmpty()) {
      findings.format(InputFormat.MONITOR_TEXT);
    }
    EvidenceBuilder into =
        findings.part(dated == null ? TimePrecision.YEARLESS : TimePrecision.DATED);
    MonitorRecords records = new MonitorRecords(into);
    lines.forEach(line -> records.add(line.interval(line.near(known))));
    if (records.firstRecord() != null) {
      Instant last = latest.near(known);
      into.add(
          new Coverage(
              earliest.near(known),
              Objects.requireNonNullElse(latest.end(last), last),
              Extent.EXCERPT,
              false,
              false,
              findings.source(0)));
    }
    return records.hasOperators();
  }
}
