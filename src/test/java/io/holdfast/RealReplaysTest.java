package io.holdfast;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What-ifs and statistics on real CI logs, which are not part of the project. */
class RealReplaysTest {
  @Test
  void aLongerInertiaHidesMoreOfTheSingleNodesOutagesAndNeverTheLongOne() {
    List<JsonNode> sweep =
        Run.replay(
                Shared.path("data/ci/4.18-aws-sno-micro/build-log.txt.gz"),
                "--available-inertia",
                "0s,10s,30s,2m,10m")
            .all("scenarios");
    for (int i = 1; i < sweep.size(); i++) {
      assertTrue(
          sweep.get(i).get("outageHiddenSeconds").asDouble()
              > sweep.get(i - 1).get("outageHiddenSeconds").asDouble());
      assertEquals(
          "skipped",
          new Run(0, sweep.get(i).get("after").toString(), "").verdict("co-available", "dns"));
    }
    assertEquals(
        List.of("clusteroperator/insights"),
        sweep
            .get(4)
            .get("episodes")
            .valueStream()
            .filter(one -> !one.get("answer").asText().equals("removed"))
            .map(one -> one.get("subject").asText())
            .toList());
  }

  /**
   * The expected answers come from a second real status syncer, which had these inertias and was
   * given the same inner conditions.
   */
  @Test
  void onlyWhatTheRealStatusSyncerShowedIsStillAFailure() {
    Run run =
        Run.replay(
            Shared.path("data/controllers/syncer/base-watch.json"),
            List.of("--available-inertia", "20s", "--degraded-inertia", "3m"));
    assertEquals(
        "removed 8, shortened 20, shortened 20 marginal, shortened 20 marginal",
        run.episodes("Available"));
    assertEquals(
        "removed 45 marginal, shortened 60 marginal, shortened 60 marginal",
        run.episodes("Degraded"));
  }

  @Test
  void theFleetOfNineAgreesWithNineChecks() throws IOException {
    List<Path> jobs;
    try (Stream<Path> listing = Files.list(Shared.path("data/ci"))) {
      jobs = listing.filter(job -> Files.exists(job.resolve("build-log.txt.gz"))).sorted().toList();
    }
    Run fleet = Run.of("fleet", jobs, "--format", "json");
    List<Run> checks = jobs.stream().map(Run::check).toList();
    assertEquals(
        checks.stream().map(check -> check.json().get("verdict")).toList(),
        fleet.all("runs").stream().map(run -> run.get("verdict")).toList());
    JsonNode insights =
        fleet.all("rates").stream()
            .filter(
                rate ->
                    rate.get("rule").asText().equals("co-available")
                        && rate.get("subject").asText().endsWith("/insights"))
            .findFirst()
            .orElseThrow();
    assertEquals(
        List.of(5, 2, 2),
        Stream.of("fail", "pass", "skipped")
            .map(verdict -> insights.get(verdict).asInt())
            .toList());
    assertEquals(
        checks.stream()
            .mapToInt(
                check -> check.result("co-available", "insights").get("violationCount").asInt())
            .sum(),
        insights.get("episodes").asInt());
  }
}
