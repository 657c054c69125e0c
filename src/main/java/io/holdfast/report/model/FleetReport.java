package io.holdfast.report.model;

import io.holdfast.fleet.Baseline;
import io.holdfast.fleet.Summary;
import io.holdfast.judge.Outcome;
import org.jspecify.annotations.Nullable;

/** Many runs summed up, and compared with a baseline if there is one. */
public record FleetReport(Summary summary, @Nullable Baseline baseline) {
  /** The worst run's answer. With a baseline, only a regression fails. */
  public Outcome.Answer answer() {
    if (baseline == null ? summary.count("fail") > 0 : !baseline.regressions().isEmpty()) {
      return Outcome.Answer.FAIL;
    }
    if (summary.count("error") > 0 || (baseline != null && baseline.runs().count("error") > 0)) {
      return Outcome.Answer.ERROR;
    }
    if (baseline == null
        ? summary.count("unknown") > 0 || summary.runs().isEmpty()
        : !baseline.comparable()) {
      return Outcome.Answer.UNKNOWN;
    }
    return baseline == null && summary.count("warn") > 0
        ? Outcome.Answer.WARN
        : Outcome.Answer.PASS;
  }
}
