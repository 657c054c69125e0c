package io.holdfast.stored;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/**
 * The fixture is synthetic, and has every field of a saved result. Add to it when the record grows,
 * and change nothing in it: users' files have the same names.
 */
class RunResultCodecTest {
  private static final Path FIXTURE = Path.of("src/test/resources/stored/every-field-1.run.json");
  private static final ObjectMapper JSON = new ObjectMapper();

  @Test
  void everyStoredNameIsReadAndWrittenBack() throws IOException {
    String written = RunResultCodec.encode(RunResultCodec.read(FIXTURE));
    assertEquals(JSON.readTree(FIXTURE.toFile()), JSON.readTree(written));
  }
}
