package io.holdfast.report.model;

import io.holdfast.judge.Outcome.Answer;
import io.holdfast.judge.Verdict;
import io.holdfast.replay.ReplayResult;
import io.holdfast.replay.WhatIf;
import java.util.Comparator;
import java.util.List;

/** One recording, judged as it is and after each what-if. */
public record ReplayReport(CheckReport before, List<Scenario> scenarios) {
  /** One what-if. It counts the alerts that would fire as recorded, and that it delays or loses. */
  public record Scenario(
      WhatIf whatIf, ReplayResult replayed, CheckReport after, int alertsDelayed, int alertsLost) {}

  /** The scenarios with the shortest inertias first, in whatever order the user gave them. */
  public List<Scenario> mildestFirst() {
    return scenarios.stream()
        .sorted(Comparator.comparing(scenario -> scenario.whatIf().totalInertia()))
        .toList();
  }

  /** How many failures neither go away nor surely remain with a what-if. */
  public long undecidedFailures(Scenario scenario) {
    return before.noLongerFailingIn(scenario.after()).stream()
        .filter(result -> result.verdict() == Verdict.UNKNOWN)
        .count();
  }

  /** Whether no what-if concerns any episode. */
  public boolean hasNothingToReplay() {
    return scenarios.stream().allMatch(scenario -> scenario.replayed().episodes().isEmpty());
  }

  /** The worst of the scenarios' answers. */
  public Answer answer() {
    List<Answer> worstFirst =
        List.of(Answer.FAIL, Answer.ERROR, Answer.UNKNOWN, Answer.WARN, Answer.PASS);
    return scenarios.stream()
        .map(scenario -> scenario.after().outcome().answer())
        .min(Comparator.comparingInt(worstFirst::indexOf))
        .orElseThrow();
  }
}
