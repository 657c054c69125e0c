package io.holdfast;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Large inputs with planted violations, in a small heap. */
class GeneratedInputsTest extends InScratch {
  @ParameterizedTest
  @CsvSource({"8, 1", "0, 0"})
  void aHundredMegabytesOfIntervalsGiveWhatWasPlanted(int planted, int exit) throws Exception {
    Path file = folder.resolve("intervals.json");
    Run expected =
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
    for (JsonNode violation : expected.all("violations")) {
      JsonNode found = run.violation("co-quiet-during-mco", violation.get("operator").asText());
      Stream.of("from", "to", "seconds")
          .forEach(field -> assertEquals(violation.get(field), found.get(field)));
    }
  }

  private static Run makeDump(Path out, int megabytes, String option) throws Exception {
    return Shared.exec(
        "python3",
        Shared.path("tools/make_must_gather.py"),
        "--megabytes",
        megabytes,
        option,
        "--out",
        out);
  }

  @ParameterizedTest
  @CsvSource({"dump, 20, --seed=1", "dump, 4, --seed=2", "dump.tar.gz, 200, --seed=3"})
  void aMustGatherGivesWhatWasPlanted(String name, int megabytes, String seed) throws Exception {
    Run expected = makeDump(folder.resolve(name), megabytes, seed);
    Run run = Shared.checkInHeap("48m", folder.resolve(name));
    assertEquals(1, run.exit());
    assertEquals(expected.json().get("capturedAt").asText(), run.fact("capturedAt"));
    JsonNode loop = expected.all("violations").get(2);
    assertEquals(
        "clusteroperator/console clusteroperator/storage " + loop.get("subject").asText(),
        run.subjects("fail"));
    assertEquals(5, run.json().get("results").findValues("from").size());
    JsonNode looping = run.violation("csv-no-hot-loop", "widget-operator.v1.4.0");
    assertEquals(
        List.of(loop.get("from"), loop.get("failures")),
        List.of(looping.get("from"), looping.at("/loop/count")));
    List<JsonNode> found =
        List.of(
            run.violation("co-available", "console"),
            run.violation("co-quiet-during-mco", "storage"));
    for (int i = 0; i < found.size(); i++) {
      for (String field : List.of("from", "to", "seconds", "reason")) {
        assertEquals(expected.all("violations").get(i).get(field), found.get(i).get(field));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"dump", "dump.tar.gz"})
  void aCleanMustGatherPasses(String name) throws Exception {
    makeDump(folder.resolve(name), 4, "--clean");
    assertEquals(
        0,
        Run.check(folder.resolve(name), "--fail-on", "warn", "--require", "co-quiet-during-mco")
            .exit());
  }
}
