package io.holdfast.rules;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.rules.load.RuleFile;
import io.holdfast.rules.load.RuleLoader;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the linter says of counts, deadlines, totals, labels and order. */
class RuleAdviceTest extends InScratch {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
"""
never: count(Degraded=True) | expected a comparison such as '> 3' after count(...) but found the end
never: count(Degraded=True) > many | expected a whole number after '>'
never: cuont(Degraded=True) > 1 | did you mean 'count'?
never: any(Degradd=True) | did you mean 'Degraded'?
never: 'any(masters: Ready=True)' | unknown group 'masters'; define it under 'groups'
eventually: Degraded=False, after: upgrade | 'after' needs 'within'
eventually: Degraded=False, holdsFor: 1m | 'holdsFor' needs 'within'
never: Degraded=True, after: upgrade | 'after' goes with eventually, not with never
never: Degraded=True, longerThan: 1m, totalLongerThan: 2m | need a case each
transitions: {of: version} | lacks 'allow' or 'order'
transitions: {of: version, order: increasng} | did you mean 'increasing'?
transitions: {of: Degraded, order: increasing} | the values of Degraded have no order
for: {labels: 'a b'}, never: Degraded=True | 'a b' is no label selector
for: {labels: 'a in ()'}, never: Degraded=True | 'a in ()' is no label selector
for: {labels: !a }, never: Degraded=True | a selector that begins with ! needs quotes
""")
  void mistakes(String rule, String message) {
    Run run = Run.of("rules", "lint", ruleFile(rule));
    assertEquals(2, run.exit());
    assertTrue(run.err().contains(message), run.err());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
"""
never: count(Degraded=True) < 0 | contradicts itself
never: any(Degraded=True and Degraded=False) | contradicts itself
never: any(phase=Failed) | a ClusterOperator has no 'phase'
""")
  void aCountThatCanNeverFire(String rule, String why) {
    Run run = Run.of("rules", "lint", "--strict", ruleFile(rule));
    assertEquals(1, run.exit());
    assertTrue(run.out().contains(why), run.out());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "never: version=fromVersion | fact.fromVersion",
        "never: version<toVersion | fact.toVersion",
        "for: {kind: Deployment}, always: readyReplicas=replicas | signal.replicas"
      })
  void aForgottenPrefix(String rule, String meant) {
    Run run = Run.of("rules", "lint", "--strict", ruleFile(rule));
    assertTrue(
        run.exit() > 0 && (run.out() + run.err()).contains("did you mean '" + meant + "'?"),
        run.out() + run.err());
  }

  @Test
  void aGroupWithoutQuotes() {
    Run run =
        Run.of(
            "rules",
            "lint",
            write("r.yaml", "version: 1\ninvariants:\n- while: all(masters: Ready=True)\n"));
    assertTrue(run.err().contains("r.yaml:3") && run.err().contains("in quotes"), run.err());
  }

  @Test
  void longerThanWithWhileGetsANoteThatFailsNothing() {
    Run run =
        Run.of(
            "rules",
            "lint",
            "--strict",
            ruleFile("never: Degraded=True, longerThan: 1m, while: upgrade"));
    assertEquals(0, run.exit());
    assertTrue(
        run.out().contains("note: ")
            && run.out().contains("write 'never: Degraded=True and upgrade'"),
        run.out());
    assertFalse(
        Run.of(
                "rules",
                "lint",
                ruleFile("never: Degraded=True and upgrade, longerThan: 1m, while: upgrade"))
            .out()
            .contains("note"));
  }

  @Test
  void aFileOnDiskIsNotTakenForTheBuiltInOneOfThatPath() {
    String file = "invariants/exceptions/default.yaml";
    RuleSet onDisk = RuleLoader.loadDeclarations(List.of(file), OpenShiftKnowledge.builtIn());
    assertEquals("./" + file, onDisk.exceptions().get(0).source().path());
    assertFalse(RuleFile.isPacked("invariants/mine.yaml"));
    assertTrue(RuleFile.isPacked(file));
  }
}
