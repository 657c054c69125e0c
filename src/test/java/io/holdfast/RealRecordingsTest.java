package io.holdfast;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real CI logs and real snapshots, which are not part of the project. */
class RealRecordingsTest extends InScratch {
  private record Row(List<String> arguments, int exit, String failing) {}

  private static List<Row> rows() throws IOException {
    List<Row> rows =
        Files.readAllLines(Shared.path("data/EXPECT.tsv")).stream()
            .filter(line -> !line.startsWith("inputs"))
            .map(line -> line.split("\t", -1))
            .map(
                cells ->
                    new Row(
                        Stream.of(cells[0].split(" ", -1))
                            .map(
                                word ->
                                    word.contains("/")
                                        ? Shared.path("data/" + word).toString()
                                        : word)
                            .toList(),
                        Integer.parseInt(cells[1]),
                        cells[2].equals("-") ? "" : cells[2]))
            .toList();
    assertTrue(rows.size() >= 30);
    return rows;
  }

  @TestFactory
  Stream<DynamicTest> eachGivesItsExpectedExitAndFailures() throws IOException {
    return DynamicTest.stream(
        rows().stream(),
        row -> row.arguments().toString(),
        row -> {
          Run run = Run.check(row.arguments());
          assertEquals(row.failing(), run.subjects("fail"));
          assertEquals(row.exit(), run.exit());
        });
  }

  @TestFactory
  Stream<DynamicTest> eachSavedTimelineGivesTheSameReport() throws IOException {
    return DynamicTest.stream(
        rows().stream(),
        row -> row.arguments().toString(),
        row -> {
          Path table = folder.resolve("saved.csv");
          Path saved = write("saved.json", Run.timeline(row.arguments(), "--report", table).out());
          Run ofTable = Run.check(table);
          assertEquals(
              List.of(row.exit(), row.failing()),
              List.of(ofTable.exit(), ofTable.subjects("fail")),
              row + ofTable.err());
          Path json = folder.resolve("check.json");
          Run page = Run.of("check", "--format", "html", "--report", json, row.arguments());
          ObjectNode direct = (ObjectNode) new Run(page.exit(), Files.readString(json), "").json();
          ObjectNode ofSaved = (ObjectNode) Run.check(saved).json();
          if (direct.get("inputs").size() == ofSaved.get("inputs").size()) {
            assertEquals(direct, ofSaved);
            assertEquals(page, Run.of("check", "--format", "html", saved));
          } else {
            // A timeline also saves the events that only the set cluster needs, so more of a dump's
            // files are used.
            List<String> files = List.of("inputs", "accounting");
            assertEquals(direct.remove(files), ofSaved.remove(files));
          }
          assertTrue(page.out().getBytes(UTF_8).length < 1_000_000);
        });
  }

  @ParameterizedTest
  @CsvSource({
    "4.14.1-degraded, control-plane-machine-set network",
    "4.14.1-workers-started-updating-multiple-pools, ingress kube-storage-version-migrator network",
    "4.15.0-ec2-unavailable-mco-20m, control-plane-machine-set dns image-registry network"
        + " node-tuning storage",
    "ocpbugs-60768, ''"
  })
  void operatorsProgressWithMachineConfig(String snapshot, String operators) {
    Run run =
        Run.check(Shared.snapshot(snapshot), "--no-exceptions", "--only", "co-quiet-during-mco");
    assertEquals(operators, run.subjects("fail").replace("clusteroperator/", ""));
  }

  @Test
  void aMoveToAnotherArchitectureIsSkipped() {
    Run run =
        Run.check(
            Shared.snapshot("to-multi-arch"), "--no-exceptions", "--only", "co-quiet-during-mco");
    assertEquals(
        Set.of("skipped"), Set.copyOf(run.json().get("results").findValuesAsText("verdict")));
    Run asserted =
        Run.check(
            Shared.snapshot("to-multi-arch"),
            "--assert",
            "Progressing=False while MCO Progressing=True");
    assertEquals(
        "clusteroperator/kube-apiserver clusteroperator/openshift-apiserver",
        asserted.subjects("fail"));
  }

