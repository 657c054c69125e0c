package io.holdfast.report.html;

import io.holdfast.evidence.Unused;
import io.holdfast.recording.Recording;
import io.holdfast.report.prose.Outline;
import io.holdfast.report.prose.TextEscaper;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Collects the blocks of one page, and escapes their text. */
final class PageBuilder {
  private static final int MAX_NOTICES = 8;

  private final Outline outline;
  private final List<Page.Block> blocks = new ArrayList<>();

  /** The outline's titled sections that are not on the page yet. */
  private final Deque<Outline.Section> sections = new ArrayDeque<>();

  private List<Page.Field> answer = List.of();
  private Page.Notices notices = new Page.Notices("", List.of());

  PageBuilder(Outline outline) {
    this.outline = outline;
    outline.sections().stream()
        .filter(section -> !section.title().isEmpty())
        .forEach(sections::add);
  }

  /** Moves a section of the outline to the top of the page. */
  PageBuilder answer(Outline.Section section) {
    sections.removeIf(other -> other.table().isEmpty() && other.lines().equals(section.lines()));
    answer = fields(section.lines());
    return this;
  }

  /** Puts these blocks in place of as many of the outline's next sections. */
  PageBuilder replaceSections(List<? extends Page.Block> replacements) {
    for (Page.Block block : replacements) {
      sections.remove();
      blocks.add(block);
    }
    return this;
  }

  /** Puts what was damaged or not understood at the top of the page. */
  PageBuilder notices(Recording recording) {
    String title = recording.isDamaged() ? "An input is damaged" : "Some input was not understood";
    return notices(
        title + ", so this page may not show everything",
        recording.accounting().notUnderstood().stream()
            .sorted(Comparator.comparing(part -> part.reason() != Unused.Reason.DAMAGED))
            .map(part -> part.warning().toString())
            .toList());
  }

  PageBuilder notices(String title, List<String> all) {
    Stream<String> more =
        all.size() > MAX_NOTICES
            ? Stream.of("and " + (all.size() - MAX_NOTICES) + " more")
            : Stream.empty();
    notices =
        new Page.Notices(
            title,
            Stream.concat(all.stream().limit(MAX_NOTICES).map(TextEscaper::line), more).toList());
    return this;
  }

  /** Adds the outline's next sections. Those that are left when the page is built come last. */
  PageBuilder sections(int count) {
    for (int i = 0; i < count && !sections.isEmpty(); i++) {
      section(sections.remove());
    }
    return this;
  }

  private void section(Outline.Section section) {
    blocks.add(
        new Page.Part(
            TextEscaper.line(section.title()),
            fields(section.lines()),
            TextEscaper.rows(section.table()),
            section.collapsed()));
  }

  PageBuilder add(Optional<? extends Page.Block> block) {
    block.ifPresent(blocks::add);
    return this;
  }

  Page build() {
    sections(sections.size());
    List<Page.Field> header =
        outline.sections().stream()
            .filter(section -> section.title().isEmpty())
            .flatMap(section -> fields(section.lines()).stream())
            .toList();
    return new Page(
        outline.status(),
        TextEscaper.line(outline.headline()),
        notices,
        answer,
        header,
        List.copyOf(blocks));
  }

  /** Joins each labelled line with the unlabelled lines that continue it. */
  static List<Page.Field> fields(List<Map.Entry<String, String>> lines) {
    List<Page.Field> fields = new ArrayList<>();
    for (Map.Entry<String, String> line : lines) {
      Page.Field last = fields.isEmpty() ? null : fields.get(fields.size() - 1);
      String text = TextEscaper.line(line.getValue());
      if (line.getKey().isEmpty() && last != null && !last.label().isEmpty()) {
        fields.set(fields.size() - 1, new Page.Field(last.label(), last.text() + "\n" + text));
      } else {
        fields.add(new Page.Field(TextEscaper.line(line.getKey()), text));
      }
    }
    return fields;
  }
}
