package io.holdfast.cli;

import io.holdfast.app.Checker;
import io.holdfast.judge.Gate;
import io.holdfast.judge.Verdict;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that decide which results fail the command. */
final class GateOptions {
  private static final List<Verdict> FAIL_ON = List.of(Verdict.FAIL, Verdict.WARN, Verdict.UNKNOWN);

  @Option(
      names = "--fail-on",
      paramLabel = "VERDICT",
      description = "Exit 1 on this verdict or a worse one: fail (default), warn or unknown.")
  String failOn = "fail";

  @Option(
      names = "--require",
      paramLabel = "ID",
      description = "Exit 3 unless the evidence covers all of this rule's scope. Repeatable.")
  List<String> required = new ArrayList<>();

  @Mixin CausesOption causes = new CausesOption();

  Checker checker(RuleOptions rules, SubjectOption subjects, InputOptions input) {
    Verdict verdict = OptionValues.choose(failOn, FAIL_ON, Verdict::label, "--fail-on cannot be");
    return new Checker(
        rules.choice(),
        input.selection(rules.only, rules.skip, subjects.globs),
        new Gate(verdict, OptionValues.globs(required)),
        causes.load());
  }
}
