package io.holdfast.derive.coverage;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.util.stream.Stream;

/** What every step of the derivation starts from. */
public record DerivationContext(
    ClusterEvidence dossier,
    OpenShiftKnowledge knowledge,
    MonitorRuns phases,
    SnapshotTimes snapshots,
    SuiteRuns suites) {
  /** The first tick after the evidence. */
  public long end() {
    return snapshots.end();
  }

  /** How far apart, in ticks, two records of one change can lie. */
  public long tolerance() {
    return Ticks.of(knowledge.sameChangeWithin());
  }

  /** Every change of an operator's version that a watch saw or that the operator told of. */
  public Stream<Change> versionChanges(Span within) {
    Stream<Change> told =
        dossier
            .all(ReportedChange.class)
            .filter(notice -> !Names.ABSENT.equals(notice.previous()))
            .map(
                n ->
                    new Change(
                        n.subject(),
                        n.signal(),
                        n.state(),
                        n.previous(),
                        n.first(),
                        null,
                        Via.MONITOR,
                        n.source()));
    return Stream.concat(
            dossier
                .all(Change.class)
                .filter(
                    change ->
                        change.isEdge()
                            && (change.via() != Via.STREAM
                                || !Names.ABSENT.equals(change.previous()))),
            told)
        .filter(
            change ->
                change.signal().equals(Names.VERSION) && within.contains(Ticks.of(change.at())));
  }
}
