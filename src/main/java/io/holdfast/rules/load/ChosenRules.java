package io.holdfast.rules.load;

import io.holdfast.evidence.Warning;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.Selector;
import io.holdfast.rules.syntax.ProblemReporter.Problems;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The rules that the user chose, before it is known whether the inputs show OpenShift.
 *
 * @param automatic whether no rule set was named, so that the inputs decide on one
 * @param mistakesOnOpenShift names in assertions and exceptions that are typos for its kinds
 */
public record ChosenRules(RuleSet set, boolean automatic, Problems mistakesOnOpenShift) {
  /** Throws {@code BadInputException} if there are such mistakes. */
  RuleSet forOpenShift() {
    mistakesOnOpenShift.requireNone();
    return set;
  }

  /**
   * Without OpenShift, {@code kubernetes} replaces {@code default}, and assertions are for any
   * kind.
   */
  public RuleSet forRecording(Recording recording) {
    if (recording.openShift()) {
      return forOpenShift();
    }
    List<Rule> rules = new ArrayList<>();
    List<Warning> warnings = new ArrayList<>();
    for (Rule rule : set.rules()) {
      Selector selector = rule.cases().get(0).selector();
      if (!rule.exceptable()) {
        rules.add(selector.names().isEmpty() ? assertion(rule, recording, warnings) : rule);
      } else if (!automatic) {
        rules.add(rule);
      } else if (selector.isForOtherKinds()) {
        rules.add(rule.forKinds(List.of(KindPattern.ANY)));
      }
    }
    return set.withRules(rules, warnings);
  }

  /** Some controllers remove Ready from an object that is broken. */
  private static boolean mayHaveLostIt(History history) {
    return history.subject().kind().info().health().isEmpty()
        && history.signal(Names.HEALTH).last().filter(last -> last.is(Names.UNHEALTHY)).isPresent();
  }

  /** {@code Ready=True} is not meant for Deployments, which have no such condition. */
  private static Rule assertion(Rule rule, Recording recording, List<Warning> warnings) {
    List<String> signals =
        rule.cases()
            .get(0)
            .form()
            .expr()
            .signalTests()
            .filter(test -> test.subject() == null)
            .map(Expr.OfSignal::signal)
            .distinct()
            .toList();
    Set<Kind> meant =
        recording.subjects().values().stream()
            .filter(
                history ->
                    signals.isEmpty()
                        || signals.stream()
                            .anyMatch(
                                signal ->
                                    Names.isDerived(signal)
                                        || history.signals().containsKey(signal))
                        || mayHaveLostIt(history))
            .map(history -> history.subject().kind())
            .collect(Collectors.toCollection(TreeSet::new));
    String others =
        recording.subjects().keySet().stream()
            .map(Subject::kind)
            .filter(kind -> !meant.contains(kind))
            .map(Kind::apiName)
            .distinct()
            .collect(Collectors.joining(" or "));
    if (!others.isEmpty()) {
      warnings.add(
          new Warning(
              Warning.Code.NO_MATCH,
              rule.id()
                  + " was not applied to any "
                  + others
                  + ", since none has "
                  + String.join(" or ", signals),
              null));
    }
    return rule.forKinds(meant.stream().map(KindPattern::of).toList());
  }
}
