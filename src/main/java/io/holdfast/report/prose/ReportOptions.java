package io.holdfast.report.prose;

import io.holdfast.judge.Violation;
import java.util.List;

/**
 * How a report is written.
 *
 * @param maxViolations the most violations that are listed for one result
 * @param junitFlakes whether an excepted result is written as a flake
 * @param verbose whether consequences and undecided rules are shown in full
 */
public record ReportOptions(
    Terminal terminal, int maxViolations, boolean junitFlakes, boolean verbose) {
  public static final int DEFAULT_MAX_VIOLATIONS = 20;

  public ReportOptions(Terminal terminal) {
    this(terminal, DEFAULT_MAX_VIOLATIONS, false, false);
  }

  /** The same options for a file: no colour and no Unicode. */
  public ReportOptions plain() {
    return new ReportOptions(Terminal.PLAIN, maxViolations, junitFlakes, verbose);
  }

  public List<Violation> listed(List<Violation> violations) {
    return violations.stream().limit(maxViolations).toList();
  }

  public String bold(String text) {
    return terminal.styled("1", text);
  }
}
