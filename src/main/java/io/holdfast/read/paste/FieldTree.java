package io.holdfast.read.paste;

import static java.util.Objects.requireNonNull;

import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.FieldSignal;
import io.holdfast.timeline.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds the nesting of one object's fields from their indentation, in YAML, JSON or {@code
 * describe}.
 */
final class FieldTree {
  private static final int MAX_ENTRIES = 100_000;
  private static final int MAX_DEPTH = 50;
  private static final List<String> PARTS = List.of("metadata", "spec", "status");

  /** The key is empty for an item of a list, and the value null for a heading. */
  private record FieldLine(
      String key, @Nullable DocumentNode value, int indent, boolean opens, int line) {}

  /** The runs of lines between the places where lines are missing. */
  private final List<List<FieldLine>> sections = new ArrayList<>();

  private final List<DocumentNode> parsed = new ArrayList<>();
  private List<FieldLine> lines = new ArrayList<>();
  private int size;
  private boolean sawStatus;

  /** Whether lines are missing, or one in the status had no place in the tree. */
  private boolean lostLines;

  void add(String key, @Nullable String value, int indent, boolean opens, int line) {
    String text = value == null ? null : value.strip();
    add(
        new FieldLine(
            key,
            text == null ? null : DocumentNode.scalar(line, text.matches("\\{}|\\[]") ? "" : text),
            indent,
            opens,
            line));
  }

  private void add(FieldLine line) {
    if (++size > MAX_ENTRIES) {
      lostLines = true;
      return;
    }
    if (lines.isEmpty()) {
      sections.add(lines);
    }
    lines.add(line);
  }

  /** Adds a line with no key, if a list can have it as an item here. */
  void addItem(DocumentNode item, int indent) {
    FieldLine last = lines.isEmpty() ? null : lines.get(lines.size() - 1);
    if (last != null
        && (last.value == null
            ? indent > last.indent
            : last.key.isEmpty() && indent == last.indent)) {
      add(new FieldLine("", item, indent, false, item.line()));
    }
  }

  /** Adds a part that was valid JSON. */
  void addParsed(DocumentNode value) {
    if (++size <= MAX_ENTRIES) {
      parsed.add(value);
    }
  }

  /** Replaces the last message, once all its lines are known. */
  void completeMessage(String text) {
    FieldLine last = lines.isEmpty() ? null : lines.get(lines.size() - 1);
    if (last != null && last.key.equals("message")) {
      lines.set(
          lines.size() - 1,
          new FieldLine(
              last.key, DocumentNode.scalar(last.line, text), last.indent, last.opens, last.line));
    }
  }

  void endSection() {
    lines = new ArrayList<>();
  }

  /** Notes that a part of the object is missing. */
  void markIncomplete() {
    lostLines |= size > 0;
  }

  /** Whether the lines since the last cut have this key at this depth, and some that are deeper. */
  boolean hasKey(String key, int indent) {
    return lines.stream().anyMatch(one -> one.indent == indent && one.key.equals(key))
        && lines.stream()
            .anyMatch(one -> one.indent > indent + 2 || (one.indent > indent && !one.opens));
  }

  /** The object, if one run of lines has its kind, its metadata and its status. */
  Optional<DocumentNode> whole() {
    for (List<FieldLine> section : sections) {
      for (DocumentNode root : roots(section)) {
        if (root.has("kind")
            && root.has("apiVersion")
            && !root.get("metadata").fields().isEmpty()
            && !root.get("status").fields().isEmpty()
            && !lostLines) {
          return Optional.of(root);
        }
      }
    }
    return Optional.empty();
  }

  /**
   * The fields under metadata, spec or status. Those whose heading is missing are taken for the
   * status's.
   */
  Map<String, DocumentNode> fieldsOf(String part) {
    Map<String, DocumentNode> fields = new LinkedHashMap<>();
    List<DocumentNode> roots = new ArrayList<>(parsed);
    sections.forEach(section -> roots.addAll(roots(section)));
    for (DocumentNode root : roots) {
      fields.putAll(root.get(part).fields());
      if (part.equals("status") && !isObject(root) && !(root.has("type") && root.has("status"))) {
        root.fields()
            .forEach(
                (key, value) -> {
                  if (!key.equals("status") && !key.equals("error")) {
                    fields.putIfAbsent(key, value);
                  }
                });
      }
    }
    return fields;
  }

