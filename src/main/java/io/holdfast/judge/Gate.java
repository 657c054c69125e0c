package io.holdfast.judge;

import io.holdfast.judge.Outcome.Answer;
import io.holdfast.rules.Glob;
import io.holdfast.timeline.Recording;
import io.holdfast.timeline.Warning;
import java.util.List;

/**
 * What it takes for a check to succeed.
 *
 * @param failOn the mildest verdict that fails it: fail, warn or unknown
 * @param required the rules that must have judged some subject
 */
public record Gate(Verdict failOn, List<Glob> required) {
  public static final Gate DEFAULT = new Gate(Verdict.FAIL, List.of());

  public boolean fails(Verdict verdict) {
    return verdict != Verdict.EXCEPTED && verdict.compareTo(failOn) <= 0;
  }

  public Outcome decide(Recording recording, List<Result> results) {
    if (results.stream().anyMatch(result -> fails(result.verdict()))) {
      return new Outcome(Answer.FAIL, "");
    }
    if (recording.isDamaged()) {
      return new Outcome(
          Answer.ERROR, "an input is damaged, and only what could be read was judged");
    }
    List<Result> judged = results.stream().filter(result -> result.verdict().opensGate()).toList();
    if (judged.isEmpty()) {
      String cause =
          recording.subjects().isEmpty()
              ? "the inputs hold no evidence"
              : results.isEmpty()
                  ? "no rule and subject match the selection"
                  : "no rule could be decided";
      return new Outcome(Answer.UNKNOWN, cause);
    }
    if (recording.warnings().stream().anyMatch(warning -> warning.code().equals(Warning.CUT_LOG))) {
      return new Outcome(Answer.UNKNOWN, "a log is cut, and what is left of it shows no failure");
    }
    if (recording.warnings().stream()
        .anyMatch(warning -> warning.code().equals(Warning.LOST_ROW))) {
      return new Outcome(Answer.UNKNOWN, "a row that was not understood may show a failure");
    }
    for (Glob rule : required) {
      if (judged.stream().noneMatch(result -> rule.matches(result.rule().id()))) {
        return new Outcome(
            Answer.UNKNOWN, "the required rule " + rule.text() + " could not be decided");
      }
    }
    return new Outcome(
        judged.stream().anyMatch(result -> result.verdict() == Verdict.WARN)
            ? Answer.WARN
            : Answer.PASS,
        "");
  }
}
