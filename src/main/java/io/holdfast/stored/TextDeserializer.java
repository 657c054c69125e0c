package io.holdfast.stored;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;

/** Deserializes a value that is written as one string, such as a time or a subject's id. */
final class TextDeserializer<T> extends JsonDeserializer<T> {
  private final Function<String, Optional<T>> parse;

  TextDeserializer(Function<String, Optional<T>> parse) {
    this.parse = parse;
  }

  @Override
  public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
    return parse
        .apply(parser.getText())
        .orElseThrow(() -> JsonMappingException.from(parser, "not valid"));
  }
}
