package io.holdfast.app;

import io.holdfast.derive.Deriver;
import io.holdfast.health.HealthSignals;
import io.holdfast.judge.Judge;
import io.holdfast.judge.Result;
import io.holdfast.judge.Selection;
import io.holdfast.judge.Suggester;
import io.holdfast.judge.Verdict;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Recording;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Glob;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.RuleText;
import io.holdfast.rules.lint.Linter;
import io.holdfast.rules.load.ChosenRules;
import io.holdfast.rules.load.RuleLoader;
import io.holdfast.rules.testing.TestFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The jobs behind {@code holdfast rules}. Each throws {@link BadInputException} for a user's
 * mistake.
 */
public final class RuleJobs {
  private RuleJobs() {}

  /** One test, with a line for each verdict that is not the expected one. */
  public record TestResult(TestFile.Test test, List<String> mismatches) {}

  /** The exceptions for a recording's failures, and the failures that allow no exception. */
  public record Suggestion(
      Recording recording, List<Exemption> exceptions, List<Result> notExceptable) {}

  public static RuleSet load(RuleLoader.Choice choice) {
    return RuleLoader.load(choice, OpenShiftKnowledge.builtIn());
  }

  public static Linter.LintResult lint(List<String> names) {
    return Linter.lint(names, OpenShiftKnowledge.builtIn());
  }

  public static List<TestResult> test(List<String> names) {
    OpenShiftKnowledge knowledge = OpenShiftKnowledge.builtIn();
    List<TestResult> tested = new ArrayList<>();
    for (TestFile file : TestFile.load(names, knowledge)) {
      for (TestFile.Test test : file.tests()) {
        Recording recording =
            HealthSignals.addTo(
                test.labels().addTo(Deriver.derive(test.evidence(), knowledge, true)),
                file.rules());
        tested.add(
            new TestResult(
                test,
                test.expected().stream()
                    .flatMap(expected -> mismatch(expected, recording, file.rules()).stream())
                    .toList()));
      }
    }
    return tested;
  }

  private static Optional<String> mismatch(
      TestFile.Expectation expected, Recording recording, RuleSet rules) {
    List<Glob> rule = List.of(Glob.of(expected.rule()));
    List<Glob> subjects = Stream.ofNullable(expected.subject()).toList();
    Selection selection = new Selection(rule, List.of(), subjects, null, null, null);
    List<Result> results = Judge.judge(recording, rules, selection);
    String wanted =
        "%s: %s%s: expected %s, got "
            .formatted(
                expected.source(),
                expected.rule(),
                RuleText.globs(" on ", subjects),
                expected.verdict());
    if (results.isEmpty()) {
      return expected.verdict().equals(TestFile.NO_RESULT)
          ? Optional.empty()
          : Optional.of(wanted + "no result: the rule is not for it, or the timeline lacks it");
    }
    return results.stream()
        .filter(result -> !result.verdict().label().equals(expected.verdict()))
        .findFirst()
        .map(
            result ->
                wanted
                    + result.verdict().label()
                    + (result.detail().isEmpty() ? "" : ": " + result.detail()));
  }

  public static Suggestion suggest(Inputs inputs, RuleLoader.Choice choice, Selection selection) {
    ChosenRules chosen = RuleLoader.choose(choice, OpenShiftKnowledge.builtIn());
    Recording recording = RuleSubjects.addTo(inputs.derive(chosen.set().request()), chosen.set());
    RuleSet rules = chosen.forRecording(recording);
    List<Result> results = Judge.judge(recording, rules, selection);
    return new Suggestion(
        recording,
        new Suggester(recording, rules, selection).suggest(results),
        results.stream()
            .filter(result -> result.verdict() == Verdict.FAIL && !result.rule().exceptable())
            .toList());
  }
}
