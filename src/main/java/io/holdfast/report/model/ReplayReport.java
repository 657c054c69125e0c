package io.holdfast.report.model;

import io.holdfast.judge.Outcome;
import io.holdfast.replay.ReplayResult;
import io.holdfast.replay.WhatIf;
import java.util.Comparator;
import java.util.List;

/** One recording, judged as it is and after each what-if. */
public record ReplayReport(CheckReport before, List<Scenario> scenarios) {
  /** The alerts are those that would have fired before. */
  public record Scenario(
      WhatIf whatIf, ReplayResult replayed, CheckReport after, int alertsDelayed, int alertsLost) {}

  /** The worst of the scenarios' answers. */
  public Outcome.Answer answer() {
    List<Outcome.Answer> worstFirst =
        List.of(
            Outcome.Answer.FAIL,
            Outcome.Answer.ERROR,
            Outcome.Answer.UNKNOWN,
            Outcome.Answer.WARN,
            Outcome.Answer.PASS);
    return scenarios.stream()
        .map(scenario -> scenario.after().outcome().answer())
        .min(Comparator.comparingInt(worstFirst::indexOf))
        .orElseThrow();
  }
}
