package io.holdfast.evidence;

import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.GatherPeriod;
import io.holdfast.evidence.Observation.NodeStep;
import io.holdfast.evidence.Observation.PodHistory;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import java.util.List;
import java.util.Optional;

/**
 * Tells evidence that shows OpenShift or OLM from evidence that any Kubernetes cluster can give.
 */
public final class OpenShiftEvidence {
  private OpenShiftEvidence() {}

  /** Whether there are objects, and nothing shows OpenShift or OLM. */
  public static boolean isPlainKubernetes(ClusterEvidence evidence) {
    return evidence.files().noneMatch(OpenShiftEvidence::isIn)
        && evidence.all(Observation.class).anyMatch(one -> one.objectSubject().isPresent());
  }

  public static boolean isIn(FileEvidence file) {
    return file.observations().stream().anyMatch(OpenShiftEvidence::isIn);
  }

  private static boolean isIn(Observation one) {
    Optional<Subject> subject = one.objectSubject();
    if (subject.isPresent()) {
      return !(subject.get().kind().info().isOther() || subject.get().is(Kind.NODE))
          || (one instanceof Snapshot snapshot
              && (snapshot.has(DetailKeys.OPENSHIFT) || snapshot.has(DetailKeys.CURRENT_CONFIG)))
          || (one instanceof Change change
              && subject.get().is(Kind.NODE)
              && change.signal().equals(Names.UPDATE));
    }
    if (one instanceof Coverage coverage) {
      return coverage.extent().watchesAll() || coverage.nodes() || coverage.pods();
    }
    // An exported table has the user's own facts too.
    if (one instanceof Fact fact) {
      return List.of("topology", "platform", "release", "fromVersion", "toVersion")
          .contains(fact.key());
    }
    return !(one instanceof PodHistory
        || one instanceof NodeStep
        || one instanceof GatherPeriod
        || one instanceof Observation.WatchGap
        || one instanceof Observation.WatchStop
        || one instanceof Observation.Occurrence
        || one instanceof Observation.KindCoverage
        || one instanceof Observation.JobResult);
  }
}
