package io.holdfast.read.table;

import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.Marker;
import io.holdfast.evidence.Observation.MarkerType;
import io.holdfast.evidence.Observation.UpdateEntry;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.table.ChangeTable.Column;
import io.holdfast.read.table.ChangeTable.Row;
import io.holdfast.recording.Upgrade;
import io.holdfast.stored.StoredNames;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The rows in which our own export says what was monitored, upgraded and captured. */
final class ExportContext {
  private final EvidenceBuilder findings;
  private final RowTimes times;
  private final int rows;
  private @Nullable Instant capture;
  private boolean exported;
  private boolean installed;
  private boolean monitored;
  private boolean whole;

  ExportContext(EvidenceBuilder findings, RowTimes times, int rows) {
    this.findings = findings;
    this.times = times;
    this.rows = rows;
  }

  /** False for a table that has no such row, as one that a person made. */
  boolean exported() {
    return exported;
  }

  boolean monitored() {
    return monitored;
  }

  /** Whether the table has all the rows that it was written with. */
  boolean whole() {
    return whole;
  }

  @Nullable Instant capture() {
    return capture;
  }

  void add(Row row) {
    exported = true;
    String signal = row.get(Column.SIGNAL);
    FileLocation source = findings.source(row.line());
    if (signal.equals(StoredNames.ROWS)) {
      whole = row.get(Column.VALUE).equals(String.valueOf(rows - 1));
      if (row.get(Column.VALUE).matches("\\d{1,9}")
          && Integer.parseInt(row.get(Column.VALUE)) >= rows) {
        findings.notUnderstood(
            Unused.Reason.CUT_LOG,
            row.line(),
            "the table was written with more rows than it has; if they were taken out on purpose,"
                + " take this one out too");
      }
      return;
    }
    if (signal.equals(StoredNames.MISSING)) {
      findings.notUnderstood(
          Unused.Reason.UNREAD,
          row.line(),
          "the table lacks something of its inputs: " + row.get(Column.VALUE));
      return;
    }
    if (signal.startsWith(StoredNames.FACT)) {
      findings.add(
          new Fact(
              signal.substring(StoredNames.FACT.length()),
              row.get(Column.VALUE),
              findings.source(0)));
      return;
    }
    Instant at = times.time(RowTimes.start(row), row);
    Instant until = times.time(row.get(Column.UNTIL), row);
    if (at == null || until == null || until.isBefore(at)) {
      findings.damaged(row.line(), "the row ends before it begins");
      return;
    }
    String result = row.get(Column.VALUE);
    switch (signal) {
      case StoredNames.INSTALL -> {
        installed = true;
        findings.add(new UpdateEntry("", true, at.minusMillis(1), at, source));
      }
      case Names.MONITORED -> {
        monitored = true;
        findings.add(
            new Coverage(
                at,
                until,
                whole && result.equals(Extent.COMPLETE.name()) ? Extent.COMPLETE : Extent.EXCERPT,
                false,
                false,
                source));
      }
      case Names.CAPTURE -> capture = at;
      case Names.UPGRADE -> {
        boolean completed = result.equals(Upgrade.Result.COMPLETED.label());
        findings.add(new Marker(MarkerType.STARTED, at, "", source));
        if (!result.equals(Upgrade.Result.RUNNING.label())) {
          findings.add(
              new Marker(
                  completed ? MarkerType.COMPLETE : MarkerType.FAILED,
                  until,
                  row.get(Column.MESSAGE),
                  source));
        }
        if (installed) {
          findings.add(
              new UpdateEntry(
                  row.get(Column.REASON), completed, at, completed ? until : null, source));
        }
      }
      default ->
          findings.notUnderstood(Unused.Reason.UNREAD, row.line(), "1 row was not understood");
    }
  }
}
