package io.holdfast.report.data;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import io.holdfast.fleet.Rate;
import io.holdfast.judge.Verdict;
import io.holdfast.report.model.FleetReport;
import io.holdfast.report.prose.Table;
import io.holdfast.report.prose.TextEscaper;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Writes CSV that is safe to open in a spreadsheet, and a fleet's rates in it. */
public final class Csv {
  private Csv() {}

  public static void writeFleet(FleetReport report, Writer out) throws IOException {
    Table<Rate> table =
        new Table<>(report.summary().rates())
            .column("group", Rate::group)
            .column("rule", Rate::rule)
            .column("subject", Rate::subject)
            .column("passRate", rate -> rate.passRate().map(BigDecimal::toPlainString).orElse(""));
    for (Verdict verdict : Verdict.values()) {
      table.column(verdict.label(), rate -> rate.count(verdict));
    }
    table
        .column("episodes", rate -> rate.millis().size())
        .column("medianSeconds", rate -> seconds(rate.median()))
        .column("p95Seconds", rate -> seconds(rate.percentile(95)))
        .column("longestSeconds", rate -> seconds(rate.percentile(100)));
    write(table.rows(Integer.MAX_VALUE), out);
  }

  private static String seconds(Optional<Duration> length) {
    return length.map(JsonOut::seconds).map(BigDecimal::toPlainString).orElse("");
  }

  static void write(List<List<String>> rows, Writer out) throws IOException {
    try (JsonGenerator csv =
        CsvFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build()
            .createGenerator(out)) {
      for (List<String> row : rows) {
        csv.writeArray(row.stream().map(Csv::cell).toArray(String[]::new), 0, row.size());
      }
    }
  }

  /** Quotes a cell that begins like a formula, which a spreadsheet would run. */
  private static String cell(String text) {
    return TextEscaper.line(text).replaceFirst("^(?=\\s*+[=+@-])", "'");
  }
}
