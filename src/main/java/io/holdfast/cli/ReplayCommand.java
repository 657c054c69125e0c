package io.holdfast.cli;

import io.holdfast.app.Replayer;
import io.holdfast.report.ReportFormat;
import io.holdfast.report.model.ReplayReport;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.timeline.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code holdfast replay}. */
@Command(
    name = "replay",
    description = "Judge one cluster's recording before and after a what-if.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer = {
      "",
      "Exits as check would after the what-if, or after the worst of a sweep; 3 if a failure is"
          + " undecided.",
      "",
      "Examples:",
      "  holdfast replay job-artifacts/ --available-inertia 10s,30s,2m",
      "  holdfast replay must-gather.tar.gz --degraded-inertia etcd=10m --cvo-ignores-degraded"
    })
final class ReplayCommand implements Subcommand {
  @Mixin WhatIfOptions whatIfs;
  @Mixin RuleOptions rules;
  @Mixin SubjectOption subjects;
  @Mixin InputOptions input;
  @Mixin GateOptions gate;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "What standard output gets: text (default), json, markdown or html.")
  String format = "text";

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also write this .txt, .json, .md or .html file. Repeatable.")
  List<Path> reports = new ArrayList<>();

  @Override
  public int run(Console console) {
    if (whatIfs.whatIfs().isEmpty()) {
      throw new BadInputException(
          "replay needs a what-if, such as --available-inertia 30s; see 'holdfast replay --help'");
    }
    Output<ReplayReport> output =
        new Output<>(console, ReportFormat.ofReplay(), format, reports, input.arguments);
    ReplayReport report =
        new Replayer(gate.checker(rules, subjects, input), whatIfs.whatIfs())
            .replay(input.inputs(console));
    return output.write(
        report,
        report.before().recording(),
        input.showInputs,
        new ReportOptions(console.screen()),
        ExitCode.of(report.answer()));
  }
}
