package io.holdfast.fleet;

import java.util.List;

/** The statistics of many runs. {@code newest} is the date of the latest, or empty. */
public record Summary(
    List<Tally.Row> runs,
    List<Rate> rates,
    List<Tally.ExceptionUse> exceptions,
    List<Tally.Scenario> scenarios,
    String newest) {
  public long count(String verdict) {
    return runs.stream().filter(run -> run.verdict().equals(verdict)).count();
  }

  /** expired, used, unused, or untried if no run was one in which it could apply. */
  public String status(Tally.ExceptionUse exception) {
    if (!exception.expires().isEmpty() && exception.expires().compareTo(newest) < 0) {
      return "expired";
    }
    return exception.hits() > 0 ? "used" : exception.eligibleRuns() > 0 ? "unused" : "untried";
  }
}
