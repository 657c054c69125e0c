package io.holdfast.read.paste;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.documents.Documents;
import io.holdfast.read.documents.YamlFormat;
import io.holdfast.read.events.Events;
import io.holdfast.read.monitor.Alerts;
import io.holdfast.read.monitor.ClusterData;
import io.holdfast.read.monitor.IntervalItems;
import io.holdfast.read.objects.ClusterObjects;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.read.syntax.Parsers;
import io.holdfast.read.syntax.YamlText;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the parts of a paste that are valid YAML or JSON. */
final class PastedDocuments {
  private final EvidenceBuilder builder;
  private final PartialObjectParser fragments;
  private final EvidenceBuilder jsonTrial;
  private final IntervalItems intervals;
  private final ClusterObjects objects;
  private final Alerts alerts;

  PastedDocuments(EvidenceBuilder builder, PartialObjectParser fragments) {
    this.builder = builder;
    this.fragments = fragments;
    this.jsonTrial = builder.trial();
    this.intervals = new IntervalItems(jsonTrial);
    this.objects = new ClusterObjects(jsonTrial);
    this.alerts = new Alerts(jsonTrial);
  }

  /** Returns whether the block is objects in YAML, with nothing cut. */
  boolean takeYaml(List<PasteLine> block) throws IOException {
    List<PasteLine> nonBlank = block.stream().filter(line -> !line.text().isBlank()).toList();
    String opening =
        nonBlank.stream()
            .map(line -> line.text().strip())
            .filter(line -> !line.startsWith("#"))
            .findFirst()
            .orElse("");
    if (!opening.matches("---|(- )?(apiVersion|kind|items):.*+")
        || block.stream().anyMatch(PasteLine::isCut)) {
      return false;
    }
    int indent = nonBlank.stream().mapToInt(PasteLine::indent).min().orElse(0);
    String text =
        block.stream()
            .map(line -> line.text().isBlank() ? "\n" : line.text().substring(indent) + "\n")
            .collect(Collectors.joining());
    EvidenceBuilder trial = builder.trial();
    try {
      YamlFormat.read(
          new YamlText(new StringReader(text), trial),
          line -> line + block.get(0).number() - 1,
          () -> true,
          trial);
    } catch (JsonProcessingException e) {
      Parsers.requireWithinLimits(e, builder);
      return false;
    }
    // A status that ends early would seem to lack its other conditions.
    boolean whole =
        !trial.isEmpty()
            && !trial.isDamaged()
            && (text.contains("\nkind: List")
                || text.contains(" versions:")
                || !text.contains("kind: ClusterOperator"));
    if (whole) {
      builder.adopt(trial);
    }
    return whole;
  }

  /**
   * Reads a JSON value that begins at a line, and returns how many lines it has; 0 if there is
   * none, or it is cut.
   */
  int takeJson(List<PasteLine> block, int first) throws IOException {
    String opening = block.get(first).text().strip();
    if (!opening.startsWith("{") && !opening.startsWith("[{") && !opening.equals("[")) {
      return 0;
    }
    int before = block.get(first).number() - 1;
    try (JsonParser parser =
        Parsers.withLineOffset(
            before,
            Parsers.json(new Joined(block.subList(first, block.size()).iterator()), builder))) {
      parser.nextToken();
      take(DocumentNode.read(parser, Documents.wantedFields(builder)));
      return parser.currentTokenLocation().getLineNr() - before;
    } catch (JsonProcessingException e) {
      Parsers.requireWithinLimits(e, builder);
      return 0;
    }
  }

  private void take(DocumentNode value) {
    if (value.has("locator") || value.has("tempStructuredLocator")) {
      intervals.add(value);
    } else if (value.has("items") || !value.elements().isEmpty()) {
      (value.has("items") ? value.get("items") : value).elements().forEach(this::take);
    } else if (Events.isEvent(value) || value.has("object") || isObject(value)) {
      objects.addDocument(value);
    } else if (ClusterData.isClusterData(value)) {
      ClusterData.read(value, jsonTrial);
    } else if (Alerts.isAlert(value) || value.get("data").has("alerts")) {
      (Alerts.isAlert(value) ? List.of(value) : value.get("data", "alerts").elements())
          .forEach(alerts::add);
    } else if (wrapsObjects(value)) {
      value.fields().values().forEach(this::take);
    } else {
      fragments.value(value);
    }
  }

  private static boolean wrapsObjects(DocumentNode value) {
    return Stream.concat(value.fields().values().stream(), value.elements().stream())
        .anyMatch(inner -> isObject(inner) || inner.has("locator") || wrapsObjects(inner));
  }

  private static boolean isObject(DocumentNode value) {
    return value.has("kind") && value.has("metadata");
  }

  void finish() {
    alerts.finish();
    intervals.finish(Extent.EXCERPT);
    objects.finish();
    builder.adopt(jsonTrial);
  }

  /** Lines as one text, of which a parser takes only as much as it needs. */
  private static final class Joined extends Reader {
    private final Iterator<PasteLine> lines;
    private String line = "";
    private int position;

    Joined(Iterator<PasteLine> lines) {
      this.lines = lines;
    }

    @Override
    public int read(char[] buffer, int offset, int length) {
      if (position == line.length()) {
        if (!lines.hasNext()) {
          return -1;
        }
        line = lines.next().text() + "\n";
        position = 0;
      }
      int count = Math.min(length, line.length() - position);
      line.getChars(position, position + count, buffer, offset);
      position += count;
      return count;
    }

    @Override
    public void close() {}
  }
}
