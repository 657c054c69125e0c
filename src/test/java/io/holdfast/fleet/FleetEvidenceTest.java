package io.holdfast.fleet;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A fleet drops no run, takes no stale result, and retires no exception that it did not try. */
class FleetEvidenceTest extends InScratch {
  private static final String RULE = "invariants: [{id: r, never: Available=False}]\n";

  private Run fleet(Object... more) {
    return Run.of("fleet", folder.resolve("runs"), "--format", "json", List.of(more));
  }

  private void run(String name, FakeMonitor monitor) {
    write("runs/" + name + ".json", monitor.intervals('C'));
  }

  @Test
  void aTableIsARunWhateverItsNameAndProseIsNone() {
    run("a", FakeMonitor.upgrade());
    write(
        "runs/b.tsv", "subject\tsignal\tvalue\tat\ndns\tAvailable\tFalse\t2026-03-01T10:10:00Z\n");
    write("runs/README.md", "The runs of this week.");
    assertEquals(List.of("pass", "fail"), fleet().json().get("runs").findValuesAsText("verdict"));
  }

  @Test
  void aWindowThatOnlyAnExceptionUsesIsPartOfTheKey() {
    run("a", FakeMonitor.upgrade().abnormalSpan("dns", "Available=False", "Down", "70m", "71m"));
    String rules =
        "version: 1\nwindows: {w: {from: MCO Progressing=True, until: MCO Progressing=False}}\n"
            + RULE
            + "exceptions: [{id: e, rules: [r], while: w}]\n";
    Path saved = folder.resolve("saved");
    assertEquals(0, fleet("--rules", write("rules.yaml", rules), "--save", saved).exit());
    assertEquals(
        1,
        fleet(
                "--rules",
                write("rules.yaml", rules.replace("from: MCO", "from: etcd")),
                "--save",
                saved)
            .exit());
  }

  @Test
  void aResultOfAnotherBuildIsJudgedAgainAndStillMerges() throws IOException {
    run("a", FakeMonitor.upgrade().abnormalSpan("dns", "Available=False", "Down", "70m", "71m"));
    Path saved = folder.resolve("saved");
    fleet("--save", saved);
    try (Stream<Path> files = Files.list(saved)) {
      Path file = files.findFirst().orElseThrow();
      Files.writeString(
          file,
          Files.readString(file)
              .replaceFirst("\"settings\":\"\\w+/", "\"settings\":\"older/")
              .replace("\"verdict\":\"fail\"", "\"verdict\":\"pass\""));
    }
    assertEquals(0, Run.of("fleet", saved).exit());
    assertEquals(1, fleet("--save", saved).exit());
    assertEquals(
        2,
        Run.of("fleet", saved, "src/test/resources/stored/fleet-1.run.json", "--format", "json")
            .all("runs")
            .size());
  }

  @ParameterizedTest
  @CsvSource({
    "'subjects: [etcd], while: MCO Progressing=True', unused",
    "'subjects: [etcd], while: Available=False and upgrade', unused",
    "'subjects: [etcd], while: dns Degraded=True', untried",
    "'subjects: [etcd], while: fact.platform=aws', untried",
    "'subjects: [dns], while: fact.platform=aws', undecided",
    "'subjects: [dns], while: upgrade', used"
  })
  void anExceptionCanGoOnlyIfItWasTriedAndSurelyNotNeeded(String conditions, String status) {
    run("a", FakeMonitor.upgrade().abnormalSpan("dns", "Available=False", "Down", "70m", "71m"));
    Path rules =
        write(
            "rules.yaml",
            "version: 1\n" + RULE + "exceptions: [{id: e, rules: [r], " + conditions + "}]\n");
    assertEquals(status, fleet("--rules", rules).all("exceptions").get(0).get("status").asText());
  }
}
