package io.holdfast.report.prose;

import io.holdfast.judge.Result;
import io.holdfast.judge.Violation;
import java.util.List;

/**
 * How a report is written.
 *
 * @param maxViolations the most that one result lists
 * @param junitFlakes whether an excepted result is written as a flake
 */
public record ReportOptions(Terminal screen, int maxViolations, boolean junitFlakes) {
  public static final int USUAL_VIOLATIONS = 20;

  public ReportOptions(Terminal screen) {
    this(screen, USUAL_VIOLATIONS, false);
  }

  public ReportOptions plain() {
    return new ReportOptions(Terminal.PLAIN, maxViolations, junitFlakes);
  }

  public List<Violation> listed(Result result) {
    return result.violations().subList(0, Math.min(maxViolations, result.violations().size()));
  }

  public String bold(String text) {
    return screen.painted("1", text);
  }
}
