package io.holdfast.report;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A report for people before it is given a look: a headline, and sections of labelled lines. */
record Outline(String word, String headline, List<Section> sections) {
  private static final Pattern ACTIVE =
      Pattern.compile("[\\\\`*_\\[\\]|~#!$@]|(?<=:)/|(?<=www)\\.");

  /** The first section has no title. A line with no label goes on from the one before. */
  record Section(String title, List<Map.Entry<String, String>> lines, List<List<String>> table) {
    Section(String title, List<Map.Entry<String, String>> lines) {
      this(title, lines, List.of());
    }

    /** A table under its headings. Rows beyond the most are counted and left out. */
    static Section table(String title, List<String> headings, List<List<String>> rows, int most) {
      return new Section(
          title + (rows.size() > most ? " (" + most + " of " + rows.size() + ")" : ""),
          List.of(),
          Stream.concat(Stream.of(headings), rows.stream().limit(most)).toList());
    }
  }

  void writeText(Style style, Writer out) throws IOException {
    out.write(style.bold(word) + "  " + Safe.line(headline) + "\n");
    for (Section section : sections) {
      out.write(
          section.title().isEmpty() ? "" : "\n" + style.bold(Safe.line(section.title())) + "\n");
      int width =
          Math.max(
              9, section.lines().stream().mapToInt(line -> line.getKey().length()).max().orElse(0));
      for (Map.Entry<String, String> line : section.lines()) {
        out.write(
            String.format(
                    Locale.ROOT,
                    "%s%-" + width + "s %s",
                    section.title().isEmpty() ? "" : "  ",
                    Safe.line(line.getKey()),
                    Safe.line(line.getValue()))
                + "\n");
      }
      writeColumns(section.table(), out);
    }
  }

  private static void writeColumns(List<List<String>> table, Writer out) throws IOException {
    List<List<String>> safe =
        table.stream().map(row -> row.stream().map(Safe::line).toList()).toList();
    int[] widths =
        IntStream.range(0, safe.isEmpty() ? 0 : safe.get(0).size())
            .map(i -> safe.stream().mapToInt(row -> row.get(i).length()).max().orElse(0))
            .toArray();
    for (List<String> row : safe) {
      out.write(
          IntStream.range(0, row.size())
                  .mapToObj(i -> "  " + row.get(i) + " ".repeat(widths[i] - row.get(i).length()))
                  .collect(Collectors.joining())
                  .stripTrailing()
              + "\n");
    }
  }

  void writeMarkdown(Writer out) throws IOException {
    out.write("## " + word + ": " + markdown(headline) + "\n");
    for (Section section : sections) {
      out.write(section.title().isEmpty() ? "\n" : "\n### " + markdown(section.title()) + "\n\n");
      boolean labelled = false;
      for (Map.Entry<String, String> line : section.lines()) {
        labelled |= !line.getKey().isEmpty();
        String opening =
            !line.getKey().isEmpty()
                ? "- **" + markdown(line.getKey()) + "** "
                : labelled ? "  - " : "- ";
        out.write(opening + markdown(line.getValue()) + "\n");
      }
      for (int i = 0; i < section.table().size(); i++) {
        List<String> row = section.table().get(i);
        out.write(
            row.stream().map(Outline::markdown).collect(Collectors.joining(" | ", "| ", " |\n"))
                + (i == 0 ? "|" + " --- |".repeat(row.size()) + "\n" : ""));
      }
    }
  }

  /** Text that stays text: no markup, HTML, link, mention or nested list. */
  private static String markdown(String text) {
    return ACTIVE
        .matcher(Safe.line(text).strip())
        .replaceAll("\\\\$0")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replaceFirst("^(\\d*+)((?<!\\d)[-+]|(?<=\\d)[.)])(?=[ -])", "$1\\\\$2");
  }
}
