package io.holdfast.cli;

import io.holdfast.report.Safe;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Map;

/** The streams of one run. {@code colour} says whether standard output may be coloured. */
public record Console(InputStream in, OutputStream out, PrintWriter err, boolean colour) {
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
