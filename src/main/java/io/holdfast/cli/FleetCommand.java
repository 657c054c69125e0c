package io.holdfast.cli;

import io.holdfast.app.Fleet;
import io.holdfast.app.Replayer;
import io.holdfast.fleet.RunRow;
import io.holdfast.recording.Facts;
import io.holdfast.report.ReportFormat;
import io.holdfast.report.model.FleetReport;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.source.Remote;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code holdfast fleet}. */
@Command(
    name = "fleet",
    description =
        "Judge many runs and sum them up. Each INPUT is a run, a saved result, a folder of them, or"
            + " a list of them.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer = {
      "",
      "Exits by its worst run. With --baseline, it exits 1 only for a significant regression.",
      "",
      "Examples:",
      "  holdfast fleet runs/ --group-by platform --available-inertia 30s",
      "  holdfast fleet this-week/ --baseline last-week/",
      "  holdfast fleet gs://BUCKET/logs/JOB --last 20"
    })
final class FleetCommand implements Subcommand {
  private static final Pattern SHARD = Pattern.compile("(\\d{1,6})/([1-9]\\d{0,5})");

  @Option(
      names = "--group-by",
      paramLabel = "FACT",
      split = ",",
      description = "Sum up apart for each value of this fact. Repeatable.")
  List<String> groupBy = new ArrayList<>();

  @Option(
      names = "--last",
      paramLabel = "N",
      description = "Take each link for a job, and judge its newest N finished runs.")
  @Nullable Integer last;

  @Option(
      names = "--baseline",
      paramLabel = "RUNS",
      description = "Say what got worse than in these runs. Repeatable.")
  List<String> baseline = new ArrayList<>();

  @Option(
      names = "--alpha",
      paramLabel = "P",
      description = "The chance of any false regression that is accepted (default: 0.05).")
  double alpha = 0.05;

  @Option(
      names = "--save",
      paramLabel = "DIR",
      description = "Keep each run's result here, and take those that are there already.")
  @Nullable Path save;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Judge only the Ith of N parts of the runs, from 0.")
  String shard = "0/1";

  @Mixin WhatIfOptions whatIfs;
  @Mixin RuleOptions rules;
  @Mixin SubjectOption subjects;
  @Mixin InputOptions input;
  @Mixin GateOptions gate;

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
    Matcher part = SHARD.matcher(shard);
    if (!part.matches() || Integer.parseInt(part.group(1)) > Integer.parseInt(part.group(2))) {
      throw new BadInputException("--shard: '" + shard + "' is not a part such as 0/3");
    }
    if (last != null && last < 1) {
      throw new BadInputException("--last: " + last + " is below 1");
    }
    if (last != null
        && Stream.concat(input.arguments.stream(), baseline.stream()).noneMatch(Remote::isLink)) {
      throw new BadInputException("--last needs a job's link");
    }
    if (!(alpha > 0 && alpha < 1)) {
      throw new BadInputException("--alpha: " + alpha + " is not between 0 and 1");
    }
    for (String fact : groupBy) {
      if (!Facts.KNOWN.contains(fact)
          && Spelling.hint(fact, Facts.KNOWN).endsWith("?")
          && !input.facts.containsKey(fact)) {
        throw new BadInputException(
            "--group-by: there is no fact '" + fact + "'" + Spelling.hint(fact, Facts.KNOWN));
      }
    }
    Output<FleetReport> output =
        new Output<>(console, ReportFormat.ofFleet(), format, reports, input.arguments);
    Fleet.Plan plan =
        new Fleet.Plan(
            input.arguments,
            baseline,
            last,
            alpha,
            groupBy,
            save,
            Integer.parseInt(part.group(1)),
            Integer.parseInt(part.group(2)));
    FleetReport report =
        new Fleet(
                new Replayer(gate.checker(rules, subjects, input), whatIfs.whatIfs()),
                run -> input.inputs(run, console),
                plan,
                console.progress(ProgressBar.Unit.RUNS))
            .run(console.in());
    List<RunRow> runs = report.allRuns().toList();
    runs.stream().filter(RunRow::isDamaged).map(RunRow::namedDetail).forEach(console::error);
    return output.write(
        report,
        runs.stream().map(RunRow::name).toList(),
        true,
        new ReportOptions(console.screen()),
        ExitCode.of(report.answer()));
  }
}
