package io.holdfast.stored;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Observation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * The fixture is synthetic, and has every stored record, field and constant. Add to it when the
 * model grows, and change nothing in it: users' files have the same names.
 */
class TimelineCodecTest {
  private static final Path FIXTURE = Path.of("src/test/resources/stored/every-record-1.json");
  private static final ObjectMapper JSON = new ObjectMapper();

  private static ClusterEvidence decoded() throws IOException {
    try (JsonParser parser = JSON.createParser(FIXTURE.toFile())) {
      return TimelineCodec.decode(parser);
    }
  }

  @Test
  void everyStoredNameIsReadAndWrittenBack() throws IOException {
    JsonNode written = JSON.readTree(TimelineCodec.encode(decoded()));
    assertEquals(JSON.readTree(FIXTURE.toFile()), written);
    assertTrue(TimelineCodec.hasRequiredFields(decoded()));
  }

  @Test
  void theFixtureHasEveryKindOfObservation() throws IOException {
    assertEquals(
        Set.of(Observation.class.getPermittedSubclasses()),
        decoded().all(Observation.class).map(Object::getClass).collect(Collectors.toSet()));
  }
}
