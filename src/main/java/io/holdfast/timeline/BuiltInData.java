package io.holdfast.timeline;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Maps the files of {@code invariants/knowledge}, which the build packs into the jar as JSON, to
 * records.
 */
public final class BuiltInData {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .addModule(
              new SimpleModule()
                  .addDeserializer(
                      Duration.class,
                      new TextDeserializer<>(text -> Optional.of(Durations.parse(text))))
                  .addDeserializer(Subject.class, new TextDeserializer<>(Subject::parse)))
          .withConfigOverride(
              List.class,
              list -> list.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
          .build();

  private BuiltInData() {}

  /** A list that the file omits is empty. A key that the record lacks is an error. */
  public static <T> T read(String name, Class<T> type) {
    try (InputStream in =
        BuiltInData.class.getResourceAsStream("/invariants/knowledge/" + name + ".json")) {
      return JSON.readValue(in, type);
    } catch (IOException e) {
      throw new UncheckedIOException(name, e);
    }
  }
}
