package io.holdfast.derive.signals;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.signals.Derivation.Addition;
import io.holdfast.derive.upgrade.FactFinder;
import io.holdfast.derive.upgrade.Upgrades;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Facts;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Versions;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds the upgrades, the facts, and the operators that the release is expected to have. */
final class UpgradeStep extends DerivationStep {
  /** An assumed upgrade starts at the first known value of any signal, even of the derived two. */
  UpgradeStep() {
    super(
        Set.of(Names.PROGRESSING, Names.VERSION, Names.FAILS_EVERY, Names.OVERDUE),
        Set.of(Names.UPGRADE, FACTS, EXPECTED_OPERATORS));
  }

  @Override
  Stream<Addition> derive(Derivation soFar) {
    Upgrades upgrades = new Upgrades(soFar.context(), soFar.histories());
    Facts facts = new FactFinder(soFar.context(), soFar.histories(), upgrades).facts();
    return Stream.concat(
        Stream.of(
            Addition.upgrades(upgrades),
            Addition.window(Names.UPGRADE, upgrades.window()),
            Addition.facts(facts)),
        expectedOperators(soFar.context(), facts.overall()).map(Addition::expectedOperator));
  }

  /**
   * Returns the operators that a complete watch would have reported had they changed. If snapshots
   * show most operators, they are a listing, and the cluster lacks the others.
   */
  private static Stream<Subject> expectedOperators(
      DerivationContext context, Map<String, String> facts) {
    Map<String, OpenShiftKnowledge.Operator> known = context.knowledge().operators();
    long listed = context.snapshots().subjects().stream().filter(context::isInPayload).count();
    if (2 * listed > known.size() || context.runs().stream().noneMatch(MonitorRun::watchesAll)) {
      return Stream.empty();
    }
    String oldest = facts.getOrDefault(Facts.FROM_VERSION, facts.getOrDefault(Facts.RELEASE, ""));
    return known.entrySet().stream()
        .filter(operator -> existsIn(oldest, operator.getValue().since()))
        .map(operator -> Subject.operator(operator.getKey()));
  }

  private static boolean existsIn(String release, @Nullable String since) {
    return since == null || Versions.compare(release, since).orElse(0) >= 0;
  }
}
