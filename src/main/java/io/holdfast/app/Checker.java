package io.holdfast.app;

import io.holdfast.derive.Deriver;
import io.holdfast.evidence.Observation.SuiteRun;
import io.holdfast.evidence.Warning;
import io.holdfast.judge.Gate;
import io.holdfast.judge.Judge;
import io.holdfast.judge.OriginComparison;
import io.holdfast.judge.Outcome;
import io.holdfast.judge.Result;
import io.holdfast.judge.Selection;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Recording;
import io.holdfast.report.model.CheckReport;
import io.holdfast.rules.Glob;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.load.BuiltIn;
import io.holdfast.rules.load.RuleLoader;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules and the gate of one command, loaded once, with which any number of recordings are
 * judged.
 */
public final class Checker {
  /** Null for the default set, which has no mistakes to wait for. */
  private final @Nullable RuleSet chosen;

  private final Selection narrowing;
  private final Gate gate;

  /** A user's rules are loaded before any input is read, so that their mistakes come quickly. */
  public Checker(RuleLoader.Choice choice, Selection narrowing, Gate gate) {
    this.chosen = choice.isDefault() ? null : RuleLoader.load(choice, knowledge());
    this.narrowing = narrowing;
    this.gate = gate;
    for (Glob required : gate.required()) {
      if (ids().stream().noneMatch(required::matches)) {
        throw new BadInputException(
            "--require: there is no rule '"
                + required.text()
                + "'"
                + Spelling.hint(required.text(), ids()));
      }
    }
  }

  OpenShiftKnowledge knowledge() {
    return OpenShiftKnowledge.builtIn();
  }

  RuleSet rules() {
    return chosen != null ? chosen : BuiltIn.defaults();
  }

  Selection narrowing() {
    return narrowing;
  }

  Gate gate() {
    return gate;
  }

  /** Judges one cluster's recording. */
  public CheckReport check(Inputs inputs) {
    Recording recording = Deriver.derive(inputs.read(), knowledge(), inputs.assume());
    return check(recording, recording.origin().runs());
  }

  CheckReport check(Recording recording, List<SuiteRun> ofOrigin) {
    RuleSet rules = rules();
    List<Result> results = Judge.judge(recording, rules, narrowing);
    List<Warning> warnings = new ArrayList<>(recording.warnings());
    warnings.addAll(rules.warnings());
    warnings.addAll(Judge.remarks(recording, rules));
    warnings.addAll(unmatched("--only", narrowing.only(), ids()));
    warnings.addAll(unmatched("--skip", narrowing.skip(), ids()));
    List<Warning> missing =
        unmatched(
            "--subject",
            narrowing.subjects(),
            recording.subjects().keySet().stream()
                .flatMap(s -> Stream.of(s.name(), s.id()))
                .toList());
    warnings.addAll(missing);
    Outcome outcome = gate.decide(recording, results, narrowing.time(recording));
    boolean passes =
        outcome.answer() == Outcome.Answer.PASS || outcome.answer() == Outcome.Answer.WARN;
    if (passes && !gate.required().isEmpty() && !missing.isEmpty()) {
      outcome =
          new Outcome(
              Outcome.Answer.UNKNOWN,
              "a required rule could not be decided: " + missing.get(0).message());
    }
    return new CheckReport(
        recording,
        results,
        outcome,
        gate,
        List.copyOf(warnings),
        OriginComparison.of(ofOrigin, recording, results, narrowing.narrows()));
  }

  private List<String> ids() {
    return rules().rules().stream().map(Rule::id).toList();
  }

  private static List<Warning> unmatched(String option, List<Glob> globs, List<String> names) {
    return globs.stream()
        .filter(glob -> names.stream().noneMatch(glob::matches))
        .map(
            glob ->
                new Warning(
                    Warning.Code.NO_MATCH,
                    option
                        + " '"
                        + glob.text()
                        + "' matches nothing"
                        + Spelling.hint(glob.text(), names),
                    null))
        .toList();
  }
}
