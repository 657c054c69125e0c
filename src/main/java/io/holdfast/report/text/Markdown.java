package io.holdfast.report.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.report.prose.Outline;
import io.holdfast.report.prose.TextEscaper;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An outline as Markdown that fits a pull-request comment. */
public final class Markdown {
  /**
   * GitHub takes 65,536 characters. This is counted in bytes, and leaves room for a caller's own
   * words.
   */
  static final int LONGEST = 59_000;

  private static final int MOST_SECTIONS = 60;
  private static final int LONGEST_TITLE = 200;
  private static final int LONGEST_TEXT = 1000;
  private static final Pattern ACTIVE =
      Pattern.compile("[\\\\`*_\\[\\]|~#!$@]|(?<=:)/|(?<=www)\\.");
  private static final Pattern LIST_MARK =
      Pattern.compile("^(\\d*+)((?<!\\d)[-+]|(?<=\\d)[.)])(?=[ -])");

  /** The room for the line that says how many items were left out. */
  private static final int NOTICE = 100;

  /** A section, whose items are kept or left out whole. */
  private record Block(String opening, List<String> items, String closing) {
    long frame() {
      return size(opening) + size(closing) + NOTICE;
    }

    long body() {
      return items.stream().mapToLong(Markdown::size).sum();
    }
  }

  private Markdown() {}

  public static void write(Outline outline, Writer out) throws IOException {
    String title = "## " + outline.word() + ": " + text(outline.headline()) + "\n";
    long room = LONGEST - size(title) - NOTICE;
    List<Block> blocks = new ArrayList<>();
    for (Outline.Section section : outline.sections()) {
      if (blocks.size() < MOST_SECTIONS && room > LONGEST / 2) {
        blocks.add(block(section));
        room -= blocks.get(blocks.size() - 1).frame();
      }
    }
    // Small sections take what they need, and large ones share the rest.
    long share = room;
    long[] needs = blocks.stream().mapToLong(Block::body).sorted().toArray();
    for (int i = 0; i < needs.length; i++) {
      share = room / (needs.length - i);
      if (needs[i] > share) {
        break;
      }
      room -= needs[i];
    }
    out.write(title);
    for (Block block : blocks) {
      out.write(block.opening());
      int kept = 0;
      for (long left = share;
          kept < block.items().size() && size(block.items().get(kept)) <= left;
          kept++) {
        left -= size(block.items().get(kept));
        out.write(block.items().get(kept));
      }
      out.write(more(block.items().size() - kept, "") + block.closing());
    }
    out.write(more(outline.sections().size() - blocks.size(), " sections"));
  }

  private static String more(int count, String what) {
    return count == 0
        ? ""
        : "\n_And " + count + " more" + what + ". The JSON report has them all._\n";
  }

  private static Block block(Outline.Section section) {
    String title = TextEscaper.line(section.title(), LONGEST_TITLE);
    String opening =
        section.closed()
            ? "\n<details><summary>" + entities(title) + "</summary>\n\n"
            : title.isEmpty() ? "\n" : "\n### " + text(title) + "\n\n";
    List<StringBuilder> items = new ArrayList<>();
    boolean labelled = false;
    for (Map.Entry<String, String> line : section.lines()) {
      String label = line.getKey();
      if (label.isEmpty() && labelled) {
        items.get(items.size() - 1).append("  - " + text(line.getValue()) + "\n");
      } else {
        labelled = !label.isEmpty();
        items.add(
            new StringBuilder(
                "- "
                    + (labelled ? "**" + text(label) + "** " : "")
                    + text(line.getValue())
                    + "\n"));
      }
    }
    List<String> rows =
        section.table().stream()
            .map(
                row ->
                    row.stream()
                        .map(Markdown::text)
                        .collect(Collectors.joining(" | ", "| ", " |\n")))
            .toList();
    return new Block(
        opening
            + (rows.isEmpty()
                ? ""
                : rows.get(0) + "|" + " --- |".repeat(section.table().get(0).size()) + "\n"),
        Stream.concat(items.stream().map(StringBuilder::toString), rows.stream().skip(1)).toList(),
        section.closed() ? "\n</details>\n" : "");
  }

  /** Text that stays text: no markup, HTML, link, mention or nested list. */
  private static String text(String text) {
    return LIST_MARK
        .matcher(
            entities(
                ACTIVE.matcher(TextEscaper.line(text, LONGEST_TEXT).strip()).replaceAll("\\\\$0")))
        .replaceFirst("$1\\\\$2");
  }

  private static String entities(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  private static long size(String text) {
    return text.getBytes(UTF_8).length;
  }
}
