package io.holdfast.cli;

import io.holdfast.app.Checker;
import io.holdfast.judge.Gate;
import io.holdfast.judge.Verdict;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Spelling;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** What it takes to succeed. */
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

  Checker checker(RuleOptions rules, SubjectOption subjects, InputOptions input) {
    Verdict verdict =
        FAIL_ON.stream()
            .filter(candidate -> candidate.label().equals(failOn))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "--fail-on cannot be '"
                            + failOn
                            + "'"
                            + Spelling.hint(
                                failOn, FAIL_ON.stream().map(Verdict::label).toList())));
    return new Checker(
        rules.choice(),
        input.narrowing(rules.only, rules.skip, subjects.globs),
        new Gate(verdict, InputOptions.globs(required)));
  }
}
