package io.holdfast.health;

import io.holdfast.knowledge.HealthKnowledge;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.rules.Expr;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.Selector;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Adds {@code health}, and the signals that follow from it, to the subjects of a recording. */
public final class HealthSignals {
  private HealthSignals() {}

  private static boolean isNeededOfOpenShiftKinds(RuleSet rules) {
    Stream<Expr> ofExceptions =
        rules.exceptions().stream()
            .flatMap(one -> Stream.of(one.during(), one.measure()).filter(Objects::nonNull));
    return ofExceptions.flatMap(Expr::signalTests).anyMatch(HealthSignals::isOfHealth)
        || rules
            .chosenCases()
            .anyMatch(
                one ->
                    one.expressions()
                        .flatMap(Expr::signalTests)
                        .filter(HealthSignals::isOfHealth)
                        .anyMatch(test -> test.subject() != null || isForOpenShift(one.selector())))
        || rules
            .expressions()
            .flatMap(Expr::counts)
            .anyMatch(
                count ->
                    count.group() != null
                        && isForOpenShift(count.group().selector())
                        && count.signalTests().anyMatch(HealthSignals::isOfHealth));
  }

  private static boolean isForOpenShift(Selector selector) {
    return selector.patterns().stream()
        .anyMatch(kind -> kind.isWildcard() || kind.kind().info().ownReader());
  }

  private static boolean isOfHealth(Expr.OfSignal test) {
    return Names.HEALTH_SIGNALS.contains(test.signal());
  }

  /**
   * OpenShift's own kinds have rules of their own, and get these signals only if a rule needs them.
   */
  public static Recording addTo(Recording recording, RuleSet rules) {
    boolean all = !recording.openShift() || isNeededOfOpenShiftKinds(rules);
    List<History> wanted =
        recording.subjects().values().stream()
            .filter(history -> all || !history.subject().kind().info().ownReader())
            .toList();
    if (wanted.isEmpty()) {
      return recording;
    }
    Conventions conventions = new Conventions(HealthKnowledge.builtIn());
    Map<Kind, DeclaredHealth> byKind = new HashMap<>();
    SortedMap<Subject, History> subjects = new TreeMap<>(recording.subjects());
    for (History history : wanted) {
      DeclaredHealth declared =
          byKind.computeIfAbsent(
              history.subject().kind(),
              kind -> DeclaredHealth.of(kind, rules, recording.knowledge()));
      subjects.put(
          history.subject(),
          new HealthHistory(recording, history, conventions, declared).withHealth());
    }
    return recording.withSubjects(subjects);
  }
}
