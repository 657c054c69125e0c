package io.holdfast.read;

import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import io.holdfast.source.Lines;
import io.holdfast.timeline.Evidence;
import io.holdfast.timeline.Observation.Extent;
import io.holdfast.timeline.Observation.Watch;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text: a monitor's lines, bare or in a build log, or else an operator's status lines. All other
 * lines are passed over.
 */
final class MonitorTextFormat implements Format {
  private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*+m");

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
            || isBuildLog(file.entry(), head)
            || (!quotesLines && (MonitorLine.isIn(head) || OperatorLog.isIn(head))));
  }

  @Override
  public void read(Content content, Findings findings) throws IOException {
    findings.format("text");
    BuildLog log = new BuildLog(findings);
    BareLines bare = new BareLines();
    OperatorLog status = new OperatorLog(findings);
    Lines lines = new Lines(content.text());
    for (String raw = lines.next(); raw != null; raw = lines.next()) {
      if (lines.terminated() || content.damage() == null) {
        String text = raw.indexOf('\u001b') < 0 ? raw : COLOUR.matcher(raw).replaceAll("");
        MonitorLine line = MonitorLine.parse(text, lines.number());
        if (line == null) {
          log.line(text, lines.number(), lines.terminated());
          status.line(text, lines.number());
        } else {
          bare.add(line, lines.terminated());
        }
      }
    }
    log.finish();
    bare.finish(log, findings);
    // A build log may quote the log of another cluster's operator, or of the install.
    if (findings.isEmpty() && !isBuildLog(findings.entry(), content.head())) {
      status.finish();
    }
    findings.endOfLines(lines, content);
  }

  /** The lines that stand by themselves. They are an excerpt: nothing shows that none is lost. */
  private static final class BareLines {
    private final Map<MonitorLine, MonitorLine> kept = new LinkedHashMap<>();
    private @Nullable MonitorLine earliest;
    private @Nullable MonitorLine latest;
    private Span reach = new Span(Ticks.FOREVER, Ticks.BEGINNING);
    private Instant anchor = Instant.EPOCH;

    void add(MonitorLine line, boolean terminated) {
      if (earliest == null) {
        anchor = line.inYear(Evidence.NO_YEAR);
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
        kept.putIfAbsent(line.content(), line);
      }
    }

    void finish(BuildLog log, Findings findings) {
      Instant dated = log.printed() != null ? log.printed() : FileNames.stamp(findings.entry());
      Instant known = dated != null ? dated : anchor;
      List<MonitorLine> lines =
          kept.values().stream().filter(line -> !log.covers(line.near(known))).toList();
      if (lines.isEmpty() || earliest == null || latest == null) {
        return;
      }
      if (findings.isEmpty()) {
        findings.format("monitor-text");
      }
      if (dated == null) {
        findings.yearless();
      }
      MonitorRecords records = new MonitorRecords(findings);
      lines.forEach(line -> records.add(line.interval(line.near(known))));
      if (records.firstRecord() != null) {
        Instant last = latest.near(known);
        Instant to = Objects.requireNonNullElse(latest.end(last), last);
        findings.add(
            new Watch(earliest.near(known), to, Extent.EXCERPT, false, false, findings.source(0)));
      }
    }
  }
}
