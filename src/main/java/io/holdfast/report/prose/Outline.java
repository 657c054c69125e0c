package io.holdfast.report.prose;

import io.holdfast.evidence.Warning;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The content of a report for people, which the text, Markdown and HTML writers each lay out.
 *
 * @param status the emphasised first words of the report, such as FAIL
 */
public record Outline(String status, String headline, List<Section> sections) {
  private static final int MIN_LABEL_WIDTH = 9;

  /**
   * Labelled lines, or a table. Only a report's first section may have an empty title.
   *
   * @param lines labels and texts; a line with an empty label continues the one before
   * @param table rows, of which the first holds the headings
   * @param collapsed whether it starts closed, in the formats that can fold a section
   */
  public record Section(
      String title,
      List<Map.Entry<String, String>> lines,
      List<List<String>> table,
      boolean collapsed) {
    public Section(String title, List<Map.Entry<String, String>> lines) {
      this(title, lines, List.of(), false);
    }

    /** A section to {@link #add} lines to. */
    Section(String title) {
      this(title, new ArrayList<>());
    }

    static Section list(String title, Stream<String> items) {
      return new Section(title, items.map(item -> Map.entry("", item)).toList());
    }

    public static Section warnings(List<Warning> warnings) {
      return list("Notes on the inputs and rules", warnings.stream().map(Warning::toString));
    }

    /** Returns those of the sections that have lines or rows. */
    public static List<Section> nonEmpty(Section... sections) {
      return Stream.of(sections)
          .filter(section -> !section.lines.isEmpty() || section.table.size() > 1)
          .toList();
    }

    /** Adds a line, unless the text is null or empty. */
    void add(String label, @Nullable String text) {
      if (text != null && !text.isEmpty()) {
        lines.add(Map.entry(label, text));
      }
    }

    /** Adds a line for each text that is not empty, and labels only the first. */
    void addAll(String label, Stream<String> texts) {
      int before = lines.size();
      texts.forEachOrdered(text -> add(lines.size() == before ? label : "", text));
    }

    public Section collapse() {
      return new Section(title, lines, table, true);
    }

    public void writeText(ReportOptions options, Writer out) throws IOException {
      if (!title.isEmpty()) {
        out.write("\n" + options.bold(TextEscaper.line(title)) + "\n");
      }
      int longest = lines.stream().mapToInt(line -> line.getKey().length()).max().orElse(0);
      int width = longest == 0 ? 0 : Math.max(MIN_LABEL_WIDTH, longest) + 1;
      for (Map.Entry<String, String> line : lines) {
        String label = Phrases.padded(TextEscaper.line(line.getKey()), width);
        out.write((title.isEmpty() ? "" : "  ") + label + TextEscaper.line(line.getValue()) + "\n");
      }
      writeColumns(table, "  ", out);
    }
  }

  public void writeText(ReportOptions options, Writer out) throws IOException {
    out.write(options.bold(status) + "  " + TextEscaper.line(headline) + "\n");
    for (Section section : sections) {
      section.writeText(options, out);
    }
  }

  /** Writes rows with their columns aligned. */
  public static void writeColumns(List<List<String>> table, String indent, Writer out)
      throws IOException {
    List<List<String>> rows = TextEscaper.rows(table);
    int[] widths =
        IntStream.range(0, rows.isEmpty() ? 0 : rows.get(0).size())
            .map(i -> rows.stream().mapToInt(row -> row.get(i).length()).max().orElse(0))
            .toArray();
    for (List<String> row : rows) {
      String line =
          IntStream.range(0, row.size())
              .mapToObj(i -> Phrases.padded(row.get(i), widths[i]))
              .collect(Collectors.joining("  ", indent, ""));
      out.write(line.stripTrailing() + "\n");
    }
  }
}
