package io.holdfast.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Streams JSON or YAML documents, and hands each item to the reader of its kind. */
final class Documents {

  private final JsonParser parser;
  private final Findings findings;
  private final boolean yaml;
  private final IntervalItems intervals;
  private final ClusterObjects objects;

  /** YAML has no end mark, so its latest object waits until something shows that it is whole. */
  private @Nullable Tree held;

  private boolean inList;

  Documents(JsonParser parser, Findings findings, boolean yaml) {
    this(parser, findings, yaml, new IntervalItems(findings));
  }

  /** {@code intervals} has the items that came before the parser's text. */
  Documents(JsonParser parser, Findings findings, boolean yaml, IntervalItems intervals) {
    this.parser = parser;
    this.findings = findings;
    this.yaml = yaml;
    this.intervals = intervals;
    this.objects = new ClusterObjects(findings);
  }

  /** Reads every document of the text that the parser is on. */
  void readAll(Tail text, BooleanSupplier whole) throws IOException {
    try {
      int stray = 0;
      while (parser.nextToken() != null) {
        boolean word = yaml && parser.currentToken().isScalarValue() && parser.getTextLength() > 0;
        stray = word ? parser.currentTokenLocation().getLineNr() : 0;
        document();
      }
      if (stray > 0 && !text.endsInLineBreak()) {
        // The first letters of a key are a document too.
        release();
        cutShort(stray);
      } else if (held != null
          && objects.looksCut(held, text.endsInLineBreak() && whole.getAsBoolean())) {
        cutShort(held.line());
      } else {
        release();
      }
    } catch (JsonProcessingException e) {
      if (!objects.isStream() || !text.isCutAt(e)) {
        throw e;
      }
      cutShort(SyntaxErrors.line(e));
    } finally {
      finish();
    }
  }

  /** Reads one document and leaves what follows it. */
  void readFirst() throws IOException {
    try {
      parser.nextToken();
      document();
    } finally {
      finish();
    }
  }

  private void finish() {
    intervals.finish();
    objects.finish();
  }

  /** A watch runs until it is killed, so its last object may be cut with nothing wrong. */
  private void cutShort(int line) {
    if (objects.isStream()) {
      findings.warn(
          "cut-stream", line, "1 record was not understood: the watch's last object is cut short");
    } else {
      findings.damaged(line, "the last object is cut short");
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
        item(document, false);
      }
    }
  }

  private void items() throws IOException {
    while (Tree.nextElement(parser)) {
      release();
      item(Tree.read(parser, Documents::wanted), true);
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

  private void item(Tree item, boolean listed) {
    if (item.has("locator") || item.has("tempStructuredLocator")) {
      intervals.add(item);
      return;
    }
    held = item;
    inList = listed;
    if (!yaml) {
      release();
    }
  }

  private void release() {
    if (held != null && inList) {
      objects.addItem(held);
    } else if (held != null) {
      objects.addDocument(held);
    }
    held = null;
  }

  static boolean wanted(Tree soFar, String field) {
    return IntervalItems.wanted(soFar, field) && ClusterObjects.wanted(soFar, field);
  }
}
