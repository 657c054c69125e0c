package io.holdfast.fleet;

import java.util.List;

/**
 * The statistics of many runs. {@code newest} is the date of the latest run, or empty. {@code
 * builds} counts the builds of holdfast that judged the runs.
 */
public record Summary(
    List<RunRow> runs,
    List<Rate> rates,
    List<FleetStatistics.ExceptionUse> exceptions,
    List<FleetStatistics.Scenario> scenarios,
    String newest,
    int builds) {
  public long count(String verdict) {
    return runs.stream().filter(run -> run.verdict().equals(verdict)).count();
  }

  /** "undecided" means that it may have applied, and "untried" that no run was eligible for it. */
  public String status(FleetStatistics.ExceptionUse exception) {
    if (!exception.expires().isEmpty() && exception.expires().compareTo(newest) < 0) {
      return "expired";
    }
    if (exception.hits() > 0) {
      return "used";
    }
    return exception.undecidedRuns() > 0
        ? "undecided"
        : exception.eligibleRuns() > 0 ? "unused" : "untried";
  }
}