  /** 0 if there is no line. */
  int firstLine() {
    return !sections.isEmpty()
        ? sections.get(0).get(0).line
        : parsed.isEmpty() ? 0 : parsed.get(0).line();
  }

  /**
   * Puts a signal's field where it belongs, if its key is one that the kind alone has. Its headings
   * may have been cut off.
   */
  void placeUniqueKeys(
      FieldSignal signal, Kind kind, Map<String, Map<String, DocumentNode>> parts) {
    for (List<FieldSignal.Step> path : signal.paths()) {
      List<String> keys =
          path.stream()
              .flatMap(
                  step ->
                      step instanceof FieldSignal.Key key ? Stream.of(key.key()) : Stream.empty())
              .toList();
      DocumentNode value =
          keys.size() == path.size() && kind.info().uniqueKeys().contains(keys.get(keys.size() - 1))
              ? find(keys.get(keys.size() - 1)).orElse(null)
              : null;
      if (value != null) {
        for (int i = keys.size() - 1; i > 1; i--) {
          value = DocumentNode.object(value.line(), Map.of(keys.get(i), value));
        }
        requireNonNull(parts.get(keys.get(0))).put(keys.get(1), value);
      }
    }
  }

  private Optional<DocumentNode> find(String key) {
    for (List<FieldLine> section : sections) {
      for (int i = 0; i < section.size(); i++) {
        FieldLine line = section.get(i);
        if (line.key.equals(key)) {
          return Optional.of(
              valueOf(line, new ArrayDeque<>(section.subList(i + 1, section.size())), 0));
        }
      }
    }
    return parsed.stream().filter(value -> value.has(key)).findFirst().map(value -> value.get(key));
  }

  private static boolean isObject(DocumentNode root) {
    return PARTS.stream().anyMatch(part -> !root.get(part).fields().isEmpty());
  }

  /**
   * The maps at the least indentation, and the items of a List. A deeper one has lost its heading.
   */
  private List<DocumentNode> roots(List<FieldLine> section) {
    int least = section.stream().mapToInt(FieldLine::indent).min().orElse(0);
    Deque<FieldLine> rest = new ArrayDeque<>(section);
    List<DocumentNode> roots = new ArrayList<>();
    sawStatus = false;
    while (!rest.isEmpty()) {
      FieldLine first = rest.element();
      DocumentNode block = block("", first.indent - 1, rest, 0);
      for (DocumentNode map : block.elements().isEmpty() ? List.of(block) : block.elements()) {
        if (map.has("items")) {
          roots.addAll(map.get("items").elements());
        } else if (isObject(map) || (first.indent == least && !first.opens)) {
          roots.add(map);
        }
      }
    }
    return roots;
  }

  private DocumentNode valueOf(FieldLine line, Deque<FieldLine> rest, int depth) {
    if (line.value != null) {
      return line.value;
    }
    sawStatus |= line.key.equals("status");
    return rest.isEmpty() || rest.element().indent <= line.indent || depth > MAX_DEPTH
        ? DocumentNode.scalar(line.line, "")
        : block(line.key, line.indent, rest, depth + 1);
  }

  /**
   * Takes the lines that are deeper than a heading. {@code describe} does not mark where a list's
   * item begins, so a key that comes again does.
   */
  private DocumentNode block(String heading, int headingIndent, Deque<FieldLine> rest, int depth) {
    FieldLine first = rest.element();
    List<DocumentNode> items = new ArrayList<>();
    Map<String, DocumentNode> fields = null;
    boolean conditions = heading.equals("conditions");
    while (!rest.isEmpty() && rest.element().indent > headingIndent) {
      FieldLine line = rest.remove();
      if (line.indent != first.indent) {
        lostLines |= sawStatus;
      } else if (line.key.isEmpty()) {
        items.add(requireNonNull(line.value));
      } else {
        // describe sorts the keys, and the type is a condition's last.
        if (fields == null
            || line.opens
            || fields.containsKey(line.key)
            || (conditions
                && !first.opens
                && fields.containsKey("type")
                && fields.containsKey("status"))) {
          fields = new LinkedHashMap<>();
          items.add(DocumentNode.object(line.line, fields));
        }
        fields.put(line.key, valueOf(line, rest, depth));
      }
    }
    boolean isMap =
        items.size() == 1
            && fields != null
            && !first.opens
            && !(conditions && (fields.containsKey("type") || fields.containsKey("status")));
    return isMap ? items.get(0) : DocumentNode.array(first.line, items);
  }
}
