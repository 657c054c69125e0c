package io.holdfast.rules;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.evidence.Labels;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.rules.load.RuleLoader;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Selecting subjects by their labels. */
class LabelsTest extends InScratch {
  private static final String MASTER = Labels.ROLE + "master";

  private static String node(String name, String labels, String ready) {
    return
"""
apiVersion: v1
kind: Node
metadata: {name: %s, labels: {%s}}
status: {conditions: [{type: Ready, status: '%s', lastTransitionTime: '2026-03-01T10:00:00Z'}]}
"""
        .formatted(name, labels, ready);
  }

  private Path nodes() {
    return write(
        "nodes.yaml",
        Manifests.documents(
            node("a", MASTER + ": '', zone: east", "False"),
            node("b", "zone: west", "False"),
            node("c", "", "False")));
  }

  private Run judged(Path input, String labels) {
    return Run.check(
        input,
        "--rules",
        ruleFile("for: {kind: Node, labels: " + labels + "}, never: Ready=False"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
"""
node-role.kubernetes.io/master | node/a
'node-role.kubernetes.io/master=' | node/a
zone | node/a node/b
'!zone' | node/c
zone==west | node/b
zone!=west | node/a node/c
'zone in (east, west), !node-role.kubernetes.io/master' | node/b
'zone notin (east,west)' | node/c
{zone: east} | node/a
{matchLabels: {zone: west}} | node/b
{matchExpressions: [{key: zone, operator: NotIn, values: [east]}]} | node/b node/c
""")
  void selectors(String labels, String subjects) {
    assertEquals(subjects, judged(nodes(), labels).subjects("fail"));
  }

  @Test
  void aNodeThatWasTrimmedOfItsLabelsDoesNotDropOut() {
    Path trimmed = write("node.yaml", node("a", "", "False").replace(", labels: {}", ""));
    assertEquals("node/a", judged(trimmed, MASTER).subjects("unknown"));
  }

  @Test
  void tooFewSubjectsAreAViolationOnlySinceTheyAreKnown() {
    Run run =
        Run.check(
            nodes(), "--rules", ruleFile("for: {kind: Node}, always: count(Ready=True) >= 4"));
    assertEquals("2026-03-01T10:00:00Z", run.violation("r", "*").get("from").asText());
  }

  @Test
  void aLabelThatMatchesNothingIsNotCalledMissingInput() {
    Run run = judged(nodes(), "zone=north");
    assertEquals(3, run.exit());
    assertEquals(
        "no Node of the 3 on record has the labels zone=north",
        run.all("results").get(0).get("detail").asText());
  }

  @Test
  void aSavedTimelineKeepsThem() {
    Path saved = write("saved.json", Run.of("timeline", nodes(), "--format", "json").out());
    assertEquals("node/b", judged(saved, "zone=west").subjects("fail"));
  }

  @Test
  void aSubjectThatLostALabelNeitherFailsNorDropsOut() {
    Path watch =
        write(
            "watch.yaml",
            Manifests.documents(
                node("a", "zone: east", "True"),
                node("a", "", "False").replace("10:00:00", "10:05:00")));
    assertEquals("node/a", judged(watch, "zone=east").subjects("unknown"));
  }

  @Test
  void aTableGivesRolesAndLeavesOtherLabelsUnknown() {
    Path table =
        write(
            "nodes.txt",
"""
NAME   STATUS     ROLES    AGE   VERSION
a      NotReady   master   5d    v1.34.1
b      NotReady   worker   5d    v1.34.1
""");
    assertEquals(
        List.of("node/a"), judged(table, MASTER).json().get("results").findValuesAsText("subject"));
    Run run = judged(table, "zone=east");
    assertEquals(3, run.exit());
    assertEquals("node/a node/b", run.subjects("unknown"));
    assertTrue(run.result("r", "a").get("detail").asText().startsWith("no record of its labels"));
  }

  @Test
  void aRoleInAnIntervalFileIsALabelAndIsSaved() {
    Path saved =
        write("saved.json", Run.of("timeline", "samples/clean-upgrade", "--format", "json").out());
    for (Object input : List.of("samples/clean-upgrade", saved)) {
      assertEquals(
          "node/master-0 node/master-1 node/master-2",
          Run.check(
                  input,
                  "--rules",
                  ruleFile("for: {kind: Node, labels: " + MASTER + "}, never: update=Drain"))
              .subjects("fail"));
    }
  }

  @Test
  void aRuleTestCanLabelAnOperator() {
    ruleFile("for: {labels: tier=core}, never: Degraded=True");
    Run run =
        Run.of(
            "rules",
            "test",
            write(
                "r.test.yaml",
"""
version: 1
rules: rules.yaml
tests:
- name: labels
  timeline: [0 dns labels tier=core, '0 console labels ?', 1m..2m dns Degraded=True, 1m..2m etcd Degraded=True]
  expect: {r: {dns: fail, etcd: none, console: unknown}}
"""));
    assertEquals(0, run.exit(), run.out() + run.err());
  }

  @Test
  void aGroupsKindIsReadFromADump() {
    Path rules =
        write(
            "rules.yaml",
            "{version: 1, groups: {pods: {kind: Pod, labels: app}}, invariants: [{id: r, never:"
                + " 'any(pods: Ready=False)'}]}");
    assertEquals(
        "[Pod]",
        RuleLoader.load(
                RuleLoader.Choice.of(List.of(rules.toString())), OpenShiftKnowledge.builtIn())
            .request()
            .named()
            .toString());
  }
}
