package io.holdfast.derive.signals;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.UserOverrides;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Window;
import io.holdfast.timeline.Names;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DerivationTest {
  private static final DerivationContext EMPTY =
      DerivationContext.of(
          new ClusterEvidence(UserOverrides.NOTHING, List.of()), OpenShiftKnowledge.builtIn());

  private static String refusal(DerivationStep... steps) {
    return assertThrows(IllegalStateException.class, () -> Derivation.run(EMPTY, List.of(steps)))
        .getMessage();
  }

  @Test
  void theBuiltInStepsAreInOrder() {
    assertEquals(
        Set.of(Names.MONITORED, Names.UPGRADE, Names.NODE_UPDATE, Names.SUITE_UPGRADE),
        Derivation.run(EMPTY).windows().keySet());
  }

  @Test
  void aMissingNeedIsRefused() {
    assertEquals(
        "FinishesSignal needs upgrade, which no step gives", refusal(new FinishesSignal()));
  }

  @Test
  void aWrongOrderIsRefused() {
    assertEquals(
        "FinishesSignal needs upgrade, which a later step gives",
        refusal(
            new FinishesSignal(), new FailsEverySignal(), new OverdueSignal(), new UpgradeStep()));
  }

  @Test
  void aRecordedSignalMayNotChangeAfterAStepHasReadIt() {
    assertEquals(
        "Step needs update, which a later step gives",
        refusal(new Step(Set.of(Names.UPDATE), Set.of("extra")), new NodeUpdates()));
  }

  @Test
  void anUndeclaredAdditionIsRefused() {
    assertEquals(
        "Step gives extra, which it does not declare", refusal(new Step(Set.of(), Set.of())));
  }

  /** Adds the window "extra". */
  private static final class Step extends DerivationStep {
    Step(Set<String> needs, Set<String> gives) {
      super(needs, gives);
    }

    @Override
    Stream<Derivation.Addition> derive(Derivation soFar) {
      return Stream.of(Derivation.Addition.window("extra", Window.UNKNOWN));
    }
  }
}
