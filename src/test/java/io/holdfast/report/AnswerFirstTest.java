package io.holdfast.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.Dump;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import io.holdfast.timeline.Versions;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The first lines of a check's text say what broke, why, and what to do. */
class AnswerFirstTest extends InScratch {
  @Test
  void theCauseLeadsItsConsequencesAreFoldedAndABystanderComesLast() {
    String out = Run.of("check", "samples/must-gather").out();
    assertEquals("Cause     node master-1 cannot be drained", out.lines().toList().get(1));
    assertTrue(out.lines().limit(15).anyMatch(line -> line.startsWith("Fix ")), out);
    assertTrue(out.indexOf("  fail     clusteroperator/machine-config: Degraded=True") > 0, out);
    assertTrue(
        out.indexOf("From the same cause") < out.indexOf("\nclusteroperator/console\n"), out);
    assertEquals(1, out.split("breaks the rule", -1).length - 1);
  }

  @Test
  void verboseShowsEachFindingAndEachUndecidedRule() {
    String out = Run.of("check", "samples/must-gather", "--verbose").out();
    assertTrue(
        out.contains("\nclusteroperator/machine-config\n") && out.contains("rules have no subject"),
        out);
    assertFalse(out.contains("From the same cause") || out.contains("e2e-events"), out);
  }

  @Test
  void aHealthyDumpTakesUnderTenLines() {
    String out = Run.of("check", new Dump().writeTo(folder)).out();
    assertTrue(out.lines().count() < 10, out);
  }

  @Test
  void aUsersRuleWithNoSubjectIsStillListed() {
    Path rules =
        write(
            "rules.yaml",
"""
version: 1
include: [default]
invariants: [{id: mine, for: {kind: Kafka}, never: Ready=False}]
""");
    assertTrue(
        Run.of("check", "samples/clean-upgrade", "--rules", rules)
            .out()
            .contains("mine: no record of any Kafka"));
  }

  @Test
  void aLongMessageKeepsItsEnd() {
    String out =
        Run.of(
                "check",
                write(
                    "co.txt",
                    "NAME   VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE   MESSAGE\n"
                        + "dns    4.21.0    False       False         False      25m     start "
                        + "x".repeat(900)
                        + " the real error\n"))
            .out();
    assertTrue(
        out.lines()
            .anyMatch(
                line ->
                    line.matches("Message   start x+ \\.\\.\\. x+ the real error")
                        && line.length() < 400),
        out);
  }

  @Test
  void anOperatorWhoseRouteFailsIsToldUnderIngress() {
    Run run =
        Run.check(
            write(
                "co.txt",
                """
                NAME      VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE   MESSAGE
                console   4.21.0    False       False         False      25m     RouteHealthAvailable: failed to GET route
                ingress   4.21.0    False       False         True       26m     no router runs
                """));
    assertEquals(
        List.of("ingress is unavailable"), run.json().get("causes").findValuesAsText("summary"));
    assertEquals(
        "clusteroperator/console", run.json().at("/causes/0/probableOperators/0/subject").asText());
  }

  @ParameterizedTest
  @CsvSource({
    "4.21.3, 4.21.2, true",
    "4.21.2, 4.21.10, false",
    "4.21.0, 4.21.0-rc.1, true",
    "4.21.0-ec.2, 4.21.0-rc.1, false",
    "4.22.0-0.nightly-2026-03-26-100000, 4.22.0-0.nightly-2026-03-25-230000, true",
    "4.22.0-0.nightly-2026-03-25-100000, 4.22.0-0.ci-2026-03-26-100000, false"
  })
  void aMoveToAnOlderBuildIsARollback(String from, String to, boolean rollback) {
    assertEquals(rollback, Versions.isRollback(from, to));
  }

  @ParameterizedTest
  @CsvSource({"5h59m, false", "6h1m, true"})
  void anUpgradeOfManyHoursDrawsAWarning(String age, boolean warns) {
    Run run =
        Run.check(
            write(
                "cv.txt",
                "NAME      VERSION   AVAILABLE   PROGRESSING   SINCE   STATUS\nversion   4.20.1    True        True          %-8sWorking towards 4.21.0: 1 of 9 done\n"
                    .formatted(age)));
    assertEquals(warns ? "clusterversion/version" : "", run.subjects("warn"));
    assertEquals("upgrade-stalled", run.json().at("/causes/0/diagnosis/id").asText());
  }
}
