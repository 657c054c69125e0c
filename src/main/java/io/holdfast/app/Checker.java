package io.holdfast.app;

import io.holdfast.diagnosis.KnownCauses;
import io.holdfast.evidence.KindRequest;
import io.holdfast.evidence.Observation.SuiteRun;
import io.holdfast.evidence.Warning;
import io.holdfast.explain.Blame;
import io.holdfast.judge.EvidenceAdvice;
import io.holdfast.judge.Gate;
import io.holdfast.judge.Judge;
import io.holdfast.judge.OriginComparison;
import io.holdfast.judge.Outcome;
import io.holdfast.judge.Result;
import io.holdfast.judge.Selection;
import io.holdfast.judge.WatchGate;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Recording;
import io.holdfast.report.model.CheckReport;
import io.holdfast.rules.Glob;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.load.BuiltIn;
import io.holdfast.rules.load.ChosenRules;
import io.holdfast.rules.load.RuleLoader;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges any number of recordings with one command's rules and gate, which are loaded once. */
public final class Checker {
  /** Null for the default set, which is loaded in the background while the inputs are read. */
  private final @Nullable ChosenRules userRules;

  private final Selection selection;
  private final Gate gate;
  private final KnownCauses knownCauses;

  /** Loads the user's rules before any input is read, so that mistakes are reported quickly. */
  public Checker(
      RuleLoader.Choice choice, Selection selection, Gate gate, KnownCauses knownCauses) {
    this.knownCauses = knownCauses;
    this.userRules = choice.isDefault() ? null : RuleLoader.choose(choice, knowledge());
    this.selection = selection;
    this.gate = gate;
    for (Glob required : gate.required()) {
      if (ids().stream().noneMatch(required::matches)) {
        String id = required.text();
        throw new BadInputException(
            "--require: there is no rule '" + id + "'" + Spelling.hint(id, ids()));
      }
    }
  }

  OpenShiftKnowledge knowledge() {
    return OpenShiftKnowledge.builtIn();
  }

  private ChosenRules chosen() {
    return userRules != null ? userRules : BuiltIn.defaults();
  }

  /** All that was loaded. For plain Kubernetes, only a part of it may apply. */
  public RuleSet rules() {
    return chosen().set();
  }

  /** The same, without the rules that the selection leaves out. */
  public RuleSet selectedRules() {
    return rules().withRules(rules().rules().stream().filter(selection::keeps).toList(), List.of());
  }

  Recording withHealth(Recording recording) {
    return RuleSubjects.addTo(recording, rules());
  }

  Selection selection() {
    return selection;
  }

  Gate gate() {
    return gate;
  }

  /** Judges one cluster's recording. */
  public CheckReport check(Inputs inputs) {
    Recording recording =
        withHealth(inputs.derive(userRules == null ? KindRequest.NONE : userRules.set().request()));
    return check(recording, recording.origin().runs());
  }

  CheckReport check(Recording recording, List<SuiteRun> originSuites) {
    RuleSet rules = chosen().forRecording(recording);
    List<Result> results =
        EvidenceAdvice.suitedTo(recording, Judge.judge(recording, rules, selection));
    List<Warning> warnings = new ArrayList<>(recording.warnings());
    warnings.addAll(rules.warnings());
    warnings.addAll(Judge.warnings(recording, rules));
    warnings.addAll(unmatched("--only", selection.only(), ids()));
    warnings.addAll(unmatched("--skip", selection.skip(), ids()));
    List<String> subjects =
        recording.subjects().keySet().stream().flatMap(s -> Stream.of(s.name(), s.id())).toList();
    List<Warning> missing = unmatched("--subject", selection.subjects(), subjects);
    warnings.addAll(missing);
    Outcome outcome = gate.decide(recording, results, selection.time(recording));
    if (passes(outcome) && !gate.required().isEmpty() && !missing.isEmpty()) {
      outcome =
          new Outcome(
              Outcome.Answer.UNKNOWN,
              "a required rule could not be decided: " + missing.get(0).message());
    }
    if (!recording.watch().isEmpty()) {
      outcome = new WatchGate(recording, rules, selection).decide(outcome);
    }
    return new CheckReport(
        recording,
        results,
        outcome,
        gate,
        List.copyOf(warnings),
        OriginComparison.of(originSuites, recording, results, selection.narrows()),
        Blame.of(recording, results, selection, knownCauses));
  }

  static boolean passes(Outcome outcome) {
    return outcome.answer() == Outcome.Answer.PASS || outcome.answer() == Outcome.Answer.WARN;
  }

  static Warning noMatch(String message) {
    return new Warning(Warning.Code.NO_MATCH, message, null);
  }

  private List<String> ids() {
    return rules().rules().stream().map(Rule::id).toList();
  }

  private static List<Warning> unmatched(String option, List<Glob> globs, List<String> names) {
    return globs.stream()
        .filter(glob -> names.stream().noneMatch(glob::matches))
        .map(Glob::text)
        .map(
            glob ->
                noMatch(option + " '" + glob + "' matches nothing" + Spelling.hint(glob, names)))
        .toList();
  }
}
