package io.holdfast;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Large inputs with planted violations, in a small heap. */
class GeneratedInputsTest extends InScratch {
  @ParameterizedTest
  @CsvSource({"8, 1", "0, 0"})
  void aHundredMegabytesOfIntervalsGiveWhatWasPlanted(int planted, int exit) throws Exception {
    Path file = folder.resolve("intervals.json");
    Run truth =
        Shared.exec(
            "python3",
            Shared.path("tools/make_intervals.py"),
            "--megabytes",
            100,
            "--plant",
            planted,
            "--out",
            file);
    Run run = Shared.checkInHeap("64m", file);
    assertEquals(exit, run.exit());
    assertEquals(planted, run.json().get("results").findValues("from").size());
    for (JsonNode violation : truth.all("violations")) {
      JsonNode found = run.violation("co-quiet-during-mco", violation.get("operator").asText());
      Stream.of("from", "to", "seconds")
          .forEach(field -> assertEquals(violation.get(field), found.get(field)));
    }
  }
}
