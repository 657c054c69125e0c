package io.holdfast.fleet;

import java.util.List;

/**
 * The statistics of many runs. {@code newest} is the date of the latest, or empty. {@code builds}
 * counts the builds of holdfast that judged them.
 */
public record Summary(
    List<FleetStatistics.Row> runs,
    List<Rate> rates,
    List<FleetStatistics.ExceptionUse> exceptions,
    List<FleetStatistics.Scenario> scenarios,
    String newest,
    int builds) {
  public long count(String verdict) {
    return runs.stream().filter(run -> run.verdict().equals(verdict)).count();
  }

  /**
   * expired or used; undecided if it may have applied; else unused, or untried if no run reached
   * its situation.
   */
  public String status(FleetStatistics.ExceptionUse exception) {
    if (!exception.expires().isEmpty() && exception.expires().compareTo(newest) < 0) {
      return "expired";
    }
    return exception.hits() > 0
        ? "used"
        : exception.undecidedRuns() > 0
            ? "undecided"
            : exception.eligibleRuns() > 0 ? "unused" : "untried";
  }
}
