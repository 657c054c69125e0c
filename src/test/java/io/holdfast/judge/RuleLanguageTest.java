package io.holdfast.judge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleLanguageTest extends InScratch {
  private static FakeMonitor monitor() {
    return FakeMonitor.upgrade()
        .change("dns", "Degraded=True", "One", "no pod is ready", "70m")
        .change("dns", "Degraded=Unknown", "Two", "72m")
        .change("dns", "Degraded=False", "", "75m");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "never: Degraded.reason=One | fail",
        "never: Degraded.reason=On | unknown",
        "never: \"Degraded=True and Degraded.message~'p.d is'\" | fail",
        "never: \"Degraded=True and Degraded.message!~'pod'\" | pass",
        "always: Degraded=False, while: not upgrade | pass",
        "always: Degraded=False, while: clusteroperator/machine-config Progressing=True | fail",
        "never: Degraded!=False, longerThan: 4m | fail",
        "never: Degraded!=False, longerThan: 4m, sameReason: true | pass",
        "never: Degraded=True, while: fact.release<4.9 | skipped",
        "never: Degraded=True, while: fact.release>=4.21 | fail",
        "never: Degraded=True, while: fact.platform=aws | unknown",
        "never: Degraded=True, while: fact.platform=aws or upgrade | fail",
        "never: Degraded=True and fact.platform=aws and not upgrade | pass",
        "never: Degraded=True, skipWhen: fact.upgradeKind=Minor | skipped",
        "never: Degraded=True, skipWhen: fact.platform=aws | fail",
        "never: Degraded=True, severity: warning | warn",
        "neverStarts: Degraded=True, while: MCO Progressing=True | fail",
        "neverStarts: Degraded!=False, while: Degraded=Unknown | pass",
        "neverStarts: Degraded=True, times: 2 | pass",
        "eventually: Degraded=True, while: upgrade | pass",
        "eventually: Progressing=True, while: upgrade | fail",
        "transitions: {of: Degraded, allow: {'False': ['True'], 'True': [Unknown], Unknown:"
            + " ['False']}} | pass",
        "transitions: {of: Degraded, allow: {False: [True], True: [False], Unknown: [False]}} |"
            + " fail",
        "never: Degraded=True, cases: [{longerThan: 1h}, {longerThan: 1m, severity: warning}] |"
            + " warn"
      })
  void forms(String rule, String verdict) {
    assertEquals(verdict, checkRule(monitor(), rule).verdict("r", "dns"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "reason: One|Two; ; excepted",
        "reason: One; ; fail",
        "reason: One; reason: Two; excepted",
        "reason: On|Tw; ; fail",
        "message: pod; reason: Two; excepted",
        "shorterThan: 5m; ; fail",
        "shorterThan: 5m1s; ; excepted",
        "measure: Degraded=True, shorterThan: 2m1s; ; excepted",
        "measure: Degraded=True, shorterThan: 2m; ; fail",
        "while: fact.platform=aws; ; fail",
        "while: Degraded=True; while: Degraded=Unknown; excepted",
        "subjects: [d*]; ; excepted",
        "subjects: [etcd]; ; fail",
        "expires: 2026-03-01; ; excepted",
        "expires: 2026-02-28; ; fail"
      })
  void exceptions(String one, String other, String verdict) {
    String[] exceptions = Stream.of(one, other).filter(Objects::nonNull).toArray(String[]::new);
    assertEquals(
        verdict, checkRule(monitor(), "never: Degraded!=False", exceptions).verdict("r", "dns"));
  }

  @Test
  void anExceptionForOneCauseDoesNotCoverAnother() {
    FakeMonitor monitor =
        FakeMonitor.upgrade()
            .abnormalSpan("dns", "Available=False", "Known", "10m", "12m")
            .abnormalSpan("dns", "Degraded=True", "New", "10m", "12m");
    assertEquals(
        "fail",
        checkRule(monitor, "never: Available=False or Degraded=True", "reason: Known")
            .verdict("r", "dns"));
  }

  @Test
  void aNearMissOfAnExceptionIsExplained() {
    assertEquals(
        "the exception e0 expired on 2026-01-01",
        checkRule(monitor(), "never: Degraded=True", "expires: 2026-01-01")
            .violation("r", "dns")
            .get("note")
            .asText());
    assertTrue(
        checkRule(monitor(), "never: Degraded=True", "while: fact.platform=aws")
            .violation("r", "dns")
            .get("note")
            .asText()
            .contains("may apply"));
  }

  @Test
  void filesShareAliasesWindowsAndAnchors() {
    write(
        "lib/words.yaml",
"""
version: 1
aliases: {NODES: machine-config}
windows:
  rollout: {from: begun, until: not upgrade}
  begun: {from: NODES Progressing=True, until: capture}
""");
    String rules =
        """
        version: 1
        include: [default, lib/words.yaml]
        invariants:
        - &base {id: late, for: {names: [dns, etcd], except: [e*]}, neverStarts: Progressing=True, while: rollout}
        - {<<: *base, id: never, for: {names: [nobody]}}
        """;
    Run run =
        check(
            FakeMonitor.upgrade().abnormalSpan("dns", "Progressing=True", "", "87m", "88m"),
            "--rules",
            write("rules.yaml", rules),
            "--rules",
            "default");
    assertEquals(
        List.of("fail", "pass"),
        List.of(run.verdict("late", "dns"), run.verdict("co-quiet-during-mco", "dns")));
    JsonNode nobody = run.all("results").get(run.all("results").size() - 1);
    assertEquals(
        List.of("never", "unknown", ""),
        Stream.of("rule", "verdict", "subject").map(field -> nobody.path(field).asText()).toList());
  }

  @Test
  void anAssertionHasNoExceptionsAndNoSkips() {
    FakeMonitor monitor =
        FakeMonitor.upgrade()
            .abnormalSpan("network", "Progressing=True", "Deploying", "70m", "71m");
    Run run =
        check(
            monitor,
            "--assert",
            "Progressing=False while MCO Progressing=True",
            "--fact",
            "topology=single");
    assertEquals("clusteroperator/network", run.subjects("fail"));
    assertEquals(33, run.all("results").size());
    assertEquals(1, check(monitor, "--assert", "network Progressing=False").all("results").size());
  }

  @Test
  void aCaseOfSeverityWarningIsShownAsOneBesideAFailure() {
    FakeMonitor monitor =
        FakeMonitor.upgrade()
            .abnormalSpan("dns", "Available=False", "X", "1m", "2m")
            .abnormalSpan("dns", "Degraded=True", "X", "5m", "6m");
    String out =
        Run.of(
                "check",
                write("a.json", monitor.intervals('C')),
                "--rules",
                ruleFile(
                    "cases: [{never: Available=False}, {never: Degraded=True, severity: warning}]"))
            .out();
    assertTrue(
        out.contains("fail     Available=False") && out.contains("warn     Degraded=True"), out);
  }
}
