package io.holdfast.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.holdfast.source.Limits;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Streams JSON or YAML documents, and hands each item to the reader of its kind. */
final class Documents {
  static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder()
          .maxStringLength(Limits.SCALAR)
          .maxNestingDepth(Limits.NESTING)
          .build();

  private final JsonParser parser;
  private final Findings findings;
  private final boolean yaml;
  private final IntervalItems intervals;
  private final ClusterObjects objects;

  /** YAML has no end mark, so its latest object waits until something shows that it is whole. */
  private @Nullable Tree held;

  Documents(JsonParser parser, Findings findings, boolean yaml) {
    this.parser = parser;
    this.findings = findings;
    this.yaml = yaml;
    this.intervals = new IntervalItems(findings);
    this.objects = new ClusterObjects(findings);
  }

  /** Reads every document. {@code endsInLineBreak} is asked once they have all been read. */
  void readAll(BooleanSupplier endsInLineBreak) throws IOException {
    try {
      while (parser.nextToken() != null) {
        document();
      }
      if (held != null && ClusterObjects.looksCut(held, endsInLineBreak.getAsBoolean())) {
        findings.damaged(held.line(), "the last object is cut short");
      } else {
        release();
      }
    } finally {
      intervals.finish();
    }
  }

  /** Reads one document and leaves what follows it. */
  void readFirst() throws IOException {
    try {
      parser.nextToken();
      document();
    } finally {
      intervals.finish();
    }
  }

  private void document() throws IOException {
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      items();
    } else if (parser.currentToken() == JsonToken.START_OBJECT) {
      release();
      Tree document = Tree.emptyObject(parser);
      boolean list = false;
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String field = parser.currentName();
        if (parser.nextToken() == JsonToken.START_ARRAY && field.equals("items")) {
          list = true;
          items();
        } else {
          document.readField(field, parser, Documents::wanted);
        }
      }
      if (list) {
        endOfList(document);
      } else if (ClusterData.is(document)) {
        ClusterData.read(document, findings);
      } else {
        item(document);
      }
    }
  }

  private void items() throws IOException {
    while (Tree.nextElement(parser)) {
      release();
      item(Tree.read(parser, Documents::wanted));
    }
  }

  private void endOfList(Tree list) {
    String kind = list.text("kind");
    if (yaml && !kind.endsWith("List") && held != null) {
      findings.damaged(
          parser.currentLocation().getLineNr(),
          "the List has items but no kind, so it is cut short");
      held = null;
    }
    if (!list.text("jobRunURL").isEmpty()) {
      ClusterData.jobLink(list.get("jobRunURL"), findings);
    }
    boolean kindCameLast = held != null && list.get("kind").line() > held.line();
    if (kindCameLast || (held != null && !held.has("kind"))) {
      release();
    }
    objects.endOfList(kind);
  }

  private void item(Tree item) {
    if (item.has("locator") || item.has("tempStructuredLocator")) {
      intervals.add(item);
    } else if (yaml) {
      held = item;
    } else {
      objects.add(item);
    }
  }

  private void release() {
    if (held != null) {
      objects.add(held);
      held = null;
    }
  }

  private static boolean wanted(Tree soFar, String field) {
    return IntervalItems.wanted(soFar, field) && ClusterObjects.wanted(soFar, field);
  }
}
