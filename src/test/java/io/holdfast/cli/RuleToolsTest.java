package io.holdfast.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.load.RuleLoader;
import io.holdfast.rules.testing.TestFile;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RuleToolsTest extends InScratch {
  private static final RuleSet BUILT_IN =
      RuleLoader.load(RuleLoader.Choice.ALL_BUILT_IN, OpenShiftKnowledge.builtIn());

  @Test
  void theBuiltInTestsPassAndHaveEachRuleOnBothSides() {
    Run run = Run.of("rules", "test", "invariants");
    assertEquals(0, run.exit(), run.out() + run.err());
    assertEquals(run, Run.of("rules", "test"));
    Set<String> sides =
        TestFile.load(List.of(), OpenShiftKnowledge.builtIn()).stream()
            .flatMap(file -> file.tests().stream())
            .flatMap(test -> test.expected().stream())
            .map(expected -> expected.rule() + " " + expected.verdict().replace("warn", "fail"))
            .collect(Collectors.toSet());
    BUILT_IN
        .rules()
        .forEach(
            rule ->
                assertTrue(
                    sides.containsAll(List.of(rule.id() + " pass", rule.id() + " fail")),
                    rule.id()));
  }

  @Test
  void aFailingTestReportsItsLocationAndActualVerdict() {
    Run run =
        Run.of(
            "rules",
            "test",
            write(
                "a.test.yaml",
"""
version: 1
tests:
- name: hope
  timeline: 1m..2m dns Available=False
  expect:
    co-available: {dns: pass, nobody: pass}
"""));
    assertEquals(1, run.exit());
    assertTrue(
        run.out()
                .contains(
                    "a.test.yaml:6: co-available on dns: expected pass, got fail: Available=False"
                        + " for 1m")
            && run.out().contains("nobody: expected pass, got no result"),
        run.out());
  }

  @Test
  void everyMistakeInATestFileIsReportedWithItsLine() {
    Run run =
        Run.of(
            "rules",
            "test",
            write(
                "a.test.yaml",
                """
                version: 1
                tests:
                - name: typos
                  timeline: |
                    1m..2m dns Availible=False
                    soon dns Degraded=True
                    2m..1m dns Degraded=True
                  expect:
                    co-availble: {dns: passes}
                - {name: empty, expect: {}}
                """));
    assertEquals(2, run.exit());
    Stream.of(
            ":5: unknown signal",
            ":6: 'soon'",
            ":7: the line ends",
            ":9: there is no rule",
            ":9: the verdict")
        .forEach(text -> assertTrue(run.err().contains(text), run.err()));
    assertEquals(
        2,
        Run.of(
                "rules",
                "test",
                write("b.test.yaml", "version: 1\ntests: [{name: empty, expect: {}}]"))
            .exit());
    assertEquals(2, Run.of("rules", "test", folder.resolve("missing")).exit());
  }

  @Test
  void everyRuleIsListedAndShown() {
    String list = Run.of("rules", "list").out();
    for (Rule rule : BUILT_IN.rules()) {
      assertTrue(list.contains(rule.id() + " ") && !rule.basedOn().isEmpty(), rule.id());
    }
    String shown = Run.of("rules", "show", "co-quiet-during-mco").out();
    Stream.of(
            "while     machine-config Progressing=True",
            "needs",
            "invariants/default.yaml:",
            "Exception network-follows-nodes",
            "OCPBUGS-85677")
        .forEach(text -> assertTrue(shown.contains(text), shown));
    assertTrue(
        Run.of("rules", "show", "co-availabel").err().contains("did you mean 'co-available'"));
    assertEquals(2, Run.of("rules").exit());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          never: Available=True and Available=False | contradicts itself
          always: Degraded=True or Degraded!=True | contradicts itself
          never: Degraded=True, while: upgrade and not upgrade | rules out
          never: Degraded=True, while: Degraded=False | rules out
          never: Degraded=True, while: fact.release<4.18 and fact.release>4.20 | rules out
          never: Degraded=True, while: upgrade, skipWhen: upgrade | rules out
          never: phase=Failed | a ClusterOperator has no 'phase'
          never: Degraded=True, for: {names: [dns], except: [d*]} | leaves no subject
          never: Degraded=True, for: {names: [widget]} | 'widget' is no operator
          never: gizmo Degraded=True | 'gizmo' is no operator
          never: WidgetsReady=False | 'WidgetsReady' is no condition
          never: Degraded=True, while: fact.release>4.18 and fact.release<4.20 | warnings: 0
          """)
  void lintWarns(String rule, String warning) {
    Run run = Run.of("rules", "lint", ruleFile(rule));
    assertEquals(0, run.exit(), run.err());
    assertTrue(run.out().contains(warning), run.out());
    assertEquals(
        warning.endsWith("0") ? 0 : 1, Run.of("rules", "lint", "--strict", ruleFile(rule)).exit());
  }

  @Test
  void lintReportsMistakesAndWarningsTogetherAndOnlyOfYourFiles() {
    Run run =
        Run.of(
            "rules",
            "lint",
            write(
                "mine.yaml",
"""
version: 1
include: [default]
exceptions:
- {id: a, rules: [co-available]}
- {id: b, rules: [nothing], ticket: T-1, shorterThan: long}
"""));
    assertEquals(2, run.exit());
    assertTrue(
        run.out().contains("mine.yaml:4: warning: the exception 'a' has no ticket")
            && run.out().endsWith("mistakes: 2, warnings: 1\n"),
        run.out());
    assertFalse(Run.of("rules", "lint").out().contains("never fire"));
  }

  static Stream<FakeMonitor> failures() {
    return Stream.of(
        FakeMonitor.upgrade().abnormalSpan("dns", "Available=False", "A(b)|c\"d\\", "10m", "11m"),
        FakeMonitor.upgrade()
            .change("dns", "Available=False", "One", "10m")
            .change("dns", "Available=Unknown", "", "11m")
            .change("dns", "Available=True", "", "95m"),
        FakeMonitor.upgrade()
            .change("dns", "Degraded=False", "Fine", "10m")
            .abnormalSpan("dns", "Progressing=True", "", "70m", null),
        FakeMonitor.monitored("0s", "50m")
            .marker("UpgradeStarted", "1m")
            .abnormalSpan("dns", "Degraded=True", "Stuck", "2m", null));
  }

  @ParameterizedTest
  @MethodSource("failures")
  void aSuggestionMakesItsInputsPass(FakeMonitor monitor) {
    Path input = write("in.json", monitor.intervals('C'));
    assertEquals(1, Run.check(input).exit());
    Path suggested = write("suggested.yaml", Run.of("rules", "suggest", input).out());
    assertEquals(0, Run.check(input, "--exceptions", suggested).exit());
    assertTrue(
        Run.of("rules", "suggest", input, "--exceptions", suggested)
            .out()
            .endsWith("exceptions: []\n"));
  }

  @Test
  void aSuggestionCoversNoMoreThanItMust() {
    Path suggested =
        write(
            "s.yaml",
            Run.of(
                    "rules",
                    "suggest",
                    write(
                        "in.json",
                        FakeMonitor.upgrade()
                            .abnormalSpan("dns", "Available=False", "Down", "10m", "11m")
                            .intervals('C')))
                .out());
    Stream.of(
            FakeMonitor.upgrade().abnormalSpan("dns", "Available=False", "Down", "10m", "11m1s"),
            FakeMonitor.upgrade().abnormalSpan("dns", "Available=False", "Other", "10m", "11m"),
            FakeMonitor.upgrade().abnormalSpan("etcd", "Available=False", "Down", "10m", "11m"),
            FakeMonitor.upgrade().abnormalSpan("dns", "Available=False", "Down", "95m", "96m"),
            FakeMonitor.upgrade("4.21.0", "4.22.0")
                .abnormalSpan("dns", "Available=False", "Down", "10m", "11m"))
        .forEach(worse -> assertEquals(1, check(worse, "--exceptions", suggested).exit()));
  }

  @Test
  void anExpiredExceptionStopsMatchingAndIsNamed() {
    FakeMonitor monitor =
        FakeMonitor.upgrade().abnormalSpan("dns", "Degraded=True", "", "10m", "11m");
    assertEquals(
        "excepted",
        checkRule(monitor, "never: Degraded=True", "expires: 2026-03-01").verdict("r", "dns"));
    Run run = checkRule(monitor, "never: Degraded=True", "expires: 2026-02-28");
    assertEquals("fail", run.verdict("r", "dns"));
    assertEquals(List.of("expired-exception"), run.warningCodes());
  }
}
