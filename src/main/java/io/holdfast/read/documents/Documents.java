package io.holdfast.read.documents;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.holdfast.evidence.Unused.Reason;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.monitor.Alerts;
import io.holdfast.read.monitor.ClusterData;
import io.holdfast.read.monitor.IntervalItems;
import io.holdfast.read.objects.ClusterObjects;
import io.holdfast.read.objects.OtherKinds;
import io.holdfast.read.prometheus.Metrics;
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
  /** Fields that are parts of an object, a watch event, an interval, an event or an alert. */
  private static final Set<String> OWN_FIELDS =
      Set.of(
          """
          metadata spec status conditions csv_conditions ClusterVersionHistory
          object oldObject
          locator message tempStructuredLocator tempStructuredMessage
          involvedObject regarding related source deprecatedSource series
          labels annotations metric value values warnings
          """
              .split("\\s"));

  /** A map with one of these fields is a record itself, so its other fields wrap no objects. */
  private static final List<String> IDENTIFYING_FIELDS =
      List.of("kind", "apiVersion", "metadata", "locator", "schemaVersion");

  private final JsonParser parser;
  private final EvidenceBuilder builder;
  private final boolean yaml;
  private final IntervalItems intervals;
  private final ClusterObjects objects;
  private final Alerts alerts;
  private final Metrics metrics;
  private final DocumentNode.FieldFilter wanted;

  /**
   * YAML has no end mark, so its latest object waits here until later text shows it is complete.
   */
  private @Nullable DocumentNode pending;

  private boolean pendingIsListItem;

  Documents(JsonParser parser, EvidenceBuilder builder, boolean yaml) {
    this(parser, builder, yaml, new IntervalItems(builder));
  }

  /** {@code intervals} has the items that came before the parser's text. */
  Documents(JsonParser parser, EvidenceBuilder builder, boolean yaml, IntervalItems intervals) {
    this.parser = parser;
    this.builder = builder;
    this.yaml = yaml;
    this.intervals = intervals;
    this.objects = new ClusterObjects(builder);
    this.alerts = new Alerts(builder);
    this.metrics = new Metrics(builder, alerts);
    this.wanted = wantedFields(builder);
  }

  /** Reads every document of the text that the parser is on. */
  void readAll(EndTrackingReader text, BooleanSupplier isUndamaged) throws IOException {
    try {
      int strayScalarLine = 0;
      while (parser.nextToken() != null) {
        boolean scalar =
            yaml && parser.currentToken().isScalarValue() && parser.getTextLength() > 0;
        strayScalarLine = scalar ? parser.currentTokenLocation().getLineNr() : 0;
        value(false);
      }
      if (strayScalarLine > 0 && !text.endsInLineBreak()) {
        // The first letters of a key are a document too.
        flushPending();
        cutShort(strayScalarLine);
      } else if (pending != null
          && objects.looksCut(pending, text.endsInLineBreak() && isUndamaged.getAsBoolean())) {
        cutShort(pending.line());
      } else {
        flushPending();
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
    metrics.finish();
    alerts.finish();
  }

  /** A watch runs until it is killed, so a last object that is cut is no damage. */
  private void cutShort(int line) {
    if (objects.isStream()) {
      String cause = "1 record was not understood: the watch's last object is cut short";
      builder.notUnderstood(Reason.CUT_STREAM, line, cause);
    } else {
      builder.damaged(line, "the last object is cut short");
    }
  }

  private void value(boolean isListItem) throws IOException {
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      while (DocumentNode.nextElement(parser)) {
        value(isListItem);
      }
    } else if (parser.currentToken() == JsonToken.START_OBJECT) {
      object(isListItem);
    } else if (parser.currentToken() != null && parser.currentToken().isScalarValue()) {
      new OtherKinds(builder).addUnknown(DocumentNode.read(parser, wanted));
    }
  }

  private void object(boolean isListItem) throws IOException {
    flushPending();
    DocumentNode document = DocumentNode.emptyObject(parser);
    Set<String> seen = new HashSet<>();
    boolean list = false;
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String field = parser.currentName();
      if (yaml && !seen.add(field)) {
        // Documents that are joined with no "---" are one map, in which the keys come again.
        endOfObject(document, list, isListItem);
        flushPending();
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
        document.readField(field, parser, wanted);
      }
    }
    endOfObject(document, list, isListItem);
  }

  /** Tools put objects under keys of their own, as in {@code {"resources": [...]}}. */
  private static boolean mayWrap(DocumentNode soFar, String field) {
    return !OWN_FIELDS.contains(field)
        && !ClusterObjects.isBulk(field)
        && IDENTIFYING_FIELDS.stream().noneMatch(soFar::has);
  }

  private void endOfObject(DocumentNode document, boolean list, boolean isListItem) {
    if (list) {
      endOfList(document);
    } else if (ClusterData.isClusterData(document)) {
      ClusterData.read(document, builder);
    } else if (Metrics.isAnswer(document)) {
      metrics.add(document);
    } else if (Alerts.isAlert(document)) {
      alerts.add(document);
    } else if (!document.has("schemaVersion")) {
      item(document, isListItem);
    }
  }

  private void endOfList(DocumentNode list) {
    String kind = list.text("kind");
    if (yaml && !kind.endsWith("List") && pending != null) {
      int line = parser.currentLocation().getLineNr();
      builder.damaged(line, "the List has items but no kind, so it is cut short");
      pending = null;
    }
    if (!list.text("jobRunURL").isEmpty()) {
      ClusterData.jobLink(list.get("jobRunURL"), builder);
      intervals.markAsWholeRun();
    }
    boolean kindCameLast = pending != null && list.get("kind").line() > pending.line();
    if (kindCameLast || (pending != null && !pending.has("kind"))) {
      flushPending();
    }
    objects.endOfList(kind, list.get("apiVersion"));
  }

  private void item(DocumentNode item, boolean isListItem) {
    if (item.has("locator") || item.has("tempStructuredLocator")) {
      intervals.add(item);
      return;
    }
    flushPending();
    pending = item;
    pendingIsListItem = isListItem;
    if (!yaml) {
      flushPending();
    }
  }

  private void flushPending() {
    if (pending != null && pendingIsListItem) {
      objects.addItem(pending);
    } else if (pending != null) {
      objects.addDocument(pending);
    }
    pending = null;
  }

  public static DocumentNode.FieldFilter wantedFields(EvidenceBuilder builder) {
    // Only our own reports have a schemaVersion, and they are no evidence.
    return (soFar, field) ->
        !soFar.has("schemaVersion")
            && IntervalItems.isWantedField(soFar, field)
            && (ClusterObjects.isWantedField(soFar, field) || builder.kinds().isDeclared(field));
  }
}