  @Test
  void oneEtcdMemberShowsASingleNode() {
    assertEquals(
        "SingleReplica", Run.check(Shared.snapshot("4.16.0-single-node")).fact("topology"));
    assertEquals("", Run.check(Shared.snapshot("4.16.0-compact")).fact("topology"));
  }

  @ParameterizedTest
  @CsvSource({
    "4.18-aws-micro, 3, 3, 64",
    "4.18-aws-sno-micro, 25, 13, 68",
    "4.18-gcp-minor, 8, 5, 59",
    "4.20-aws-micro-fips, 3, 3, 42",
    "4.20-gcp-minor, 3, 3, 66",
    "4.20-aws-sno-micro, 0, 0, 4",
    "4.18-aws-serial, 1, 5, 62",
    "4.22-aws-techpreview, 0, 2, 6",
    "4.22-aws-techpreview-serial, 0, 0, 8"
  })
  void everyChangeOfALogCountsOnce(String job, long available, long degraded, long progressing) {
    List<JsonNode> changes =
        Run.timeline(
                Shared.path("data/ci/" + job), "--phase", job.equals("4.20-aws-sno-micro") ? 2 : 1)
            .all("changes");
    Function<String, Long> count =
        signal ->
            changes.stream()
                .filter(
                    c ->
                        c.get("subject").asText().startsWith("clusteroperator/")
                            && c.get("basis").asText().equals("observed"))
                .filter(c -> c.get("signal").asText().equals(signal))
                .count();
    assertEquals(
        List.of(available, degraded, progressing),
        Stream.of("Available", "Degraded", "Progressing").map(count).toList());
  }

  @Test
  void noTwoJobsAreMerged() throws IOException {
    List<String> logs =
        rows().stream()
            .map(row -> row.arguments().get(0))
            .filter(path -> path.endsWith(".txt.gz"))
            .toList();
    for (int i = 0; i < logs.size(); i++) {
      for (String other : logs.subList(0, i)) {
        Run run = Run.check(logs.get(i), other);
        assertEquals(2, run.exit(), logs.get(i) + " with " + other);
        assertTrue(
            run.err().contains(other)
                && run.err().contains(logs.get(i))
                && run.err().contains("fleet"),
            run.err());
      }
    }
  }

  @Test
  void intervalFilesWithNoOperatorAreNoEvidence() throws IOException {
    try (Stream<Path> files = Files.list(Shared.path("data/ci/intervals"))) {
      files.forEach(file -> assertEquals(3, Run.check(file).exit(), file.toString()));
    }
  }

  @Test
  void aHealthyLogThatIsCutNeverPasses() throws IOException {
    String log;
    try (InputStream in =
        new GZIPInputStream(
            Files.newInputStream(Shared.path("data/ci/4.22-aws-techpreview/build-log.txt.gz")))) {
      log = new String(in.readAllBytes(), UTF_8);
    }
    for (int end = 1; end < log.indexOf("m.stopTime"); end += 2999) {
      assertNotEquals(
          0, Run.check(write("cut.txt", log.substring(0, end))).exit(), "cut at " + end);
    }
    assertEquals(
        3,
        Run.check(write("tail.txt", log.substring(log.lastIndexOf("test-instance created"))))
            .exit());
  }

  @Test
  void theSketchOfTheRuleLanguageLoads() {
    Run run =
        Run.check(
            Shared.path("data/ci/4.20-gcp-minor"),
            "--rules",
            Shared.path("reference/rules-sketch.yaml"));
    assertEquals("fail", run.verdict("co-available", "insights"));
    assertEquals("fail", run.verdict("cvo-upgrade-completes", "version"));
  }

  @TestFactory
  Stream<DynamicTest> eachFailingRecordingPassesWithItsSuggestedExceptions() throws IOException {
    return DynamicTest.stream(
        rows().stream().filter(row -> row.exit() == 1),
        row -> row.arguments().toString(),
        row -> {
          Path suggested =
              write("suggested.yaml", Run.of("rules", "suggest", row.arguments()).out());
          assertEquals(0, Run.check(row.arguments(), "--exceptions", suggested).exit());
        });
  }
}
