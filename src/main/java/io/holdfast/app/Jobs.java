package io.holdfast.app;

import io.holdfast.derive.Deriver;
import io.holdfast.explain.Explainer;
import io.holdfast.explain.Explanation;
import io.holdfast.judge.Gate;
import io.holdfast.judge.Judge;
import io.holdfast.judge.Narrowing;
import io.holdfast.judge.OriginComparison;
import io.holdfast.judge.Result;
import io.holdfast.report.CheckReport;
import io.holdfast.report.TimelineReport;
import io.holdfast.rules.Glob;
import io.holdfast.rules.KnowledgeFile;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleLoader;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.Spelling;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Dossier;
import io.holdfast.timeline.Knowledge;
import io.holdfast.timeline.Observation.SuiteRun;
import io.holdfast.timeline.Recording;
import io.holdfast.timeline.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The jobs behind the commands. Each throws {@link BadInputException} for a user's mistake. */
public final class Jobs {
  private Jobs() {}

  /** Judges one cluster's recording. The rules are loaded first, so their mistakes come quickly. */
  public static CheckReport check(
      Inputs inputs, RuleLoader.Choice choice, Narrowing narrowing, Gate gate) {
    Knowledge knowledge = KnowledgeFile.load();
    RuleSet rules = RuleLoader.load(choice, knowledge);
    List<String> ids = rules.rules().stream().map(Rule::id).toList();
    for (Glob required : gate.required()) {
      if (ids.stream().noneMatch(required::matches)) {
        throw new BadInputException(
            "--require: there is no rule '"
                + required.text()
                + "'"
                + Spelling.hint(required.text(), ids));
      }
    }
    Dossier dossier = inputs.read(knowledge);
    Recording recording = Deriver.derive(dossier, knowledge, inputs.assume());
    List<Result> results = Judge.judge(recording, rules, narrowing);
    List<Warning> warnings = new ArrayList<>(recording.warnings());
    warnings.addAll(rules.warnings());
    warnings.addAll(Judge.remarks(recording, rules));
    warnings.addAll(unmatched("--only", narrowing.only(), ids));
    warnings.addAll(unmatched("--skip", narrowing.skip(), ids));
    warnings.addAll(
        unmatched(
            "--subject",
            narrowing.subjects(),
            recording.subjects().keySet().stream()
                .flatMap(s -> Stream.of(s.name(), s.id()))
                .toList()));
    return new CheckReport(
        recording,
        results,
        gate.decide(recording, results),
        gate,
        List.copyOf(warnings),
        OriginComparison.of(
            dossier.all(SuiteRun.class).toList(),
            recording,
            results,
            !narrowing.equals(Narrowing.NONE)));
  }

  /** Lists one cluster's changes. */
  public static TimelineReport timeline(Inputs inputs, Narrowing narrowing) {
    Knowledge knowledge = KnowledgeFile.load();
    Dossier dossier = inputs.read(knowledge);
    return TimelineReport.of(
        Deriver.derive(dossier, knowledge, inputs.assume()), dossier, narrowing);
  }

  /** Tells the story of one cluster's upgrade. */
  public static Explanation explain(Inputs inputs, Narrowing narrowing) {
    Knowledge knowledge = KnowledgeFile.load();
    Recording recording = Deriver.derive(inputs.read(knowledge), knowledge, inputs.assume());
    return Explainer.explain(recording, narrowing.time(recording));
  }

  private static List<Warning> unmatched(String option, List<Glob> globs, List<String> names) {
    return globs.stream()
        .filter(glob -> names.stream().noneMatch(glob::matches))
        .map(
            glob ->
                new Warning(
                    "no-match",
                    option
                        + " '"
                        + glob.text()
                        + "' matches nothing"
                        + Spelling.hint(glob.text(), names),
                    null))
        .toList();
  }
}
