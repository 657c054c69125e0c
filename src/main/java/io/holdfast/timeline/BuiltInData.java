package io.holdfast.timeline;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.jr.ob.JSON;
import com.fasterxml.jackson.jr.ob.JacksonJrExtension;
import com.fasterxml.jackson.jr.ob.api.ExtensionContext;
import com.fasterxml.jackson.jr.ob.api.ReaderWriterProvider;
import com.fasterxml.jackson.jr.ob.api.ValueReader;
import com.fasterxml.jackson.jr.ob.impl.JSONReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Maps the files of {@code invariants/knowledge}, which the build packs into the jar as JSON, to
 * records. It uses Jackson jr, because starting Jackson's ObjectMapper would slow every short run.
 */
public final class BuiltInData extends ReaderWriterProvider {
  private static final Map<Class<?>, Function<String, Object>> FROM_TEXT =
      Map.of(
          Duration.class,
          Durations::parse,
          Pattern.class,
          Pattern::compile,
          Subject.class,
          id -> Subject.parse(id).orElseThrow());
  private static final JSON MAPPER =
      JSON.builder()
          .enable(JSON.Feature.FAIL_ON_UNKNOWN_BEAN_PROPERTY)
          .register(
              new JacksonJrExtension() {
                @Override
                protected void register(ExtensionContext context) {
                  context.insertProvider(new BuiltInData());
                }
              })
          .build();

  private BuiltInData() {}

  /** A key that the file omits is null, false or 0. A key that the record lacks is an error. */
  public static <T> T read(String name, Class<T> type) {
    try (InputStream in =
        BuiltInData.class.getResourceAsStream("/invariants/knowledge/" + name + ".json")) {
      return MAPPER.beanFrom(type, in);
    } catch (IOException e) {
      throw new UncheckedIOException(name, e);
    }
  }

  /** For a list that a file may omit. */
  public static <T> List<T> orEmpty(@Nullable List<T> list) {
    return list == null ? List.of() : list;
  }

  @Override
  public @Nullable ValueReader findValueReader(JSONReader reader, Class<?> type) {
    Function<String, Object> parse = FROM_TEXT.get(type);
    return parse == null
        ? null
        : new ValueReader(type) {
          @Override
          public Object read(JSONReader unused, JsonParser parser) throws IOException {
            return parse.apply(parser.getText());
          }
        };
  }
}
