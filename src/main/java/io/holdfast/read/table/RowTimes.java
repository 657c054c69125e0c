package io.holdfast.read.table;

import io.holdfast.evidence.TimePrecision;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.TypedTimes;
import io.holdfast.read.syntax.TypedTimes.Time;
import io.holdfast.read.table.ChangeTable.Column;
import io.holdfast.read.table.ChangeTable.Row;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the times of a table's rows. A missing date or year is taken from the previous time. */
final class RowTimes {
  private final EvidenceBuilder builder;
  private boolean dayFirst;
  private @Nullable Time previous;

  RowTimes(EvidenceBuilder builder) {
    this.builder = builder;
  }

  /** The precision of the times read so far. */
  TimePrecision precision() {
    return previous == null ? TimePrecision.DATED : previous.precision();
  }

  /** Chooses day-first or month-first by any unambiguous date. Returns false if still ambiguous. */
  boolean chooseOrder(List<Row> rows) {
    Boolean given = builder.pasteOptions().dayFirst();
    if (given != null) {
      dayFirst = given;
      return true;
    }
    Row ambiguous = null;
    for (Row row : rows) {
      for (String text : List.of(start(row), row.get(Column.UNTIL))) {
        if (TypedTimes.dependsOnOrder(text)) {
          boolean asDayFirst = TypedTimes.read(text, true).isPresent();
          if (asDayFirst != TypedTimes.read(text, false).isPresent()) {
            dayFirst = asDayFirst;
            return true;
          }
          ambiguous = ambiguous == null && asDayFirst ? row : ambiguous;
        }
      }
    }
    if (ambiguous != null) {
      builder.damaged(
          ambiguous.line(),
          "the date in '"
              + start(ambiguous)
              + "' is ambiguous: its day and its month could be each other's. Give --date-order dmy"
              + " or mdy, or write it as YYYY-MM-DD");
    }

    return ambiguous == null;
  }

  static String start(Row row) {
    return (row.get(Column.DATE) + " " + row.get(Column.AT)).strip();
  }

  @Nullable Instant time(String text, Row row) {
    Time time = TypedTimes.read(text, dayFirst).orElse(null);
    if (time == null
        || (previous != null && time.precision().compareTo(previous.precision()) < 0)) {
      String form = time == null ? "" : ", in the form of those before it";
      String cause = "'" + text + "' is not a time such as 2026-03-01 10:00:00" + form;
      builder.damaged(row.line(), text.isEmpty() ? "the row has no time" : cause);
      return null;
    }
    if (previous != null && time.precision() == TimePrecision.DATELESS) {
      LocalDate day = LocalDate.ofInstant(previous.at(), ZoneOffset.UTC);
      time = new Time(time.at().atOffset(ZoneOffset.UTC).with(day).toInstant(), time.precision());
    }
    previous = previous == null ? time : new Time(time.near(previous.at()), previous.precision());
    return previous.at();
  }
}
