package io.holdfast;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that users saved with one release must open in every later one, with nothing lost. */
class StoredFormatsTest {
  private static final String STORED = "src/test/resources/stored/";

  @Test
  void rulesExceptionsAndTheirTests() {
    assertEquals(
        new Run(0, "PASS  2 of 2 tests passed\n", ""),
        Run.of("rules", "test", STORED + "rules-1.test.yaml"));
    String shown =
        Run.of(
                "rules",
                "show",
                "widget-leader-election",
                "--rules",
                STORED + "rules-1.yaml",
                "--exceptions",
                STORED + "exceptions-1.yaml")
            .out();
    assertTrue(shown.contains("WIDGET-123") && shown.contains("2027-06-30"), shown);
  }

  @Test
  void aTimelineOfMonitorLines() {
    Run run = Run.check(STORED + "timeline-1.json");
    assertEquals("clusteroperator/console clusteroperator/dns", run.subjects("fail"));
    assertEquals(List.of("gcp", "4.21.0"), List.of(run.fact("platform"), run.fact("toVersion")));
  }

  @Test
  void aTimelineOfPodsAndCsvs() {
    assertTrue(
        Run.check(STORED + "timeline-1-pods.json")
            .violation("csv-steady-in-disruption", "packageserver")
            .toString()
            .contains("was evicted from master-1"));
  }

  @Test
  void aTimelineOfADump() {
    Run run = Run.check(STORED + "timeline-1-dump.json");
    assertEquals(
        "RouteHealth_Timeout", run.violation("co-available", "console").get("reason").asText());
    assertEquals("fail", run.verdict("pool-not-degraded", "master"));
  }

  @ParameterizedTest
  @CsvSource({
    "ci.timeline.json.gz",
    "ci.timeline.csv",
    "dump.timeline.json.gz",
    "snapshot.timeline.json.gz"
  })
  void aTimelineThatTheFirstReleaseSaved(String name) {
    Run run = Run.check(Shared.path("released/eee92ff/" + name));
    assertEquals(
        List.of(), run.json().get("accounting").get("notUnderstood").findValuesAsText("message"));
    assertTrue(
        run.exit() < 2 && run.json().get("counts").get("pass").asInt() > 0,
        run.json().get("counts").toString());
  }

  @Test
  void rulesAndFleetResultsThatTheFirstReleaseSaved() {
    Path released = Shared.path("released/eee92ff");
    assertEquals(0, Run.of("rules", "test", released.resolve("rules-1.test.yaml")).exit());
    assertEquals(
        0,
        Run.of(
                "rules",
                "list",
                "--rules",
                released.resolve("rules-1.yaml"),
                "--exceptions",
                released.resolve("exceptions-1.yaml"))
            .exit());
    assertEquals(
        0,
        Run.of("rules", "list", "--exceptions", released.resolve("suggested.exceptions.yaml"))
            .exit());
    Run fleet = Run.of("fleet", released.resolve("fleet"), "--format", "json");
    assertEquals(
        4,
        fleet.all("runs").stream()
            .filter(run -> !run.get("verdict").asText().equals("error"))
            .count());
  }

  @Test
  void aFleetsResult() {
    Run run = Run.of("fleet", STORED + "fleet-1.run.json", "--format", "json");
    assertEquals(1, run.exit(), run.err());
    assertTrue(run.all("runs").get(0).get("failing").toString().contains("insights"));
    assertEquals(1, run.all("scenarios").size());
  }
}
