package io.holdfast.judge;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the naive judge does not know of these forms: their words, and exceptions by reason. */
class DeadlinesAndTotalsTest extends InScratch {
  private static final String TOTAL =
      "never: Available=False, totalLongerThan: 60s, while: upgrade";
  private static final String DEADLINE =
      "after: etcd Progressing=False, eventually: Degraded=False, within: 5m";

  private static FakeMonitor threeOutages() {
    return FakeMonitor.upgrade()
        .abnormalSpan("dns", "Available=False", "One", "10m", "10m30s")
        .abnormalSpan("dns", "Available=False", "One", "20m", "20m31s")
        .abnormalSpan("dns", "Available=False", "Two", "30m", "30m2s");
  }

  private static FakeMonitor degraded(String from, String to) {
    return FakeMonitor.upgrade()
        .abnormalSpan("etcd", "Progressing=True", "Rolling", "5m", "10m")
        .abnormalSpan("dns", "Degraded=True", "Slow", from, to);
  }

  @Test
  void aTotalReadsAsASentence() {
    Run run = checkRule(threeOutages(), TOTAL);
    assertEquals(
        "Available=False for 63s in 3 outages, over the 60s allowed",
        run.result("r", "dns").get("detail").asText());
    assertEquals(63, run.violation("r", "dns").get("seconds").asInt());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
"""
reason: One | excepted | 63
reason: Two | fail | 61
shorterThan: 30s | fail | 61
shorterThan: 31s | excepted | 63
subjects: [etcd] | fail | 63
reason: One, expires: 2020-01-01 | fail | 63
""")
  void timeThatAnExceptionCoversIsNotAdded(String exception, String verdict, int seconds) {
    Run run = checkRule(threeOutages(), TOTAL, exception);
    assertEquals(verdict, run.verdict("r", "dns"));
    assertEquals(seconds, run.violation("r", "dns").get("seconds").asInt());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
"""
8m | 17m | | Degraded=True for 7m after etcd Progressing=False, over the 5m allowed
14m | 17m | , holdsFor: 10m | Degraded=True after only 4m of Degraded=False, under the 10m required after etcd Progressing=False
""")
  void aMissedDeadlineReadsAsASentence(String from, String to, String more, String detail) {
    assertEquals(
        detail,
        checkRule(degraded(from, to), DEADLINE + Objects.toString(more, ""))
            .result("r", "dns")
            .get("detail")
            .asText());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
"""
reason: Slow | excepted
reason: Fast | fail
shorterThan: 7m1s | excepted
shorterThan: 7m | fail
""")
  void anExceptionMeasuresFromTheClocksStart(String exception, String verdict) {
    assertEquals(
        verdict, checkRule(degraded("8m", "17m"), DEADLINE, exception).verdict("r", "dns"));
  }

  @ParameterizedTest
  @ValueSource(strings = {TOTAL, DEADLINE, "transitions: {of: version, order: increasing}"})
  void suggestedExceptionsCover(String rule) {
    Path input =
        write(
            "e2e-events_1.json",
            threeOutages()
                .abnormalSpan("etcd", "Progressing=True", "Rolling", "5m", "10m")
                .abnormalSpan("dns", "Degraded=True", "Slow", "8m", "17m")
                .version("dns", "4.20.1", "4.9.0", "12m")
                .intervals('C'));
    Path suggested =
        write("e.yaml", Run.of("rules", "suggest", input, "--rules", ruleFile(rule)).out());
    assertEquals(
        "excepted",
        Run.check(input, "--rules", ruleFile(rule), "--exceptions", suggested).verdict("r", "dns"));
  }

  @Test
  void aRowThatRepeatsAValueDoesNotEndItsEpisode() {
    Path table =
        write(
            "poll.csv",
"""
subject,signal,value,at,reason
dns,Degraded,False,2026-03-01 10:00:00,
dns,Degraded,True,2026-03-01 10:24:00,One
dns,Degraded,True,2026-03-01 10:27:00,Two
dns,Degraded,False,2026-03-01 10:31:00,
""");
    Run run = Run.check(table, "--rules", ruleFile("never: Degraded=True, longerThan: 5m"));
    assertEquals(420, run.violation("r", "dns").get("seconds").asInt());
  }

  @Test
  void aSnapshotShowsAMissedDeadlineButNoOrder() {
    Path node =
        write(
            "node.yaml",
"""
apiVersion: v1
kind: Node
metadata: {name: a}
status:
  conditions: [{type: Ready, status: 'False', lastTransitionTime: '2026-03-01T10:10:00Z'}]
  nodeInfo: {kubeletVersion: v1.30.4}
""");
    Path rules =
        write(
            "rules.yaml",
"""
version: 1
kinds: {Node: {signals: {kubeletVersion: status.nodeInfo.kubeletVersion}}}
invariants:
- {id: back, for: {kind: Node}, after: Ready!=True, eventually: Ready=True, within: 10m}
- {id: order, for: {kind: Node}, transitions: {of: kubeletVersion, order: increasing}}
- {id: old, for: {kind: Node}, never: kubeletVersion<1.31}
""");
    Run run = Run.check(node, "--rules", rules, "--captured-at", "2026-03-01T11:00:00Z");
    assertEquals(
        "Ready=False for at least 50m, over the 10m allowed",
        run.result("back", "a").get("detail").asText());
    assertEquals(
        List.of("fail", "unknown"), List.of(run.verdict("back", "a"), run.verdict("order", "a")));
    Path export =
        write("export.csv", Run.of("timeline", node, "--rules", rules, "--format", "csv").out());
    assertEquals("fail", Run.check(export, "--rules", rules).verdict("old", "a"));
  }

  @Test
  void anAssumedUpgradeBeginsWithTheFirstRecord() {
    Path table =
        write(
            "csv.txt",
"""
NAME   DISPLAY   VERSION   REPLACES   PHASE
w.v1   Widget    1.0.0                Succeeded
""");
    JsonNode upgrade = Run.check(table, "--assume-upgrade").json().get("windows").get(0);
    assertEquals(upgrade.get("to"), upgrade.get("from"));
  }
}
