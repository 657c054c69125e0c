package io.holdfast.cli;

import io.holdfast.app.Jobs;
import io.holdfast.report.ReportFormat;
import io.holdfast.report.Style;
import io.holdfast.report.TimelineReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code holdfast timeline}. */
@Command(
    name = "timeline",
    description =
        "Show or save one cluster's changes. 'check' reads the JSON as it reads the original"
            + " inputs.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer = {
      "",
      "Exits 2 on bad usage or damaged input, 3 if there is no change to show, and else 0.",
      "",
      "Examples:",
      "  holdfast timeline job-artifacts/ --subject dns",
      "  holdfast timeline job-artifacts/ --format json > run.json"
    })
final class TimelineCommand implements IntSupplier {
  private final Console console;

  @Mixin SubjectOption subjects;
  @Mixin InputOptions input;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "What standard output gets: text (default) or json.")
  String format = "text";

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also write this .txt or .json file. Repeatable.")
  List<Path> reports = new ArrayList<>();

  TimelineCommand(Console console) {
    this.console = console;
  }

  @Override
  public int getAsInt() {
    Output<TimelineReport> output =
        new Output<>(console, ReportFormat.OF_TIMELINE, format, reports, input.arguments);
    TimelineReport report =
        Jobs.timeline(input.inputs(console), input.narrowing(List.of(), List.of(), subjects.globs));
    int code =
        report.recording().isDamaged()
            ? Exit.BAD_INPUT
            : report.changes().isEmpty() ? Exit.CANNOT_TELL : Exit.OK;
    return output.write(report, report.recording(), new Style(console.colour(), 0, false), code);
  }
}
