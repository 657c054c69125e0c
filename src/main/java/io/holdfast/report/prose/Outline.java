package io.holdfast.report.prose;

import io.holdfast.evidence.Warning;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A report for people before it is given a look: a headline, and sections of labelled lines. */
public record Outline(String word, String headline, List<Section> sections) {
  /**
   * The first section has no title. A line with no label goes on from the one before.
   *
   * @param closed whether a reader has to open it, where a format can fold
   */
  public record Section(
      String title,
      List<Map.Entry<String, String>> lines,
      List<List<String>> table,
      boolean closed) {
    public Section(String title, List<Map.Entry<String, String>> lines) {
      this(title, lines, List.of(), false);
    }

    static Section list(String title, List<String> lines) {
      return new Section(title, lines.stream().map(line -> Map.entry("", line)).toList());
    }

    public Section folded() {
      return new Section(title, lines, table, true);
    }

    /** A table under its headings. Rows beyond the most are counted and left out. */
    public static Section table(
        String title, List<String> headings, List<List<String>> rows, int most) {
      return new Section(
          title + (rows.size() > most ? " (" + most + " of " + rows.size() + ")" : ""),
          List.of(),
          Stream.concat(Stream.of(headings), rows.stream().limit(most)).toList(),
          false);
    }
  }

  /** The section for warnings, if there are any. */
  public static List<Section> mind(List<Warning> warnings) {
    return warnings.isEmpty()
        ? List.of()
        : List.of(Section.list("Mind", warnings.stream().map(Warning::toString).toList()));
  }

  public void writeText(ReportOptions style, Writer out) throws IOException {
    out.write(style.bold(word) + "  " + TextEscaper.line(headline) + "\n");
    for (Section section : sections) {
      out.write(
          section.title().isEmpty()
              ? ""
              : "\n" + style.bold(TextEscaper.line(section.title())) + "\n");
      int labels =
          section.lines().stream().mapToInt(line -> line.getKey().length()).max().orElse(0);
      for (Map.Entry<String, String> line : section.lines()) {
        out.write(
            (section.title().isEmpty() ? "" : "  ")
                + Phrases.padded(
                    TextEscaper.line(line.getKey()), labels == 0 ? 0 : Math.max(9, labels) + 1)
                + TextEscaper.line(line.getValue())
                + "\n");
      }
      writeColumns(section.table(), "  ", out);
    }
  }

  public static void writeColumns(List<List<String>> table, String indent, Writer out)
      throws IOException {
    List<List<String>> safe =
        table.stream().map(row -> row.stream().map(TextEscaper::line).toList()).toList();
    int[] widths =
        IntStream.range(0, safe.isEmpty() ? 0 : safe.get(0).size())
            .map(i -> safe.stream().mapToInt(row -> row.get(i).length()).max().orElse(0))
            .toArray();
    for (List<String> row : safe) {
      out.write(
          IntStream.range(0, row.size())
                  .mapToObj(i -> Phrases.padded(row.get(i), widths[i]))
                  .collect(Collectors.joining("  ", indent, ""))
                  .stripTrailing()
              + "\n");
    }
  }
}
