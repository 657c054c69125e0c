package io.holdfast.app;

import io.holdfast.diagnosis.KnownCauses;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.explain.Explainer;
import io.holdfast.explain.Explanation;
import io.holdfast.health.HealthSignals;
import io.holdfast.judge.Selection;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Recording;
import io.holdfast.report.model.FocusTime;
import io.holdfast.report.model.TimelineReport;
import io.holdfast.report.prose.TimeFormatter;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.load.BuiltIn;
import io.holdfast.rules.load.RuleLoader;
import io.holdfast.timeline.BadInputException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The commands that judge nothing. Rule files only tell them of kinds. Each throws {@link
 * BadInputException} for a user's mistake.
 */
public final class Jobs {
  private Jobs() {}

  private static RuleSet rules(List<String> files) {
    return files.isEmpty()
        ? new RuleSet(List.of(), List.of())
        : RuleLoader.loadDeclarations(files, OpenShiftKnowledge.builtIn());
  }

  /**
   * The rules by whose needs a cluster is read for an explanation: the default set, and the given
   * files.
   */
  public static RuleSet rulesToExplain(List<String> files) {
    RuleSet given = rules(files);
    return given.withRules(
        Stream.concat(BuiltIn.defaults().set().rules().stream(), given.rules().stream()).toList(),
        List.of());
  }

  /** Lists one cluster's changes. */
  public static TimelineReport timeline(
      Inputs inputs, List<String> ruleFiles, Selection selection, @Nullable FocusTime around) {
    RuleSet rules = rules(ruleFiles);
    ClusterEvidence evidence = inputs.read(rules.request().withExtraKinds());
    Recording recording = RuleSubjects.addAllTo(inputs.derive(evidence), rules);
    return TimelineReport.of(
        recording, evidence, selection, around, new TimeFormatter(recording)::span);
  }

  /** Explains the course of one cluster's upgrade. */
  public static Explanation explain(
      Inputs inputs, List<String> ruleFiles, Selection selection, KnownCauses knownCauses) {
    RuleSet rules = rules(ruleFiles);
    Recording recording =
        HealthSignals.addTo(inputs.derive(rules.request().withExtraKinds()), rules);
    return Explainer.explain(recording, selection.time(recording), knownCauses);
  }
}
