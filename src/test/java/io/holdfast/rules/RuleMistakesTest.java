package io.holdfast.rules;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleMistakesTest extends InScratch {
  private List<String> errors(Object... options) {
    Run run = Run.of("check", "samples/clean-upgrade", List.of(options));
    assertEquals(2, run.exit());
    assertEquals("", run.out());
    return run.err().replace("holdfast: ", "").replace(folder + "/", "").lines().toList();
  }

  @Test
  void everyMistakeIsReportedAtOnce() {
    String rules =
        """
        version: 1
        include: [defualt]
        invariants:
        - id: one
          severty: error
          for: {kind: ClusterOperater}
          never: Progresing=True
          while: upgarde
          longerThan: 10
        - id: one
          always: Available=true and fact.platfrom=aws
          while: MOC Progressing=True
          times: 3
        - title: no id, no form
        exceptions:
        - id: excuse
          rules: [onee]
          reason: '('
          expires: soon
        """;
    assertEquals(
        List.of(
            "r.yaml:2: there is no file or built-in set 'defualt'; did you mean 'default'?",
            "r.yaml:5: unknown key 'severty'; did you mean 'severity'?",
            "r.yaml:6: 'kind' cannot be 'ClusterOperater'; did you mean 'ClusterOperator'?",
            "r.yaml:7: unknown signal 'Progresing'; did you mean 'Progressing'?",
            "r.yaml:8: unknown window 'upgarde'; did you mean 'upgrade'?",
            "r.yaml:9: '10' is not a duration such as 90s, 10m or 1h30m",
            "r.yaml:10: the rule id 'one' is already used at r.yaml:4",
            "r.yaml:11: Available is never 'true'; did you mean 'True'?",
            "r.yaml:11: unknown fact 'platfrom'; did you mean 'platform'?",
            "r.yaml:12: unknown alias 'MOC'; did you mean 'MCO'?",
            "r.yaml:13: 'times' goes with neverStarts, not with always",
            "r.yaml:14: the rule lacks 'id'",
            "r.yaml:14: the rule needs exactly one of never, always, neverStarts, eventually,"
                + " transitions",
            "r.yaml:16: there is no rule 'onee'; did you mean 'one'?",
            "r.yaml:18: '(' is not an RE2 regular expression: missing closing )",
            "r.yaml:19: 'soon' is not a date such as 2027-06-30"),
        errors("--rules", write("r.yaml", rules)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "`` | the file is empty",
        "[1] | must be a map",
        "{version: 2} | version 1, not 2",
        "{version: 1} | has no invariants",
        "{invariants: [{id: a, never: upgrade}]} | lacks 'version'",
        "{version: 1, version: 1} | given twice",
        "{version: 1, invariants: [ | not valid YAML",
        "{version: 1, windows: {a: {from: a, until: capture}}} | defined by itself",
        "{version: 1, windows: {upgrade: {from: new, until: capture}}} | already is a window",
        "{version: 1, invariants: [{id: a, never: upgrade, always: upgrade}]} | has never and"
            + " always",
        "{version: 1, invariants: [{id: a, never: upgrade, for: {names: []}}]} | lists nothing",
        "{version: 1, invariants: [{id: a, never: upgrade, cases: []}]} | lists nothing",
        "{version: 1, invariants: [{id: a, never: , testName: '{nme}'}]} | did you mean 'name'?",
        "{version: 1, invariants: [&a {<<: *a}]} | merged into itself"
      })
  void aBadFileIsRefused(String text, String cause) {
    assertTrue(errors("--rules", write("r.yaml", text)).toString().contains(cause));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "Available=True && upgrade; did you mean 'and'?",
        "Available=True whiel upgrade; did you mean 'while'?",
        "Available==True; did you mean '='?",
        "Available; did you mean 'Available=True'?",
        "Available.reson=X; did you mean 'reason'?",
        "platform=aws; did you mean 'fact.platform'?",
        "(Available=True; expected ')'",
        "Available=True while; but found the end",
        "Available.message~'open; never closed",
        "fact.release<new; compares versions"
      })
  void aBadAssertionIsRefused(String text, String cause) {
    List<String> errors = errors("--assert", text);
    assertTrue(
        errors.get(0).startsWith("--assert") && errors.get(0).contains(cause), errors.toString());
  }

  @Test
  void aLikelyTypoInAnOperatorIsAWarning() {
    Run run =
        Run.check(
            "samples/clean-upgrade",
            "--rules",
            ruleFile("for: {names: [ingres]}, never: Degraded=True"));
    assertEquals(3, run.exit());
    assertTrue(run.out().contains("did you mean 'ingress'?"));
  }
}
