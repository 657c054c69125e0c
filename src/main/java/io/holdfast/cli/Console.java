package io.holdfast.cli;

import io.holdfast.report.Safe;
import io.holdfast.source.Progress;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Map;

/**
 * The streams of one run.
 *
 * @param colour whether standard output may be coloured
 * @param watched whether standard error is a terminal
 */
public record Console(
    InputStream in, OutputStream out, PrintWriter err, boolean colour, boolean watched) {
  Progress progress() {
    return watched ? new ProgressBar(err, System::nanoTime) : Progress.SILENT;
  }

  void error(String problem) {
    err.println("holdfast: " + Safe.line(problem));
    err.flush();
  }

  /** Colour needs a terminal that has it, and a user who has not set NO_COLOR. */
  static boolean wantsColour(boolean terminal, Map<String, String> environment) {
    return terminal
        && !environment.containsKey("NO_COLOR")
        && !"dumb".equals(environment.get("TERM"));
  }
}
