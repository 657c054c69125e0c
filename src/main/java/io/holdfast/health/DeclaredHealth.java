package io.holdfast.health;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.rules.Evaluator;
import io.holdfast.rules.Expr;
import io.holdfast.rules.KindDeclaration.HealthCase;
import io.holdfast.rules.KindDeclaration.Level;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.load.KindParser;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Truth;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a rule file, or else the built-in table, says health means for one kind.
 *
 * @param builtIn if so, a case whose evidence is missing is passed over
 */
record DeclaredHealth(List<HealthCase> cases, boolean builtIn) {
  static DeclaredHealth of(Kind kind, RuleSet rules, OpenShiftKnowledge knowledge) {
    List<HealthCase> own =
        rules.kinds().stream()
            .filter(one -> one.kind().matches(kind))
            .flatMap(one -> one.health().stream())
            .toList();
    return own.isEmpty()
        ? new DeclaredHealth(
            kind.info().health().isEmpty() ? List.of() : KindParser.builtInHealth(kind, knowledge),
            true)
        : new DeclaredHealth(own, false);
  }

  Stream<Expr> expressions() {
    return cases.stream().map(HealthCase::when);
  }

  /** The first case that is true decides. If none is, {@code conventional} does. */
  Optional<Assessment> assess(Evaluator evaluator, long tick, Optional<Assessment> conventional) {
    boolean mayBeUnhealthy = false;
    for (HealthCase one : cases) {
      int truth = evaluator.truth(one.when()).at(tick);
      if (truth >= Truth.SURE && !(mayBeUnhealthy && one.level() != Level.UNHEALTHY)) {
        String signal =
            evaluator.contributingStates(one.when(), tick).stream()
                .map(Evaluator.SignalState::signal)
                .findFirst()
                .orElse("");
        return Optional.of(combined(new Assessment(one.level(), signal), conventional));
      }
      mayBeUnhealthy |=
          !builtIn
              && truth > -Truth.SURE
              && (one.level() == Level.UNHEALTHY || one.level() == Level.NOT_READY);
    }
    // The conventions must not call healthy what the user's own definition does not.
    boolean definesHealthy =
        !builtIn && cases.stream().anyMatch(one -> one.level() == Level.HEALTHY);
    boolean doubted = mayBeUnhealthy;
    return conventional.filter(
        found ->
            found.level() == Level.UNHEALTHY
                || (!doubted && !(definesHealthy && found.level() == Level.HEALTHY)));
  }

  /** No object is Progressing without end while it is not ready, or Healthy while it is stale. */
  private static Assessment combined(Assessment declared, Optional<Assessment> conventional) {
    Assessment found = conventional.orElse(declared);
    if (declared.level() == Level.PROGRESSING
        && (found.level() == Level.NOT_READY || found.level() == Level.UNHEALTHY)) {
      return new Assessment(Level.NOT_READY, found.signal());
    }
    return declared.level() == Level.HEALTHY && found.signal().equals(Names.STALE)
        ? found
        : declared;
  }
}
