package io.holdfast.read.table;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.holdfast.evidence.InputFormat;
import io.holdfast.read.core.CountedList;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FileNames;
import io.holdfast.read.core.FormatReader;
import io.holdfast.read.core.InputFile;
import io.holdfast.read.core.Interner;
import io.holdfast.read.syntax.EndTrackingReader;
import io.holdfast.source.Content;
import io.holdfast.stored.StoredNames;
import io.holdfast.timeline.State;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A table of changes with a header, separated by commas, semicolons or tabs. */
public final class ChangeTable implements FormatReader {
  private static final int MAX_TITLE_ROWS = 20;

  /**
   * Any table may have a name, a date and a status. One found in a folder needs such a word too.
   */
  private static final Pattern CONDITION_WORD =
      Pattern.compile(
          "(?i)\\b(available|degraded|progressing|failing|upgradeable|ready|condition|signal|phase)\\b");

  /** The columns, with the headings that people give them. */
  enum Column {
    SUBJECT("subject|(cluster)?operator(name)?|co|name|resource|object|component|csv"),
    KIND("kind"),
    NAMESPACE("namespace"),
    SIGNAL("signal|condition(type)?|type"),
    VALUE("(new)?(value|status|state)"),
    DATE("date|day"),
    AT("at|time(stamp)?|datetime|when|from|since|start(time|ed)?|changedat|lasttransitiontime"),
    UNTIL("until|to|end(time|ed)?"),
    REASON("reason"),
    MESSAGE("message"),
    BASIS("basis"),
    AVAILABLE("available"),
    DEGRADED("degraded"),
    PROGRESSING("progressing"),
    READY("ready"),
    PHASE("phase");

    private final String headings;

    Column(String headings) {
      this.headings = headings;
    }
  }

  /** {@code line} counts from 1. */
  private record Header(int line, char separator, Map<Column, Integer> columns) {}

  /** A row that is not empty. */
  record Row(Map<Column, Integer> columns, List<String> cells, int line) {
    String get(Column column) {
      int index = columns.getOrDefault(column, cells.size());
      return index < cells.size() ? cells.get(index) : "";
    }
  }

  @Override
  public boolean accepts(InputFile file) {
    return !file.head().startsWith("{")
        && !FileNames.isBuildLog(file.entry())
        && !file.mustHoldObjects()
        && header(file.head()).filter(header -> !listsPods(header, file.head())).isPresent()
        && (file.entry().named()
            || CONDITION_WORD.matcher(file.head()).find()
            || file.head().contains(StoredNames.RECORDING));
  }

  /** Pods have phases too, and no CSV is ever Running. */
  private static boolean listsPods(Header header, String head) {
    return header.columns().containsKey(Column.PHASE)
        && !header.columns().containsKey(Column.VALUE)
        && head.contains(header.separator() + "Running")
        && !head.matches("(?is).*(csv|\\.v\\d|clusterserviceversion).*");
  }

  private static Optional<Header> header(String head) {
    List<String> lines = head.lines().limit(MAX_TITLE_ROWS).toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      for (char separator : new char[] {',', ';', '\t'}) {
        Map<Column, Integer> columns = columns(line, separator);
        if (columns.containsKey(Column.SUBJECT)
            && (columns.containsKey(Column.AT) || columns.containsKey(Column.DATE))
            && (columns.containsKey(Column.VALUE)
                || !Collections.disjoint(columns.keySet(), ChangeRows.SIGNAL_COLUMNS.keySet()))
            && !line.matches("\\W*+NAME\\W.*VERSION.*SINCE.*|NAME\\s.*SINCE.*")) {
          return Optional.of(new Header(i + 1, separator, columns));
        }
      }
    }
    return Optional.empty();
  }

  private static Map<Column, Integer> columns(String line, char separator) {
    String[] cells =
        line.length() < 2000 ? line.split(String.valueOf(separator), -1) : new String[0];
    Map<Column, Integer> columns = new EnumMap<>(Column.class);
    for (int at = 0; at < cells.length && cells.length > 2; at++) {
      String heading = cells[at].toLowerCase(Locale.ROOT).replaceAll("\\(.*\\)|utc|[^a-z]", "");
      for (Column column : Column.values()) {
        if (heading.matches(column.headings)) {
          columns.putIfAbsent(column, at);
        }
      }
    }
    return columns;
  }

  @Override
  public void read(Content content, EvidenceBuilder builder) throws IOException {
    builder.format(InputFormat.TABLE);
    Header header = header(content.head()).orElseThrow();
    Interner interner = new Interner();
    CountedList<Row> rows = new CountedList<>(builder.limits(), builder.entry().path());
    BufferedReader text = new BufferedReader(content.text());
    for (int i = 1; i < header.line(); i++) {
      text.readLine();
    }
    EndTrackingReader tail = new EndTrackingReader(text);
    try (JsonParser parser = CsvFactory.builder().build().createParser(tail)) {
      parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(header.separator()));
      int width = 0;
      Row row = null;
      while (parser.nextToken() == JsonToken.START_ARRAY) {
        List<String> cells = new ArrayList<>();
        int line = 0;
        while (parser.nextToken() == JsonToken.VALUE_STRING) {
          if (cells.isEmpty()) {
            line = parser.currentTokenLocation().getLineNr() + header.line() - 1;
          }
          String cell = State.truncate(parser.getText()).replace('\u00a0', ' ').strip();
          cells.add(
              interner.intern(
                  cell.startsWith("'") ? cell.replaceFirst("^'(?=[=+@-])", "") : cell,
                  String.class));
        }
        if (row != null) {
          rows.add(row);
        }
        row =
            width > 0 && cells.stream().anyMatch(cell -> !cell.isEmpty())
                ? new Row(header.columns(), cells, line)
                : null;
        width = width == 0 ? cells.size() : width;
      }
      if (row != null && row.cells().size() < width && !tail.endsInLineBreak()) {
        builder.damaged(row.line(), "the last row is cut short");
      } else if (row != null) {
        rows.add(row);
      }
    } catch (
        IOException
            e) { // The rows before a syntax error still count. Those of a table over a limit do
      // not.
      new ChangeRows(builder, rows.handOver()).read();
      throw e;
    }
    new ChangeRows(builder, rows.handOver()).read();
  }
}
