package io.holdfast.report.data;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import io.holdfast.judge.Verdict;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.stored.StoredNames;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Writes the values that the JSON reports share. A field with a null value is left out. */
final class JsonOut {
  private final JsonGenerator json;

  /** Writes the fields of one object. */
  interface Fields<T> {
    void write(T value) throws IOException;
  }

  private JsonOut(JsonGenerator json) {
    this.json = json;
  }

  /** Writes a whole report, which begins with the schema's version and its own kind. */
  static void document(Writer out, String kind, Fields<JsonOut> body) throws IOException {
    JsonFactory factory =
        JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();
    try (JsonGenerator json = factory.createGenerator(out)) {
      Separators separators =
          Separators.createDefaultInstance()
              .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
              .withArrayEmptySeparator("")
              .withObjectEmptySeparator("");
      DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
      json.setPrettyPrinter(
          new DefaultPrettyPrinter(separators)
              .withObjectIndenter(indenter)
              .withArrayIndenter(indenter));
      json.setCharacterEscapes(new Escapes());
      json.writeStartObject();
      JsonOut fields = new JsonOut(json);
      fields.heading(kind);
      body.write(fields);
      json.writeEndObject();
    }
    out.write("\n");
  }

  void heading(String kind) throws IOException {
    number("schemaVersion", StoredNames.SCHEMA_VERSION);
    text("kind", kind);
  }

  void decimal(String name, @Nullable BigDecimal value) throws IOException {
    if (value != null) {
      json.writeNumberField(name, value);
    }
  }

  void text(String name, @Nullable String value) throws IOException {
    if (value != null) {
      json.writeStringField(name, value);
    }
  }

  void textUnlessEmpty(String name, String value) throws IOException {
    text(name, value.isEmpty() ? null : value);
  }

  void texts(String name, List<String> values) throws IOException {
    json.writeFieldName(name);
    json.writeArray(values.toArray(String[]::new), 0, values.size());
  }

  void number(String name, @Nullable Number value) throws IOException {
    if (value != null) {
      json.writeNumberField(name, value.longValue());
    }
  }

  void numbers(Map<String, Integer> fields) throws IOException {
    for (Map.Entry<String, Integer> field : fields.entrySet()) {
      number(field.getKey(), field.getValue());
    }
  }

  void verdictCounts(ToIntFunction<Verdict> count) throws IOException {
    for (Verdict verdict : Verdict.values()) {
      number(verdict.label(), count.applyAsInt(verdict));
    }
  }

  void flag(String name, boolean value) throws IOException {
    json.writeBooleanField(name, value);
  }

  void time(String name, @Nullable Long tick) throws IOException {
    text(name, tick == null ? null : Ticks.instant(tick).toString());
  }

  void span(Span span) throws IOException {
    time("from", span.from());
    time("to", span.to());
  }

  void seconds(String name, @Nullable Duration length) throws IOException {
    decimal(name, length == null ? null : seconds(length));
  }

  static BigDecimal seconds(Duration length) {
    return BigDecimal.valueOf(length.toMillis(), 3).stripTrailingZeros();
  }

  void source(@Nullable FileLocation source) throws IOException {
    object("source", source, this::location);
  }

  private void location(FileLocation location) throws IOException {
    text("path", location.path());
    number("line", location.line() > 0 ? location.line() : null);
  }

  <T> void object(String name, @Nullable T value, Fields<T> fields) throws IOException {
    if (value != null) {
      json.writeObjectFieldStart(name);
      fields.write(value);
      json.writeEndObject();
    }
  }

  <T> void objects(String name, List<T> values, Fields<T> fields) throws IOException {
    json.writeArrayFieldStart(name);
    for (T value : values) {
      json.writeStartObject();
      fields.write(value);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** Writes a value that is JSON already. */
  void encoded(String name, String value) throws IOException {
    StringBuilder safe = new StringBuilder(value.length());
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      safe.append(c >= 0x7f && TextEscaper.isUnsafe(c) ? escape(c) : String.valueOf(c));
    }
    json.writeFieldName(name);
    json.writeRawValue(safe.toString());
  }

  private static String escape(int character) {
    return String.format(Locale.ROOT, "\\u%04X", character);
  }

  /** JSON is shown in terminals too, so this escapes the same characters as the text report. */
  private static final class Escapes extends CharacterEscapes {
    private static final long serialVersionUID = 1;

    @Override
    public int[] getEscapeCodesForAscii() {
      int[] codes = standardAsciiEscapesForJSON();
      codes[0x7f] = ESCAPE_STANDARD;
      return codes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int character) {
      return TextEscaper.isUnsafe(character) ? new SerializedString(escape(character)) : null;
    }
  }
}
