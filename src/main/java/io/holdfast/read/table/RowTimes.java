package io.holdfast.read.table;

import io.holdfast.evidence.TimePrecision;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.TypedTimes;
import io.holdfast.read.table.ChangeTable.Column;
import io.holdfast.read.table.ChangeTable.Row;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the times of a table's rows, each in the light of those before it. */
final class RowTimes {
  private final EvidenceBuilder findings;
  private boolean dayFirst;
  private TypedTimes.@Nullable Time previous;

  RowTimes(EvidenceBuilder findings) {
    this.findings = findings;
  }

  /** What the times that have been read state. */
  TimePrecision clock() {
    return previous == null ? TimePrecision.DATED : previous.clock();
  }

  /** One date that can be read only one way decides for all. Returns false if none does. */
  boolean chooseOrder(List<Row> rows) {
    Boolean given = findings.hints().dayFirst();
    Row open = null;
    for (Row row : rows) {
      for (String text :
          given == null ? List.of(start(row), row.get(Column.UNTIL)) : List.<String>of()) {
        if (TypedTimes.dependsOnOrder(text)) {
          boolean asDayFirst = TypedTimes.read(text, true).isPresent();
          if (asDayFirst != TypedTimes.read(text, false).isPresent()) {
            dayFirst = asDayFirst;
            return true;
          }
          open = open == null && asDayFirst ? row : open;
        }
      }
    }
    if (open != null) {
      findings.damaged(
          open.line(),
          "the date in '"
              + start(open)
              + "' is ambiguous: its day and its month could be each other's. Give --date-order dmy"
              + " or mdy, or write it as YYYY-MM-DD");
    }
    dayFirst = Boolean.TRUE.equals(given);
    return open == null;
  }

  static String start(Row row) {
    return (row.get(Column.DATE) + " " + row.get(Column.AT)).strip();
  }

  @Nullable Instant time(String text, Row row) {
    TypedTimes.Time time = TypedTimes.read(text, dayFirst).orElse(null);
    if (time == null || (previous != null && time.clock().compareTo(previous.clock()) < 0)) {
      findings.damaged(
          row.line(),
          text.isEmpty()
              ? "the row has no time"
              : "'"
                  + text
                  + "' is not a time such as 2026-03-01 10:00:00"
                  + (time == null ? "" : ", in the form of those before it"));
      return null;
    }
    if (previous != null && time.clock() == TimePrecision.DATELESS) {
      time =
          new TypedTimes.Time(
              LocalDate.ofInstant(previous.at(), ZoneOffset.UTC)
                  .atTime(LocalTime.ofInstant(time.at(), ZoneOffset.UTC))
                  .toInstant(ZoneOffset.UTC),
              time.clock());
    }
    previous =
        previous == null ? time : new TypedTimes.Time(time.near(previous.at()), previous.clock());
    return previous.at();
  }
}
