package io.holdfast.fleet;

import io.holdfast.judge.Verdict;
import java.util.List;
import java.util.Map;

/**
 * What the rules made of one subject in one run.
 *
 * @param counts the number of rules with each verdict
 * @param assumedPasses how many of the passes rest on assumed values
 */
public record Cell(Map<Verdict, Integer> counts, int assumedPasses) {
  private static final List<Verdict> DECIDED_FIRST =
      List.of(Verdict.FAIL, Verdict.WARN, Verdict.EXCEPTED, Verdict.PASS, Verdict.UNKNOWN);

  /** The worst verdict of the rules that could be decided, or else unknown, or else skipped. */
  public Verdict verdict() {
    return DECIDED_FIRST.stream().filter(counts::containsKey).findFirst().orElse(Verdict.SKIPPED);
  }
}
