package io.holdfast.read.table;

import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.Marker;
import io.holdfast.evidence.Observation.MarkerType;
import io.holdfast.evidence.Observation.UpdateEntry;
import io.holdfast.evidence.Unused.Reason;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.table.ChangeTable.Column;
import io.holdfast.read.table.ChangeTable.Row;
import io.holdfast.recording.Upgrade;
import io.holdfast.stored.StoredNames;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads the rows in which holdfast's export records what was monitored, upgraded and captured. */
final class ExportContext {
  private final EvidenceBuilder builder;
  private final RowTimes times;
  private final int rows;
  private @Nullable Instant capture;
  private boolean exported;
  private boolean installed;
  private boolean monitored;
  private boolean isComplete;

  ExportContext(EvidenceBuilder builder, RowTimes times, int rows) {
    this.builder = builder;
    this.times = times;
    this.rows = rows;
  }

  /** Whether holdfast exported the table. One that a person wrote has no context rows. */
  boolean exported() {
    return exported;
  }

  boolean monitored() {
    return monitored;
  }

  /** Whether the table has all the rows that it was written with. */
  boolean isComplete() {
    return isComplete;
  }

  @Nullable Instant capture() {
    return capture;
  }

  static boolean isContextRow(Row row) {
    return row.get(Column.SUBJECT).equals(StoredNames.RECORDING);
  }

  void add(Row row) {
    exported = true;
    String signal = row.get(Column.SIGNAL);
    String value = row.get(Column.VALUE);
    if (signal.equals(StoredNames.ROWS)) {
      isComplete = value.equals(String.valueOf(rows - 1));
      if (value.matches("\\d{1,9}") && Integer.parseInt(value) >= rows) {
        builder.notUnderstood(
            Reason.CUT_LOG,
            row.line(),
            "the table was written with more rows than it has; if they were taken out on purpose,"
                + " take this one out too");
      }
    } else if (signal.equals(StoredNames.MISSING)) {
      builder.notUnderstood(
          Reason.UNREAD, row.line(), "the table lacks something of its inputs: " + value);
    } else if (signal.startsWith(StoredNames.FACT)) {
      builder.add(new Fact(signal.substring(StoredNames.FACT.length()), value, builder.source(0)));
    } else {
      addPeriod(row, signal, value);
    }
  }

  private void addPeriod(Row row, String signal, String result) {
    FileLocation source = builder.source(row.line());
    Instant at = times.time(RowTimes.start(row), row);
    Instant until = times.time(row.get(Column.UNTIL), row);
    if (at == null || until == null || until.isBefore(at)) {
      builder.damaged(row.line(), "the row ends before it begins");
      return;
    }
    switch (signal) {
      case StoredNames.INSTALL -> {
        installed = true;
        builder.add(new UpdateEntry("", true, at.minusMillis(1), at, source));
      }
      case Names.MONITORED -> {
        monitored = true;
        boolean complete = isComplete && result.equals(Extent.COMPLETE.name());
        Extent extent = complete ? Extent.COMPLETE : Extent.EXCERPT;
        builder.add(new Coverage(at, until, extent, false, false, source));
      }
      case Names.CAPTURE -> capture = at;
      case Names.UPGRADE -> {
        boolean completed = result.equals(Upgrade.Result.COMPLETED.label());
        builder.add(new Marker(MarkerType.STARTED, at, "", source));
        if (!result.equals(Upgrade.Result.RUNNING.label())) {
          MarkerType type = completed ? MarkerType.COMPLETE : MarkerType.FAILED;
          builder.add(new Marker(type, until, row.get(Column.MESSAGE), source));
        }
        if (installed) {
          String version = row.get(Column.REASON);
          builder.add(new UpdateEntry(version, completed, at, completed ? until : null, source));
        }
      }
      default -> builder.notUnderstood(Reason.UNREAD, row.line(), "1 row was not understood");
    }
  }
}
