package io.holdfast.cli;

import io.holdfast.app.Checker;
import io.holdfast.report.ReportFormat;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.source.Sources;
import io.holdfast.timeline.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code holdfast check}. */
@Command(
    name = "check",
    description = "Judge one cluster's recording. All inputs are merged.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer = {
      "",
      "Exit codes, the first that fits:",
      "  4  a fault of holdfast's own",
      "  1  a rule failed, or a result is what --fail-on names",
      "  2  bad usage, bad rules, damaged input, or a report that could not be written",
      "  3  cannot tell: evidence is missing or not understood, or a required rule is undecided",
      "  0  all else",
      "",
      "Examples:",
      "  holdfast check job-artifacts/ --report junit.xml",
      "  holdfast check --cluster-now",
      "  holdfast check https://prow.ci.openshift.org/view/gs/BUCKET/logs/JOB/ID",
      "  oc get clusteroperator,clusterversion -o yaml | holdfast check -",
      "  holdfast check build-log.txt --assert 'Progressing=False while MCO Progressing=True'"
    })
final class CheckCommand implements Subcommand {

  @Mixin RuleOptions rules = new RuleOptions();
  @Mixin SubjectOption subjects = new SubjectOption();
  @Mixin InputOptions input = new InputOptions();
  @Mixin GateOptions gate = new GateOptions();
  @Mixin ClusterNowOption clusterNow = new ClusterNowOption();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "What standard output gets: text (default), json, junit, markdown or html.")
  String format = "text";

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also write this .txt, .json, .xml (JUnit), .md or .html file. Repeatable.")
  List<Path> reports = new ArrayList<>();

  @Option(
      names = "--verbose",
      description = "Show every finding in full, and every rule that could not be decided.")
  boolean verbose;

  @Option(
      names = "--junit-flakes",
      description = "Write an excepted result as a flake: one failed and one passed case.")
  boolean junitFlakes;

  @Option(
      names = "--max-violations",
      paramLabel = "N",
      description = "List at most N violations of a result (default: 20).")
  int maxViolations = ReportOptions.DEFAULT_MAX_VIOLATIONS;

  /**
   * Parses the commonest command line, inputs and at most a format, without picocli, which takes as
   * long to start as a small input takes to read. Returns empty for any other command line.
   */
  static Optional<CheckCommand> parseSimple(String... args) {
    if (args.length == 0 || !args[0].equals("check")) {
      return Optional.empty();
    }
    CheckCommand command = new CheckCommand();
    List<String> inputs = command.input.arguments;
    inputs.addAll(Arrays.asList(args).subList(1, args.length));
    int format = inputs.indexOf("--format");
    if (format >= 0 && format + 1 < inputs.size() && !inputs.get(format + 1).startsWith("-")) {
      command.format = inputs.remove(format + 1);
      inputs.remove(format);
    }
    for (String input : inputs) {
      if (input.startsWith("-") && !input.equals(Sources.STANDARD_INPUT)) {
        return Optional.empty();
      }
    }
    return inputs.isEmpty() ? Optional.empty() : Optional.of(command);
  }

  @Override
  public int run(Console console) {
    Output<CheckReport> output = output(console);
    Checker checker = checker();
    return write(
        checker.check(clusterNow.inputs(input, console, checker::selectedRules, false)),
        output,
        console);
  }

  Checker checker() {
    return gate.checker(rules, subjects, input);
  }

  Output<CheckReport> output(Console console) {
    if (maxViolations < 0) {
      throw new BadInputException("--max-violations: " + maxViolations + " is below 0");
    }
    return new Output<>(console, ReportFormat.ofCheck(), format, reports, input.arguments);
  }

  /** Writes the report everywhere, and returns the exit code. */
  int write(CheckReport report, Output<CheckReport> output, Console console) {
    return output.write(
        report,
        report.recording(),
        input.showInputs,
        new ReportOptions(console.screen(), maxViolations, junitFlakes, verbose),
        ExitCode.of(report.outcome().answer()));
  }
}
