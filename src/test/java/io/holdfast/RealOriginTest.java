package io.holdfast;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.testing.JunitReports;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Compares the rule set origin with origin's own verdicts on real jobs, which are not part of the
 * project.
 */
class RealOriginTest {
  @Test
  void everyVerdictAndEveryNameMatches() throws Exception {
    int compared = 0;
    try (Stream<Path> jobs = Files.list(Shared.path("data/ci"))) {
      for (Path job :
          jobs.filter(folder -> Files.exists(folder.resolve("origin-verdicts.tsv"))).toList()) {
        Map<String, String> theirs =
            Files.readAllLines(job.resolve("origin-verdicts.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .collect(Collectors.toMap(cells -> cells[0], cells -> cells[2]));
        Map<String, String> ours =
            JunitReports.verdicts(
                Run.of(
                    "check",
                    job.resolve("build-log.txt.gz"),
                    "--rules",
                    "origin",
                    "--format",
                    "junit",
                    "--junit-flakes"));
        ours.keySet().removeIf(name -> !name.contains("clusteroperator/"));
        assertEquals(theirs, ours, job.toString());
        assertEquals(
            List.of(),
            Run.check(job, "--rules", "origin").json().get("origin").findValues("testName"),
            job.toString());
        compared += theirs.size();
      }
    }
    assertEquals(666, compared);
  }
}
