package io.holdfast.cli;

import io.holdfast.app.Checker;
import io.holdfast.app.RecordingFile;
import io.holdfast.app.StopSignal;
import io.holdfast.app.WatchSession;
import io.holdfast.live.Recorder;
import io.holdfast.live.UserCommand;
import io.holdfast.report.model.CheckReport;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Option;

/**
 * {@code holdfast watch}. It has every option of {@code check}, with a command in place of the
 * inputs.
 */
@Command(
    name = "watch",
    description = "Record a cluster while a command runs, and judge the recording as 'check' does.",
    customSynopsis = "holdfast watch [OPTIONS] [-- COMMAND...]",
    sortOptions = false,
    footer = {
      "",
      "Exits as check does, and:",
      "  1  if the command fails, or outlasts --max-time",
      "  2  if the cluster cannot be reached at the start; the command is then not run",
      "  3  if a gap in the recording may hide a failure, or the watch was cut short",
      "",
      "Examples:",
      "  holdfast watch --save run.jsonl --report junit.xml -- ./run-my-upgrade.sh",
      "  holdfast watch --kind deployments -n app --assert 'Available=True' -- ./deploy.sh",
      "  holdfast watch --until-upgraded --max-time 3h"
    })
final class WatchCommand implements Subcommand {
  @Option(
      names = "--save",
      paramLabel = "FILE",
      description = "Keep the recording in this file, which 'check' reads.")
  @Nullable Path save;

  @Option(
      names = "--until-upgraded",
      description =
          "Go on until ClusterVersion shows that the running upgrade, or the next, is complete.")
  boolean untilUpgraded;

  @Option(names = "--max-time", paramLabel = "D", description = "Stop after this time, such as 3h.")
  @Nullable String maxTime;

  @Option(names = "--fail-fast", description = "Stop at the first sure failure.")
  boolean failFast;

  @Mixin CheckCommand check = new CheckCommand();

  private final PositionalParamSpec command =
      PositionalParamSpec.builder()
          .paramLabel("COMMAND")
          .arity("0..*")
          .index("0..*")
          .type(List.class)
          .auxiliaryTypes(String.class)
          .description(
              "The command to run, with its arguments. With none, the watch goes on until it is"
                  + " stopped.")
          .build();

  private WatchCommand() {}

  static CommandLine create() {
    WatchCommand watch = new WatchCommand();
    CommandSpec spec = CommandSpec.forAnnotatedObject(watch);
    spec.remove(spec.positionalParameters().get(0))
        .remove(spec.findOption(ClusterNowOption.NAME))
        .addPositional(watch.command);
    // The options after the command's name are its own, even without "--".
    return new CommandLine(spec).setStopAtPositional(true);
  }

  @Override
  public int run(Console console) {
    if (save != null && check.input.redact) {
      throw new BadInputException(
          "--save writes each change at once, before all names are known, so it cannot go with"
              + " --redact; save first, then run: holdfast timeline FILE --redact --format json");
    }
    WatchSession.Plan plan = plan(console);
    Checker checker = check.checker();
    try (RecordingFile file = new RecordingFile(save)) {
      check.input.arguments = List.of(file.argument());
      if (save != null
          && check.reports.stream()
              .anyMatch(
                  report ->
                      report
                          .toAbsolutePath()
                          .normalize()
                          .equals(Objects.requireNonNull(save).toAbsolutePath().normalize()))) {
        throw new BadInputException("--save and --report name the same file");
      }
      Output<CheckReport> output = check.output(console);
      ClusterOptions cluster = check.clusterNow.cluster;
      WatchDisplay display = new WatchDisplay(console, plan.command() != null);
      try (Recorder recorder =
          new Recorder(
              cluster.access(console, plan.patience()),
              cluster.request(
                  checker.selectedRules(),
                  untilUpgraded ? List.of(Kind.CLUSTER_VERSION.apiName()) : List.of()),
              display::notice)) {
        StopSignal signal = new StopSignal();
        int code = ExitCode.BAD_INPUT;
        try {
          CheckReport report;
          try (display;
              file) {
            report =
                new WatchSession(
                        plan,
                        recorder,
                        () -> file.check(checker, check.input.inputs(console.withoutProgress())),
                        display,
                        signal.received())
                    .run(file.create());
          }
          code = check.write(report, output, console);
        } catch (BadInputException e) {
          e.problems().forEach(console::error);
        } catch (InterruptedException | RuntimeException | Error e) {
          code = ExitCode.INTERNAL_ERROR;
          return ExceptionUtils.<Integer>rethrow(e);
        } finally {
          signal.finish(Launcher.processCode(code));
        }
        return code;
      }
    }
  }

  private WatchSession.Plan plan(Console console) {
    List<String> words = Objects.requireNonNullElse(command.getValue(), List.of());
    if (!words.isEmpty()) {
      UserCommand.requireRunnable(words.get(0), console.environment());
    }
    // Standard output must hold the report alone, if a program is to read it.
    Supplier<UserCommand> start =
        () ->
            new UserCommand(
                words,
                ClusterOptions.userEnvironment(console),
                check.format.equals("text") ? null : console.err());
    try {
      return new WatchSession.Plan(
          words.isEmpty() ? null : start,
          untilUpgraded,
          maxTime == null ? null : Durations.parse(maxTime),
          failFast,
          check.input.link.parseTimeout());
    } catch (IllegalArgumentException e) {
      throw new BadInputException("--max-time: " + e.getMessage());
    }
  }
}
