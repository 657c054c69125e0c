package io.holdfast.stored;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializerBase;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Warning;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads the evidence in a saved timeline. An observation is stored under its name in the
 * table below, and its fields under the names of its components. {@code TimelineCodecTest} fails if
 * one of those changes.
 */
public final class TimelineCodec {
  private static final NamedType[] OBSERVATIONS = {
    new NamedType(Observation.Change.class, "Change"),
    new NamedType(Observation.ReportedChange.class, "Notice"),
    new NamedType(Observation.LoggedCondition.class, "Standing"),
    new NamedType(Observation.GatherPeriod.class, "Gathering"),
    new NamedType(Observation.AbnormalSpan.class, "Spell"),
    new NamedType(Observation.Lifecycle.class, "Lifecycle"),
    new NamedType(Observation.Marker.class, "Marker"),
    new NamedType(Observation.NodeStep.class, "NodeStep"),
    new NamedType(Observation.PodHistory.class, "PodTrack"),
    new NamedType(Observation.PhaseHistory.class, "PhaseLog"),
    new NamedType(Observation.PhaseEvent.class, "PhaseEvent"),
    new NamedType(Observation.Coverage.class, "Watch"),
    new NamedType(Observation.Snapshot.class, "Snapshot"),
    new NamedType(Observation.UpdateEntry.class, "Update"),
    new NamedType(Observation.SuiteRun.class, "SuiteRun"),
    new NamedType(Observation.TestFailure.class, "TestFailure"),
    new NamedType(Observation.Alert.class, "Alert"),
    new NamedType(Observation.LoggedError.class, "LoggedError"),
    new NamedType(Observation.Occurrence.class, "Occurrence"),
    new NamedType(Observation.KindCoverage.class, "KindCoverage"),
    new NamedType(Observation.Samples.class, "Samples"),
    new NamedType(Observation.Fact.class, "Fact"),
    new NamedType(Observation.Identity.class, "Identity"),
    new NamedType(Observation.WatchGap.class, "WatchGap"),
    new NamedType(Observation.WatchStop.class, "WatchStop"),
    new NamedType(Observation.JobResult.class, "JobResult"),
  };

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
  private interface ObservationNames {}

  private enum ExtentNames {
    @JsonProperty("SPELLS")
    SPANS
  }

  private interface StoredByLabel {
    @JsonValue
    String label();
  }

  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .addModule(
              new SimpleModule()
                  .addSerializer(Instant.class, ToStringSerializer.instance)
                  .addSerializer(
                      Subject.class,
                      new ToStringSerializerBase(Subject.class) {
                        @Override
                        public String valueToString(Object value) {
                          return ((Subject) value).storedId();
                        }
                      })
                  .addDeserializer(
                      Instant.class,
                      new TextDeserializer<>(
                          text -> Optional.ofNullable(Timestamps.tryParse(text))))
                  .addDeserializer(Subject.class, new TextDeserializer<>(Subject::parse)))
          .addMixIn(Observation.class, ObservationNames.class)
          .registerSubtypes(OBSERVATIONS)
          .addMixIn(Observation.Extent.class, ExtentNames.class)
          .addMixIn(InputFormat.class, StoredByLabel.class)
          .addMixIn(Warning.Code.class, StoredByLabel.class)
          .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
          .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  private TimelineCodec() {}

  /** One JSON value, with an observation on each line. */
  public static String encode(ClusterEvidence evidence) throws IOException {
    return MAPPER.writeValueAsString(evidence).replace("{\"type\":\"", "\n    {\"type\":\"");
  }

  /** Reads the value at the parser's position. Check the result with {@link #hasRequiredFields}. */
  public static @Nullable ClusterEvidence decode(JsonParser parser) throws IOException {
    return MAPPER.readValue(parser, ClusterEvidence.class);
  }

  /** Whether a decoded value has nulls only in components that are declared nullable. */
  public static boolean hasRequiredFields(@Nullable Object value) {
    if (value instanceof Collection<?> items) {
      return items.stream().allMatch(TimelineCodec::hasRequiredFields);
    }
    if (value instanceof Map<?, ?> map) {
      return hasRequiredFields(map.values());
    }
    if (value instanceof Record record) {
      return Stream.of(record.getClass().getRecordComponents())
          .allMatch(component -> hasRequiredFields(record, component));
    }
    return value != null;
  }

  private static boolean hasRequiredFields(Record record, RecordComponent component) {
    try {
      Object value = component.getAccessor().invoke(record);
      return value == null
          ? component.getAnnotatedType().isAnnotationPresent(Nullable.class)
          : hasRequiredFields(value);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(component.toString(), e);
    }
  }
}
