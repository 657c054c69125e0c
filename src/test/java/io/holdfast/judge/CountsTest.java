package io.holdfast.judge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules that count their subjects, in each command. */
class CountsTest extends InScratch {
  private static final String ALL = "clusteroperator/*";
  private static final String FEW = "never: count(Degraded=True) > 1";

  private static FakeMonitor twoAtOnce() {
    return FakeMonitor.upgrade()
        .abnormalSpan("dns", "Degraded=True", "One", "10m", "20m")
        .abnormalSpan("etcd", "Degraded=True", "Two", "15m", "25m");
  }

  @Test
  void oneResultNamesTheSubjects() {
    Run run = checkRule(twoAtOnce(), FEW);
    assertEquals(1, run.exit());
    assertEquals(1, run.all("results").size());
    assertEquals(ALL, run.subjects("fail"));
    JsonNode violation = run.violation("r", "*");
    assertEquals(
        "Degraded=True for 5m on 2 operators at once (dns, etcd), over the 1 allowed",
        violation.get("state").asText());
    assertEquals(
        "[\"clusteroperator/dns\",\"clusteroperator/etcd\"]", violation.get("subjects").toString());
    assertEquals(
        List.of("dns had Degraded=True (One)", "etcd had Degraded=True (Two)"),
        violation.findValuesAsText("text"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "markdown", "junit", "html"})
  void everyReportHasTheSentence(String format) {
    Run run =
        Run.of(
            "check",
            write("e2e-events_1.json", twoAtOnce().intervals('C')),
            "--rules",
            ruleFile(FEW),
            "--format",
            format);
    assertTrue(
        run.out()
            .replace("\\", "")
            .contains("on 2 operators at once (dns, etcd), over the 1 allowed"),
        run.out());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
"""
subjects: [dns] | excepted
subjects: [ingress] | fail
reason: Two | excepted
subjects: [dns], reason: Two | fail
shorterThan: 5m1s | excepted
shorterThan: 5m | fail
while: not upgrade | fail
subjects: [etcd], while: Degraded.reason=Two | excepted
""")
  void anExceptionTakesSubjectsOutOfTheCount(String exception, String verdict) {
    assertEquals(verdict, checkRule(twoAtOnce(), FEW, exception).verdict("r", "*"));
  }

  @Test
  void anExceptionForAStateDoesNotCoverACountBesideIt() {
    assertEquals(
        "fail",
        checkRule(twoAtOnce(), "never: Degraded=True or count(Degraded=True) > 1", "reason: One")
            .verdict("r", "dns"));
  }

  @Test
  void aSuggestedExceptionNamesTheSubjectsAndCovers() {
    Path input = write("e2e-events_1.json", twoAtOnce().intervals('C'));
    String suggested = Run.of("rules", "suggest", input, "--rules", ruleFile(FEW)).out();
    assertTrue(
        suggested.contains("subjects: [clusteroperator/dns, clusteroperator/etcd]"), suggested);
    assertEquals(
        "excepted",
        Run.check(input, "--rules", ruleFile(FEW), "--exceptions", write("e.yaml", suggested))
            .verdict("r", "*"));
  }

  @Test
  void selectingASubjectDoesNotChangeTheCount() {
    assertEquals(
        ALL, check(twoAtOnce(), "--rules", ruleFile(FEW), "--subject", "dns").subjects("fail"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
"""
count(Degraded=True)<=2 | 0
count(Degraded=True)<=1 | 1
count(Degraded=True)<=1 while dns Degraded=True | 1
not any(Available=False) | 0
all(Degraded=False) while upgrade | 1
all(Degraded=False) while not upgrade | 0
version<fact.fromVersion | 1
""")
  void assertions(String assertion, int exit) {
    assertEquals(exit, check(twoAtOnce(), "--assert", assertion).exit());
  }

  @Test
  void aWhatIfChangesTheCount() {
    Run run =
        Run.replay(
            write("e2e-events_1.json", twoAtOnce().intervals('C')),
            "--rules",
            ruleFile(FEW),
            "--degraded-inertia",
            "15m");
    assertEquals("pass", run.after().verdict("r", "*"));
  }

  @Test
  void aFleetHasOneRateForIt() {
    Path input = write("run/e2e-events_1.json", twoAtOnce().intervals('C'));
    Run run = Run.of("fleet", input.getParent(), "--rules", ruleFile(FEW));
    assertEquals(1, run.exit());
    assertTrue(run.out().contains(ALL), run.out());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
"""
10:21:00 | pass
10:20:59 | fail
""")
  void nodesInATableKeepTheirValuesUntilTheNextRow(String second, String verdict) {
    Path table =
        write(
            "nodes.csv",
"""
subject,signal,value,at
node/a,Ready,True,2026-03-01 10:00:00
node/b,Ready,True,2026-03-01 10:00:00
node/a,Ready,False,2026-03-01 10:20:00
node/a,Ready,True,2026-03-01 10:21:00
node/b,Ready,False,2026-03-01 %s
node/b,Ready,True,2026-03-01 10:31:00
"""
                .formatted(second));
    assertEquals(
        verdict,
        Run.check(
                table,
                "--assume-upgrade",
                "--rules",
                ruleFile("for: {kind: Node}, never: count(Ready!=True) > 1, while: upgrade"))
            .verdict("r", "*"));
  }

  @Test
  void aGroupWithNoSubjectIsUnknown() {
    Path rules =
        write(
            "rules.yaml",
            "{version: 1, groups: {pools: {kind: MachineConfigPool}}, invariants: [{id: r, always:"
                + " 'all(pools: Degraded=False)'}, {id: s, never: Degraded=True, while:"
                + " 'all(pools:Degraded=False)'}]}");
    Run run = check(twoAtOnce(), "--rules", rules);
    assertEquals(3, run.exit());
    assertTrue(
        run.result("s", "dns")
            .get("detail")
            .asText()
            .startsWith("no record of any MachineConfigPool"));
    assertTrue(
        Run.of("rules", "show", "s", "--rules", rules)
            .out()
            .matches(
                "(?s).*all\\(pools: Degraded=False\\).*Groups\\s+pools\\s+MachineConfigPool.*"));
  }
}
