package io.holdfast.report;

import io.holdfast.judge.Gate;
import io.holdfast.judge.OriginComparison;
import io.holdfast.judge.Outcome;
import io.holdfast.judge.Result;
import io.holdfast.judge.Verdict;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Recording;
import io.holdfast.timeline.Warning;
import java.util.List;

/** All that a check found. {@code warnings} are those on the inputs and on the rules. */
public record CheckReport(
    Recording recording,
    List<Result> results,
    Outcome outcome,
    Gate gate,
    List<Warning> warnings,
    List<OriginComparison> origin) {

  public List<Result> with(Verdict verdict) {
    return results.stream().filter(result -> result.verdict() == verdict).toList();
  }

  /** How many passes rest on assumed values. */
  public long assumedPasses() {
    return with(Verdict.PASS).stream().filter(result -> result.basis() == Basis.ASSUMED).count();
  }
}
