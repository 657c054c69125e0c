package io.holdfast.report.data;

import io.holdfast.evidence.Observation.Extent;
import io.holdfast.recording.Facts;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Upgrade;
import io.holdfast.recording.Window;
import io.holdfast.report.model.TimelineReport;
import io.holdfast.stored.StoredNames;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Writes a timeline as a table that holdfast can read back: rows about the whole recording, then
 * rows about each subject, then the changes.
 */
public final class TimelineCsv {
  private static final List<String> HEADINGS =
      List.of("subject", "signal", "value", "at", "until", "reason", "message", "basis", "source");

  private final TimelineReport report;
  private final Recording recording;
  private final List<List<String>> rows = new ArrayList<>();

  private TimelineCsv(TimelineReport report) {
    this.report = report;
    this.recording = report.recording();
  }

  public static void write(TimelineReport report, Writer out) throws IOException {
    Csv.write(new TimelineCsv(report).build(), out);
  }

  private List<List<String>> build() {
    addFacts();
    addMissingEvidence();
    addWindows();
    report.subjects().forEach(this::addSubject);
    for (TimelineReport.Change change : report.detailedChanges()) {
      if (change.segment().basis() != Basis.HINTED) {
        add(change.subject().storedId(), change.signal(), change.segment());
      }
    }
    // The first row counts the others, so that the reader notices lost rows.
    rows.addAll(0, List.of(HEADINGS, note(StoredNames.ROWS, String.valueOf(rows.size()))));
    return rows;
  }

  private void addFacts() {
    for (Map.Entry<String, String> fact : recording.facts().overall().entrySet()) {
      if (!fact.getKey().startsWith("upgrade") && !fact.getKey().equals(Facts.DATE)) {
        rows.add(note(StoredNames.FACT + fact.getKey(), fact.getValue()));
      }
    }
  }

  /** The table cannot hold this evidence, and a check of it must not pass for lack of it. */
  private void addMissingEvidence() {
    Consumer<String> missing = text -> rows.add(note(StoredNames.MISSING, text));
    recording.accounting().notUnderstood().forEach(p -> missing.accept(p.warning().toString()));
    for (Window.Part upgrade : recording.unrecordedUpgrades()) {
      missing.accept(upgrade.source() + ": nothing records the operators during this upgrade");
    }
    for (var failure : recording.origin().failures()) {
      missing.accept(failure.test().source() + ": " + failure.test().test() + " failed");
    }
  }

  private void addWindows() {
    if (!recording.install().isEmpty()) {
      Span end = Span.tick(Math.min(recording.install().to(), recording.end()));
      addTrue(StoredNames.RECORDING, StoredNames.INSTALL, end);
    }
    History version = recording.history(Subject.CLUSTER_VERSION);
    for (Window.Part run : recording.window(Names.MONITORED).parts()) {
      boolean complete =
          isUnfiltered()
              && recording.watched().min(run.span()) > 0
              && version.signal(Names.PROGRESSING).known().min(run.span()) > 0
              && version.windows().getOrDefault(Names.STREAMED, Truth.constant(Truth.FALSE)).max()
                  < 0;
      State extent = State.of((complete ? Extent.COMPLETE : Extent.EXCERPT).name());
      Segment segment = new Segment(run.span(), extent, Basis.OBSERVED, run.source());
      add(StoredNames.RECORDING, Names.MONITORED, segment);
    }
    for (Upgrade upgrade : recording.upgrades()) {
      if (upgrade.result() != null) {
        State result = new State(upgrade.result().label(), upgrade.toVersion(), upgrade.note());
        Segment segment = new Segment(upgrade.span(), result, upgrade.basis(), upgrade.source());
        add(StoredNames.RECORDING, Names.UPGRADE, segment);
      }
    }
    if (recording.capturedAt() != null) {
      addTrue(StoredNames.RECORDING, Names.CAPTURE, Span.tick(Ticks.of(recording.capturedAt())));
    }
  }

  /** Adds when the subject existed, and the value of the conditions that have no row. */
  private void addSubject(Subject subject) {
    History history = recording.history(subject);
    for (Span span : history.exists().spans(Truth.SURE)) {
      if (span.from() > Ticks.BEGINNING && report.time().contains(span.from())) {
        addTrue(subject.storedId(), StoredNames.EXISTS, span);
      }
    }
    if (isUnfiltered()) {
      history
          .otherConditions()
          .last()
          .ifPresent(last -> add(subject.storedId(), StoredNames.OTHERS, last));
    }
  }

  private boolean isUnfiltered() {
    return report.time().equals(Span.ALWAYS)
        && report.subjects().size() == recording.subjects().size();
  }

  private static List<String> note(String name, String value) {
    return List.of(StoredNames.RECORDING, name, value, "", "", "", "", "", "");
  }

  private void addTrue(String subject, String signal, Span span) {
    add(
        subject,
        signal,
        new Segment(span, State.of(Names.TRUE), Basis.OBSERVED, FileLocation.of("")));
  }

  private void add(String subject, String signal, Segment segment) {
    rows.add(
        List.of(
            subject,
            signal,
            segment.value(),
            time(segment.span().from()),
            time(segment.span().to()),
            Objects.toString(segment.state().reason(), ""),
            Objects.toString(segment.state().message(), ""),
            segment.basis().label(),
            segment.source().toString()));
  }

  private String time(long tick) {
    return Ticks.instant(Math.min(tick, recording.end())).toString();
  }
}
