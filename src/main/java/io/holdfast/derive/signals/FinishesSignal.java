package io.holdfast.derive.signals;

import io.holdfast.derive.signals.Derivation.Addition;
import io.holdfast.recording.Upgrade;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The signal {@code finishes}: during each upgrade, whether it completes. Undecided is unknown. */
final class FinishesSignal extends DerivationStep {
  FinishesSignal() {
    super(Set.of(Names.UPGRADE), Set.of(Names.FINISHES));
  }

  @Override
  Stream<Addition> derive(Derivation soFar) {
    List<Segment> segments = new ArrayList<>();
    for (Upgrade upgrade : soFar.upgrades().list()) {
      boolean failed = upgrade.result() == Upgrade.Result.FAILED;
      if (failed || upgrade.result() == Upgrade.Result.COMPLETED) {
        State state = failed ? new State(Names.FALSE, null, upgrade.note()) : State.of(Names.TRUE);
        segments.add(new Segment(upgrade.span(), state, upgrade.basis(), upgrade.source()));
      }
    }
    return soFar
        .clusterVersion()
        .map(cv -> Addition.signal(cv.subject(), Names.FINISHES, new Signal(segments)));
  }
}
