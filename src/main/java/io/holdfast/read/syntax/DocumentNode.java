package io.holdfast.read.syntax;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Timestamps;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A small JSON or YAML value with its line number. Scalars stay text, so {@code True} remains a
 * status and {@code 4.10} a version. Looking up a missing field returns {@link #MISSING}.
 */
public final class DocumentNode {
  public static final DocumentNode MISSING = new DocumentNode(0, null, Map.of(), List.of());

  private final int line;
  private final @Nullable String text;
  private final Map<String, DocumentNode> fields;
  private final List<DocumentNode> elements;

  private DocumentNode(
      int line,
      @Nullable String text,
      Map<String, DocumentNode> fields,
      List<DocumentNode> elements) {
    this.line = line;
    this.text = text;
    this.fields = fields;
    this.elements = elements;
  }

  /** Decides whether a field is worth reading, given the fields of its object so far. */
  public interface FieldFilter {
    boolean test(DocumentNode soFar, String field);
  }

  /** An object with no fields yet, which begins at the parser's current token. */
  public static DocumentNode emptyObject(JsonParser parser) {
    return object(lineOf(parser), new LinkedHashMap<>());
  }

  public static DocumentNode scalar(int line, @Nullable String text) {
    return new DocumentNode(line, text, Map.of(), List.of());
  }

  public static DocumentNode object(int line, Map<String, DocumentNode> fields) {
    return new DocumentNode(line, null, fields, List.of());
  }

  public static DocumentNode array(int line, List<DocumentNode> elements) {
    return new DocumentNode(line, null, Map.of(), elements);
  }

  /** Reads the value at the parser's current token. Of a repeated key, the last wins. */
  public static DocumentNode read(JsonParser parser, FieldFilter wanted) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      DocumentNode object = emptyObject(parser);
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String field = parser.currentName();
        parser.nextToken();
        object.readField(field, parser, wanted);
      }
      return object;
    }
    if (token == JsonToken.START_ARRAY) {
      DocumentNode array = array(lineOf(parser), new ArrayList<>());
      while (nextElement(parser)) {
        array.elements.add(read(parser, wanted));
      }
      return array;
    }
    return scalar(lineOf(parser), token == JsonToken.VALUE_NULL ? null : parser.getText());
  }

  /** Moves to an array's next element; false at its end. */
  public static boolean nextElement(JsonParser parser) throws IOException {
    JsonToken token = parser.nextToken();
    return token != null && token != JsonToken.END_ARRAY;
  }

  /** Adds the value at the parser's current token to this object, or skips it. */
  public void readField(String field, JsonParser parser, FieldFilter wanted) throws IOException {
    if (wanted.test(this, field)) {
      fields.put(field, read(parser, wanted));
    } else {
      parser.skipChildren();
    }
  }

  public DocumentNode get(String field) {
    return fields.getOrDefault(field, MISSING);
  }

  public DocumentNode get(String first, String... rest) {
    DocumentNode found = get(first);
    for (String field : rest) {
      found = found.get(field);
    }
    return found;
  }

  public boolean has(String field) {
    return fields.containsKey(field);
  }

  /** A scalar's text; empty for null and for anything else. */
  public String text() {
    return text == null ? "" : text;
  }

  public String text(String field) {
    return get(field).text();
  }

  public Map<String, DocumentNode> fields() {
    return fields;
  }

  public Map<String, String> texts() {
    Map<String, String> texts = new HashMap<>();
    fields.forEach((key, value) -> texts.put(key, value.text()));
    return texts;
  }

  public List<DocumentNode> elements() {
    return elements;
  }

  public int line() {
    return line;
  }

  /** Parses this scalar as an RFC 3339 time. Any other text marks the file as damaged. */
  public @Nullable Instant time(EvidenceBuilder builder) {
    if (text == null || text.isEmpty()) {
      return null;
    }
    try {
      Instant time = Timestamps.parse(text);
      return Ticks.fits(time) ? time : null;
    } catch (DateTimeException e) {
      builder.damaged(line, "'" + StringUtils.left(text, 60) + "' is not an RFC 3339 time");
      return null;
    }
  }

  private static int lineOf(JsonParser parser) {
    return Math.max(0, parser.currentTokenLocation().getLineNr());
  }
}
