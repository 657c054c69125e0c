package io.holdfast.derive;

import io.holdfast.timeline.Dossier;
import io.holdfast.timeline.Knowledge;
import io.holdfast.timeline.Ticks;

/** What every step of the derivation starts from. */
record Setting(Dossier dossier, Knowledge knowledge, Phases phases, Snapshots snapshots) {
  /** The first tick after the evidence. */
  long end() {
    return snapshots.end();
  }

  /** How far apart, in ticks, two records of one change can lie. */
  long tolerance() {
    return Ticks.of(knowledge.sameChangeWithin());
  }
}
