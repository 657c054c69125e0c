package io.holdfast.report.data;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import io.holdfast.judge.Verdict;
import io.holdfast.report.model.FleetReport;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.report.prose.TextEscaper;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tables for spreadsheets. */
public final class Csv {
  private Csv() {}

  public static void writeFleet(FleetReport report, ReportOptions style, Writer out)
      throws IOException {
    Function<Optional<Duration>, String> seconds =
        length ->
            length
                .map(
                    known ->
                        BigDecimal.valueOf(known.toMillis(), 3)
                            .stripTrailingZeros()
                            .toPlainString())
                .orElse("");
    Stream<List<String>> rows =
        report.summary().rates().stream()
            .map(
                rate ->
                    Stream.of(
                            Stream.of(
                                rate.group(),
                                rate.rule(),
                                rate.subject(),
                                rate.passRate().map(BigDecimal::toPlainString).orElse("")),
                            Stream.of(Verdict.values())
                                .map(verdict -> String.valueOf(rate.count(verdict))),
                            Stream.of(
                                String.valueOf(rate.millis().size()),
                                seconds.apply(rate.median()),
                                seconds.apply(rate.percentile(95)),
                                seconds.apply(rate.percentile(100))))
                        .flatMap(cells -> cells)
                        .toList());
    write(
        Stream.of(
                Stream.of("group", "rule", "subject", "passRate"),
                Stream.of(Verdict.values()).map(Verdict::label),
                Stream.of("episodes", "medianSeconds", "p95Seconds", "longestSeconds"))
            .flatMap(cells -> cells)
            .toList(),
        rows,
        out);
  }

  static void write(List<String> headings, Stream<List<String>> rows, Writer out)
      throws IOException {
    try (JsonGenerator csv =
        CsvFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build()
            .createGenerator(out)) {
      for (List<String> row : Stream.concat(Stream.of(headings), rows).toList()) {
        csv.writeArray(row.stream().map(Csv::cell).toArray(String[]::new), 0, row.size());
      }
    }
  }

  /** A spreadsheet would run a cell that begins like a formula. */
  private static String cell(String text) {
    return TextEscaper.line(text).replaceFirst("^(?=\\s*+[=+@-])", "'");
  }
}
