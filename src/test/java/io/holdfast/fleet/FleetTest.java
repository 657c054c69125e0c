package io.holdfast.fleet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FleetTest extends InScratch {
  private static Run fleet(Object... args) {
    return Run.of("fleet", "--format", "json", List.of(args));
  }

  private static JsonNode find(Run run, String list, String... values) {
    return run.all(list).stream()
        .filter(
            row ->
                Stream.of(values)
                    .allMatch(
                        value -> row.valueStream().anyMatch(cell -> cell.asText().equals(value))))
        .findFirst()
        .orElseThrow();
  }

  /**
   * dns is unavailable for 10 s in the first run, 20 s in the second, and so on; the rest are
   * healthy.
   */
  private Path runs(int failing, int healthy) {
    for (int i = 0; i < failing + healthy; i++) {
      FakeMonitor monitor =
          FakeMonitor.upgrade()
              .abnormalSpan("network", "Progressing=True", "Deploying", "70m", "71m");
      write(
          "runs/" + i + "/artifacts/intervals.json",
          (i < failing
                  ? monitor.abnormalSpan(
                      "dns", "Available=False", "Down", "10m", (600 + 10 * (i + 1)) + "s")
                  : monitor)
              .intervals('C'));
      write(
          "runs/" + i + "/cluster-data_1.json",
          "{\"Release\": \"4.21\", \"Platform\": \"" + (i % 2 == 0 ? "aws" : "gcp") + "\"}");
    }
    return folder.resolve("runs");
  }

  private Path population(String name, int size, long seed, double dnsRate) {
    Random random = new Random(seed);
    for (int i = 0; i < size; i++) {
      FakeMonitor monitor = FakeMonitor.upgrade();
      for (String operator : List.of("console", "dns", "etcd", "insights", "storage")) {
        if (random.nextDouble() < (operator.equals("dns") ? dnsRate : 0.05)) {
          monitor.abnormalSpan(
              operator, "Available=False", "Down", "10m", (601 + random.nextInt(90)) + "s");
        }
      }
      write(name + "/" + i + ".json", monitor.intervals('C'));
    }
    return folder.resolve(name);
  }

  @Test
  void ratesAndLengthsCountUnknownsApart() {
    Path runs = runs(4, 4);
    write(
        "runs/excerpt.txt",
        FakeMonitor.upgrade().abnormalSpan("dns", "Progressing=True", "", "5m", "6m").textLines());
    Run run = fleet(runs);
    assertEquals(1, run.exit());
    JsonNode rate = find(run, "rates", "co-available", "clusteroperator/dns");
    assertEquals(
        List.of("4", "4", "1", "0.5", "25", "40", "40"),
        Stream.of(
                "fail",
                "pass",
                "unknown",
                "passRate",
                "medianSeconds",
                "p95Seconds",
                "longestSeconds")
            .map(field -> rate.get(field).asText())
            .toList());
    assertEquals(
        30,
        find(fleet(runs, "--group-by", "platform"), "rates", "platform=aws", "co-available", "*")
            .get("longestSeconds")
            .asInt());
    assertTrue(
        Run.of("fleet", runs, "--format", "csv")
            .out()
            .contains(",co-available,clusteroperator/dns,0.5,4,0,0,1,4,0,4,25,40,40\n"));
  }

  @Test
  void exceptionsAreUsedUnusedExpiredOrUntried() {
    Run run =
        fleet(
            runs(1, 2),
            "--exceptions",
            write(
                "mine.yaml",
                "version: 1\n"
                    + "exceptions: [{id: stale, rules: [co-available], expires: 2026-01-01}]"));
    JsonNode used = find(run, "exceptions", "network-follows-nodes");
    assertEquals(
        List.of("used", "3", "2026-03-01", "60"),
        Stream.of("status", "eligibleRuns", "lastSeen", "longestSeconds")
            .map(field -> used.get(field).asText())
            .toList());
    assertEquals(
        List.of("unused", "expired", "untried"),
        Stream.of("ingress-unavailable", "stale", "old-etcd-degraded")
            .map(id -> find(run, "exceptions", id).get("status").asText())
            .toList());
  }

  @Test
  void aSweepSaysWhatTurnsGreenAndWhatIsHidden() {
    assertTrue(
        Run.of("fleet", runs(4, 1), "--available-inertia", "10s,30s")
            .out()
            .contains(
                "available-inertia 30s turns 3 of 5 runs green (4 failed), 1 undecided, hides 1m30s"
                    + " of outage"));
  }

  @Test
  void aDamagedRunIsReportedAndStopsNothing() {
    Path runs = runs(0, 2);
    write("runs/cut.json", FakeMonitor.upgrade().intervals('C').substring(0, 900));
    Run run = fleet(runs, folder.resolve("missing"));
    assertEquals(2, run.exit());
    assertEquals(
        List.of("error", "pass", "pass", "error"),
        run.all("runs").stream().map(one -> one.get("verdict").asText()).toList());
    assertTrue(
        run.err().contains("cut.json") && run.err().contains("missing: no such file"), run.err());
  }

  @Test
  void aListNamesRuns() {
    Path runs = runs(1, 1);
    assertEquals(fleet(runs), fleet(write("list.txt", "# two runs\nruns/1\nruns/0\n")));
    assertEquals(1, fleet(runs.resolve("0")).all("runs").size());
  }

  @Test
  void aStoppedFleetResumesAndOnlyLikeResultsMerge() throws IOException {
    Path runs = runs(1, 2);
    Path saved = folder.resolve("saved");
    Run whole = fleet(runs, "--save", saved);
    List<Path> files;
    try (Stream<Path> listing = Files.list(saved)) {
      files = listing.sorted().toList();
    }
    Files.writeString(files.get(0), "{\"schemaVersion\": 1");
    assertEquals(2, fleet(saved).exit());
    Files.writeString(
        files.get(1),
        Files.readString(files.get(1))
            .replace("\"detail\":\"\"", "\"detail\":\"taken from disk\""));
    assertEquals(
        whole.out(),
        fleet(runs, "--save", saved).out().replace("      \"detail\": \"taken from disk\",\n", ""));
    assertTrue(fleet(runs, "--save", saved).out().contains("taken from disk"));
    write("runs/1/artifacts/intervals.json", FakeMonitor.upgrade().intervals('C'));
    assertFalse(fleet(runs, "--save", saved).out().contains("taken from disk"));
    fleet(runs.resolve("2"), "--save", saved, "--no-exceptions");
    assertTrue(fleet(saved).err().contains("different rules"));
  }

  @Test
  void onAThousandRunsARegressionIsFoundChanceIsNotAndShardsMerge() {
    Path now = population("now", 1000, 1, 0.12);
    Path saved = folder.resolve("saved");
    List<Object> options = List.of("--only", "co-available", "--available-inertia", "30s");
    Stream.of("0/3", "1/3", "2/3")
        .forEach(shard -> fleet(now, options, "--shard", shard, "--save", saved));
    assertEquals(fleet(now, options), fleet(saved));
    Path before = population("before", 1000, 2, 0.05);
    Run worse = fleet(saved, "--baseline", before, options);
    assertEquals(1, worse.exit());
    assertEquals(
        List.of("clusteroperator/dns"),
        worse.json().at("/baseline/regressions").findValuesAsText("subject").stream()
            .filter(subject -> !subject.equals("*"))
            .toList());
    assertEquals(0, fleet(population("same", 1000, 3, 0.05), "--baseline", before, options).exit());
    assertEquals(0, fleet(before, "--baseline", saved, options).exit());
  }

  @Test
  void aCellIsNoFormula() {
    assertTrue(
        Run.of("fleet", runs(1, 0), "--format", "csv", "--fact", "@x=1", "--group-by", "@x")
            .out()
            .contains("\n\"'@x=1\","));
  }
}
