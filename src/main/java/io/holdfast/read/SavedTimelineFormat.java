package io.holdfast.read;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Observation;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FormatReader;
import io.holdfast.read.core.InputFile;
import io.holdfast.read.syntax.Parsers;
import io.holdfast.read.syntax.SyntaxErrors;
import io.holdfast.read.syntax.Timestamps;
import io.holdfast.source.Content;
import io.holdfast.timeline.Subject;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JSON that {@code timeline} writes. Beside the changes that people read, it carries the
 * dossier that they were derived from. Reading takes only the dossier, so a saved run goes through
 * the same derivation as its original files, and merges with other inputs as they would.
 */
public final class SavedTimelineFormat implements FormatReader {
  /** The version of the JSON reports and of saved timelines. */
  public static final int SCHEMA_VERSION = 1;

  /** The field that holds the dossier. */
  public static final String DOSSIER = "dossier";

  private static final Pattern OURS =
      Pattern.compile("\"kind\"\\s*+:\\s*+\"timeline\"|\\A\\s*+\\{\\s*+\"changes\"");

  SavedTimelineFormat() {}

  /** Writes a dossier as one JSON value, an observation a line. */
  public static String encode(ClusterEvidence dossier) throws IOException {
    return Codec.MAPPER.writeValueAsString(dossier).replace("{\"type\":\"", "\n    {\"type\":\"");
  }

  @Override
  public boolean accepts(InputFile file) {
    return file.head().stripLeading().startsWith("{") && OURS.matcher(file.head()).find();
  }

  @Override
  public void read(Content content, EvidenceBuilder findings) throws IOException {
    findings.format("timeline");
    ClusterEvidence dossier = null;
    String version = "missing";
    try (JsonParser parser = Parsers.json(content.text(), findings)) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String field = parser.currentName();
        parser.nextToken();
        if (field.equals("schemaVersion")) {
          version = parser.getText();
          if (!version.equals(String.valueOf(SCHEMA_VERSION))) {
            break;
          }
        } else if (field.equals(DOSSIER)) {
          dossier = Codec.MAPPER.readValue(parser, ClusterEvidence.class);
        } else {
          parser.skipChildren();
        }
      }
    } catch (JsonMappingException e) {
      boolean cut = Objects.toString(e.getMessage(), "").contains("end-of-input");
      findings.damaged(
          SyntaxErrors.line(e),
          cut ? "the JSON is cut short" : "the saved timeline's dossier is not valid here");
      return;
    }
    if (!version.equals(String.valueOf(SCHEMA_VERSION))) {
      findings.damaged(
          0,
          "the saved timeline's schemaVersion is "
              + version
              + ", and this holdfast reads "
              + SCHEMA_VERSION);
    } else if (dossier == null || !isWhole(dossier)) {
      findings.damaged(0, "the saved timeline lacks its dossier, or a part of it");
    } else {
      findings.addSaved(dossier);
    }
  }

  /** Whether nothing is null in a value of the model but what is declared nullable. */
  private static boolean isWhole(@Nullable Object value) {
    if (value instanceof Collection<?> many) {
      return many.stream().allMatch(SavedTimelineFormat::isWhole);
    }
    if (value instanceof Map<?, ?> map) {
      return isWhole(map.values());
    }
    if (value instanceof Record parts) {
      return Stream.of(parts.getClass().getRecordComponents())
          .allMatch(part -> isWhole(parts, part));
    }
    return value != null;
  }

  private static boolean isWhole(Record parts, RecordComponent part) {
    try {
      Object value = part.getAccessor().invoke(parts);
      return value == null
          ? part.getAnnotatedType().isAnnotationPresent(Nullable.class)
          : isWhole(value);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(part.toString(), e);
    }
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
  private interface Typed {}

  /** Loaded only when a timeline is saved or opened. */
  private static final class Codec {
    static final ObjectMapper MAPPER =
        JsonMapper.builder()
            .addModule(
                new SimpleModule()
                    .addSerializer(Instant.class, ToStringSerializer.instance)
                    .addSerializer(Subject.class, ToStringSerializer.instance)
                    .addDeserializer(
                        Instant.class,
                        new FromText<>(text -> Optional.ofNullable(Timestamps.tryParse(text))))
                    .addDeserializer(Subject.class, new FromText<>(Subject::parse)))
            .addMixIn(Observation.class, Typed.class)
            .registerSubtypes(Observation.class.getPermittedSubclasses())
            .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
            .defaultPropertyInclusion(
                JsonInclude.Value.construct(
                    JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();
  }

  private static final class FromText<T> extends JsonDeserializer<T> {
    private final Function<String, Optional<T>> parse;

    FromText(Function<String, Optional<T>> parse) {
      this.parse = parse;
    }

    @Override
    public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
      return parse
          .apply(parser.getText())
          .orElseThrow(() -> JsonMappingException.from(parser, "not valid"));
    }
  }
}
