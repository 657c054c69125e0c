package io.holdfast.cli;

import static java.util.Objects.requireNonNull;

import io.holdfast.app.Jobs;
import io.holdfast.report.ReportFormat;
import io.holdfast.report.model.FocusTime;
import io.holdfast.report.model.TimelineReport;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Durations;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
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
      "  holdfast timeline job-artifacts/ --around 10:47:30",
      "  holdfast timeline job-artifacts/ --format json > run.json"
    })
final class TimelineCommand implements Subcommand {
  @Mixin SubjectOption subjects;
  @Mixin InputOptions input;
  @Mixin DeclarationOption declarations;

  @Option(
      names = "--around",
      paramLabel = "TIME",
      description = "Only what happened near this moment. A time of day such as 10:47:30 will do.")
  @Nullable String around;

  @Option(names = "--within", paramLabel = "D", description = "How near (default: 5m).")
  String within = "5m";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "What standard output gets: text (default), json, csv, markdown or html.")
  String format = "text";

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also write this .txt, .json, .csv, .md or .html file. Repeatable.")
  List<Path> reports = new ArrayList<>();

  @Override
  public int run(Console console) {
    Output<TimelineReport> output =
        new Output<>(console, ReportFormat.ofTimeline(), format, reports, input.arguments);
    TimelineReport report =
        Jobs.timeline(
            input.inputs(console),
            declarations.files,
            input.selection(List.of(), List.of(), subjects.globs),
            around());
    int code =
        report.recording().isDamaged()
            ? ExitCode.BAD_INPUT
            : report.isEmpty() ? ExitCode.CANNOT_TELL : ExitCode.OK;
    return output.write(
        report, report.recording(), input.showInputs, new ReportOptions(console.screen()), code);
  }

  private @Nullable FocusTime around() {
    if (around == null) {
      return null;
    }
    Duration reach;
    try {
      reach = Durations.parse(within);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("--within: " + e.getMessage());
    }
    boolean bare = around.matches("[0-2]?\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?Z?");
    String text = bare ? "2000-01-01T" + around.replaceFirst("^\\d:", "0$0") : around;
    OffsetDateTime moment =
        requireNonNull(OptionValues.time("--around", text)).atOffset(ZoneOffset.UTC);
    return new FocusTime(bare ? null : moment.toLocalDate(), moment.toLocalTime(), reach);
  }
}
