package io.holdfast;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.Run;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What users have stored with a release opens whole in every later one. */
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

  @Test
  void aFleetsResult() {
    Run run = Run.of("fleet", STORED + "fleet-1.run.json", "--format", "json");
    assertEquals(1, run.exit(), run.err());
    assertTrue(run.all("runs").get(0).get("failing").toString().contains("insights"));
    assertEquals(1, run.all("scenarios").size());
  }
}
