package io.holdfast.rules;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RuleMistakesTest extends InScratch {
  private static final String NESTED_REPEATS = "((a{1000}){1000}){1000}";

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
  void nestedRepeatsAreRefusedWhereverAPatternStands() {
    String rules =
        """
        version: 1
        windows:
          named: Degraded.reason~'HUGE'
          latched: {from: "Degraded.reason!~'HUGE'", until: capture}
        remarks:
        - {when: "fact.platform~'HUGE'", say: something}
        invariants:
        - id: one
          never: Degraded.message~'HUGE'
          while: Degraded.message~'HUGE'
          skipWhen: fact.platform~'HUGE'
          onlyWhen: fact.platform~'HUGE'
        exceptions:
        - id: excuse
          rules: [one]
          reason: 'HUGE'
          message: 'HUGE'
          while: Degraded.message~'HUGE'
          measure: Degraded.message~'HUGE'
          shorterThan: 1m
        """
            .replace("HUGE", NESTED_REPEATS);
    String refusal =
        ": the regular expression '"
            + NESTED_REPEATS
            + "' is too large: with its repeats written out, it has over 100000 parts";
    Path file = write("r.yaml", rules);
    assertEquals(
        Stream.of(3, 4, 6, 9, 10, 11, 12, 16, 17, 18, 19)
            .map(line -> "r.yaml:" + line + refusal)
            .toList(),
        errors("--rules", file));
    assertEquals(2, Run.of("rules", "lint", file).exit());
    assertTrue(errors("--exceptions", file).contains("r.yaml:16" + refusal));
    String asserted = errors("--assert", "Degraded.message~'" + NESTED_REPEATS + "'").get(0);
    assertTrue(asserted.startsWith("--assert") && asserted.endsWith(refusal), asserted);
  }

  static Stream<String> tooLarge() {
    return Stream.of(
        "(a{1000}){100}",
        "(?:(?:a{1,1000}){1000,}){1000}",
        "((a{1000})(?i){1000})\\Q\\E{1000}",
        "(([)]{1000}[]()][[:alpha:])]\\)\\Q)\\E){1000}){1000}",
        "x((a?){1000}){20}",
        "(\\b{1000}){50}",
        "a?".repeat(4001),
        "(".repeat(201) + "a" + ")".repeat(201));
  }

  @ParameterizedTest
  @MethodSource("tooLarge")
  void aPatternThatWouldExhaustTheHeapOrTheStackIsRefused(String pattern) {
    assertTrue(
        errors("--assert", "Degraded.message~'" + pattern + "'").get(0).contains("too large"));
  }

  static Stream<String> largeEnough() {
    return Stream.of(
        "(a{1000}){99}",
        "(a?){1000}",
        "(.{0,1000}){3}",
        "(\\x{1000}{1000}){9}",
        "(\\(a{1000}\\){1000}[{1000}]\\Q{1000}\\E){9}",
        "a?".repeat(4000),
        "(".repeat(200) + "a{0,1000}" + ")*".repeat(200));
  }

  @ParameterizedTest
  @MethodSource("largeEnough")
  void aPatternWithinTheBoundsIsSearchedFor(String pattern) {
    Run run =
        Run.of("check", "samples/clean-upgrade", "--assert", "fact.platform!~'" + pattern + "'");
    assertTrue(run.exit() <= 1, run.err());
  }

  @Test
  void aRunOfStarsInAGlobIsOneStar() {
    assertTrue(Glob.of("d" + "*".repeat(100_000) + "s").matches("dns"));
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
