package io.holdfast.derive.coverage;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.util.stream.Stream;

/** The prepared evidence and what it covers. Every part of the derivation starts from this. */
public record DerivationContext(
    ClusterEvidence evidence,
    OpenShiftKnowledge knowledge,
    MonitorRuns runs,
    SnapshotTimes snapshots,
    SuiteRuns suites) {
  /** Places the suites, alerts, monitor runs and snapshots of evidence whose times are aligned. */
  public static DerivationContext of(ClusterEvidence aligned, OpenShiftKnowledge knowledge) {
    SuiteRuns suites = new SuiteRuns(aligned, knowledge);
    ClusterEvidence evidence =
        new AlertTimes(suites.withExcerpts(), suites, knowledge.evidence()).resolve();
    MonitorRuns runs = MonitorRuns.of(evidence, knowledge);
    return new DerivationContext(
        evidence, knowledge, runs, new SnapshotTimes(evidence, runs, knowledge), suites);
  }

  public <T extends Observation> Stream<T> all(Class<T> type) {
    return evidence.all(type);
  }

  /** Returns the changes of one signal that a monitor or a watch recorded. */
  public Stream<Change> changes(Subject subject, String signal) {
    return all(Change.class).filter(c -> c.subject().equals(subject) && c.signal().equals(signal));
  }

  /** The first tick after the evidence. */
  public long end() {
    return snapshots.end();
  }

  /** How far apart, in ticks, two records of one change can lie. */
  public long tolerance() {
    return Ticks.of(knowledge.sameChangeWithin());
  }

  /** How far, in ticks, an operator's event can lie from the change that it reports. */
  public long eventLag() {
    return Ticks.of(knowledge.eventsLagUpTo());
  }

  /** Whether the subject is an operator of the release payload. */
  public boolean isInPayload(Subject subject) {
    return knowledge.operator(subject).isPresent();
  }
}
