package io.holdfast.cli;

import io.holdfast.app.ReportFile;
import io.holdfast.evidence.Input;
import io.holdfast.recording.Recording;
import io.holdfast.report.ReportFormat;
import io.holdfast.report.prose.ReportOptions;
import io.holdfast.timeline.BadInputException;
import java.nio.file.Path;
import java.util.List;

/** Where one command's report goes: to standard output, and to any number of files. */
final class Output<R> {
  private final Console console;
  private final ReportFormat<R> format;
  private final List<ReportFile<R>> files;

  /** Validates the format and the files before any work is done. */
  Output(
      Console console,
      List<ReportFormat<R>> formats,
      String format,
      List<Path> reports,
      List<String> inputs) {
    this.console = console;
    this.format =
        OptionValues.choose(format, formats, ReportFormat::name, "--format: there is no format");
    this.files = reports.stream().map(path -> ReportFile.of(path, formats, inputs)).toList();
  }

  /** Writes the report everywhere, and returns the exit code: 2 if that failed, unless it is 1. */
  int write(R report, Recording recording, boolean showInputs, ReportOptions options, int code) {
    console.printDamage(recording);
    // If nothing could be read, a text report would only repeat the error above.
    boolean onlyError =
        recording.isDamaged() && recording.subjects().isEmpty() && format.name().equals("text");
    int written =
        write(
            report,
            recording.inputs().stream().map(Input::path).toList(),
            !onlyError,
            options,
            code);
    if (showInputs) {
      console.printInputs(recording, format.name().equals("text"));
    }
    return written;
  }

  /** The same, for a report on these inputs. {@code print} says whether standard output gets it. */
  int write(R original, List<String> inputs, boolean print, ReportOptions options, int code) {
    R report = console.shown(original);
    boolean written = !print || console.print(out -> format.writer().write(report, options, out));
    for (ReportFile<R> file : files) {
      try {
        file.requireNotAmong(inputs);
        file.write(report, options);
      } catch (BadInputException e) {
        e.problems().forEach(console::error);
        written = false;
      }
    }
    return written || code == ExitCode.FAILED ? code : ExitCode.BAD_INPUT;
  }
}
