package io.holdfast.read.documents;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.monitor.Alerts;
import io.holdfast.read.monitor.ClusterData;
import io.holdfast.read.monitor.IntervalItems;
import io.holdfast.read.objects.ClusterObjects;
import io.holdfast.read.objects.OtherKinds;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.read.syntax.EndTrackingReader;
import io.holdfast.read.syntax.SyntaxErrors;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Streams JSON or YAML documents, and hands each item to the reader of its kind. */
public final class Documents {

  /**
   * The fields of an event, a watch's wrapper, an alert or a monitor's item that hold its parts.
   */
  private static final Set<String> OWN_FIELDS =
      Set.of(
          "metadata",
          "spec",
          "status",
          "object",
          "oldObject",
          "locator",
          "message",
          "tempStructuredLocator",
          "tempStructuredMessage",
          "involvedObject",
          "regarding",
          "related",
          "source",
          "deprecatedSource",
          "series",
          "csv_conditions",
          "ClusterVersionHistory",
          "labels",
          "annotations",
          "metric",
          "value",
          "values");

  /** A value with one of these is known, so its other fields wrap nothing. */
  private static final List<String> MARKS =
      List.of("kind", "apiVersion", "metadata", "locator", "schemaVersion");

  private final JsonParser parser;
  private final EvidenceBuilder findings;
  private final boolean yaml;
  private final IntervalItems intervals;
  private final ClusterObjects objects;
  private final Alerts alerts;

  /** YAML has no end mark, so its latest object waits until something shows that it is whole. */
  private @Nullable DocumentNode held;

  private boolean inList;

  Documents(JsonParser parser, EvidenceBuilder findings, boolean yaml) {
    this(parser, findings, yaml, new IntervalItems(findings));
  }

  /** {@code intervals} has the items that came before the parser's text. */
  Documents(JsonParser parser, EvidenceBuilder findings, boolean yaml, IntervalItems intervals) {
    this.parser = parser;
    this.findings = findings;
    this.yaml = yaml;
    this.intervals = intervals;
    this.objects = new ClusterObjects(findings);
    this.alerts = new Alerts(findings);
  }

  /** Reads every document of the text that the parser is on. */
  void readAll(EndTrackingReader text, BooleanSupplier whole) throws IOException {
    try {
      int stray = 0;
      while (parser.nextToken() != null) {
        boolean word = yaml && parser.currentToken().isScalarValue() && parser.getTextLength() > 0;
        stray = word ? parser.currentTokenLocation().getLineNr() : 0;
        value(false);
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
      value(false);
    } finally {
      finish();
    }
  }

  private void finish() {
    intervals.finish();
    objects.finish();
    alerts.finish();
  }

  /** A watch runs until it is killed, so a last object that is cut is no damage. */
  private void cutShort(int line) {
    if (objects.isStream()) {
      findings.notUnderstood(
          Unused.Reason.CUT_STREAM,
          line,
          "1 record was not understood: the watch's last object is cut short");
    } else {
      findings.damaged(line, "the last object is cut short");
    }
  }

  /** Reads the value that the parser is on. {@code listed} says that it is an item of a List. */
  private void value(boolean listed) throws IOException {
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      while (DocumentNode.nextElement(parser)) {
        value(listed);
      }
    } else if (parser.currentToken() == JsonToken.START_OBJECT) {
      object(listed);
    } else if (parser.currentToken() != null && parser.currentToken().isScalarValue()) {
      new OtherKinds(findings).addUnknown(DocumentNode.read(parser, Documents::wanted));
    }
  }

  private void object(boolean listed) throws IOException {
    release();
    DocumentNode document = DocumentNode.emptyObject(parser);
    Set<String> seen = new HashSet<>();
    boolean list = false;
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String field = parser.currentName();
      if (yaml && !seen.add(field)) {
        // Documents that are joined with no "---" are one map, in which the keys come again.
        endOfObject(document, list, listed);
        release();
        document = DocumentNode.emptyObject(parser);
        seen.retainAll(Set.of(field));
        list = false;
      }
      boolean nested = parser.nextToken().isStructStart();
      if (field.equals("items") && parser.currentToken() == JsonToken.START_ARRAY) {
        list = true;
        value(true);
      } else if (nested && mayWrap(document, field)) {
        value(false);
      } else {
        document.readField(field, parser, Documents::wanted);
      }
    }
    endOfObject(document, list, listed);
  }

  /** Tools put objects under keys of their own, as in {@code {"resources": [...]}}. */
  private static boolean mayWrap(DocumentNode soFar, String field) {
    return !OWN_FIELDS.contains(field)
        && !field.equals("conditions")
        && !ClusterObjects.isBulk(field)
        && MARKS.stream().noneMatch(soFar::has);
  }

  private void endOfObject(DocumentNode document, boolean list, boolean listed) {
    if (list) {
      endOfList(document);
    } else if (ClusterData.is(document)) {
      ClusterData.read(document, findings);
    } else if (Alerts.is(document)) {
      alerts.add(document);
    } else if (!document.has("schemaVersion")) {
      item(document, listed);
    }
  }

  private void endOfList(DocumentNode list) {
    String kind = list.text("kind");
    if (yaml && !kind.endsWith("List") && held != null) {
      findings.damaged(
          parser.currentLocation().getLineNr(),
          "the List has items but no kind, so it is cut short");
      held = null;
    }
    if (!list.text("jobRunURL").isEmpty()) {
      ClusterData.jobLink(list.get("jobRunURL"), findings);
      intervals.areOfWholeRun();
    }
    boolean kindCameLast = held != null && list.get("kind").line() > held.line();
    if (kindCameLast || (held != null && !held.has("kind"))) {
      release();
    }
    objects.endOfList(kind);
  }

  private void item(DocumentNode item, boolean listed) {
    if (item.has("locator") || item.has("tempStructuredLocator")) {
      intervals.add(item);
      return;
    }
    release();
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

  public static boolean wanted(DocumentNode soFar, String field) {
    // Only our own reports have a schemaVersion, and they are no evidence.
    return !soFar.has("schemaVersion")
        && IntervalItems.wanted(soFar, field)
        && ClusterObjects.wanted(soFar, field);
  }
}
