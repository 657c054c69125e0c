package io.holdfast.report.model;

import io.holdfast.fleet.Baseline;
import io.holdfast.fleet.RunRow;
import io.holdfast.fleet.Summary;
import io.holdfast.judge.Outcome;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Many runs summed up, and compared with a baseline if there is one. */
public record FleetReport(Summary summary, @Nullable Baseline baseline) {
  /** The runs, and then those of the baseline. */
  public Stream<RunRow> allRuns() {
    return Stream.concat(
        summary.runs().stream(),
        Stream.ofNullable(baseline).flatMap(before -> before.runs().runs().stream()));
  }

  /**
   * The worst run's answer. With a baseline, only a regression fails, and input that was not read
   * may hide one.
   */
  public Outcome.Answer answer() {
    if (baseline == null ? summary.count("fail") > 0 : !baseline.regressions().isEmpty()) {
      return Outcome.Answer.FAIL;
    }
    if (allRuns().anyMatch(run -> run.isDamaged() || run.verdict().equals("error"))) {
      return Outcome.Answer.ERROR;
    }
    if (baseline == null
        ? summary.count("unknown") > 0 || summary.runs().isEmpty()
        : !baseline.comparable() || allRuns().anyMatch(RunRow::isPartlyUnread)) {
      return Outcome.Answer.UNKNOWN;
    }
    return baseline == null && summary.count("warn") > 0
        ? Outcome.Answer.WARN
        : Outcome.Answer.PASS;
  }
}
