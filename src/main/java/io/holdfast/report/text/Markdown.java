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

/** Writes an outline as Markdown that fits a pull-request comment. */
public final class Markdown {
  /** GitHub allows 65,536 characters. This counts bytes, and leaves room for a caller's text. */
  private static final int MAX_BYTES = 59_000;

  private static final int MAX_SECTIONS = 60;
  private static final int MAX_TITLE = 200;
  private static final int MAX_TEXT = 1000;
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*_\\[\\]|~#!$@]|(?<=:)/|(?<=www)\\.");
  private static final Pattern LIST_MARK =
      Pattern.compile("^(\\d*+)((?<!\\d)[-+]|(?<=\\d)[.)])(?=[ -])");

  /** The room for the line that says how many items were left out. */
  private static final int OMISSION_BYTES = 100;

  /** A section, whose items are kept or left out whole. */
  private record Block(String opening, List<String> items, String closing) {
    long overhead() {
      return size(opening) + size(closing) + OMISSION_BYTES;
    }

    long body() {
      return items.stream().mapToLong(Markdown::size).sum();
    }
  }

  private Markdown() {}

  public static void write(Outline outline, Writer out) throws IOException {
    String title = "## " + outline.status() + ": " + text(outline.headline()) + "\n";
    long room = MAX_BYTES - size(title) - OMISSION_BYTES;
    List<Block> blocks = new ArrayList<>();
    for (Outline.Section section : outline.sections()) {
      if (blocks.size() < MAX_SECTIONS && room > MAX_BYTES / 2) {
        blocks.add(block(section));
        room -= blocks.get(blocks.size() - 1).overhead();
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
      long left = share;
      for (String item : block.items()) {
        left -= size(item);
        if (left < 0) {
          break;
        }
        out.write(item);
        kept++;
      }
      out.write(omitted(block.items().size() - kept, "") + block.closing());
    }
    out.write(omitted(outline.sections().size() - blocks.size(), " sections"));
  }

  private static String omitted(int count, String what) {
    return count == 0
        ? ""
        : "\n_And " + count + " more" + what + ". The JSON report has them all._\n";
  }

  private static Block block(Outline.Section section) {
    String title = TextEscaper.line(section.title(), MAX_TITLE);
    String opening =
        section.collapsed()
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
        String prefix = labelled ? "- **" + text(label) + "** " : "- ";
        items.add(new StringBuilder(prefix + text(line.getValue()) + "\n"));
      }
    }
    List<String> rows = section.table().stream().map(Markdown::row).toList();
    if (!rows.isEmpty()) {
      opening += rows.get(0) + "|" + " --- |".repeat(section.table().get(0).size()) + "\n";
    }
    return new Block(
        opening,
        Stream.concat(items.stream().map(StringBuilder::toString), rows.stream().skip(1)).toList(),
        section.collapsed() ? "\n</details>\n" : "");
  }

  private static String row(List<String> cells) {
    return cells.stream().map(Markdown::text).collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  /** Escapes text, so that it makes no markup, HTML, link, mention or nested list. */
  private static String text(String text) {
    String line = TextEscaper.line(text, MAX_TEXT).strip();
    String escaped = entities(MARKUP.matcher(line).replaceAll("\\\\$0"));
    return LIST_MARK.matcher(escaped).replaceFirst("$1\\\\$2");
  }

  private static String entities(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  private static long size(String text) {
    return text.getBytes(UTF_8).length;
  }
}
