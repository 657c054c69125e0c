package io.holdfast.explain;

import io.holdfast.diagnosis.Diagnosis;
import io.holdfast.evidence.Observation.LoggedError;
import io.holdfast.explain.Explanation.Cause;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.recording.CvoMessage;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the CVO's own troubles: a release that it refuses, an object that it cannot apply, and a
 * stall.
 */
record ReleaseCauses(ClusterState now, boolean running) {
  private static final String CVO = "the CVO";

  /**
   * @param explained whether some other cause holds up the upgrade
   * @param awaits whether the CVO names an operator that has not recovered
   */
  List<Cause> find(boolean explained, boolean awaits) {
    List<Cause> causes = new ArrayList<>();
    failure().ifPresent(failing -> causes.add(cause(failing, "cannot apply the release", running)));
    now.symptom(Subject.CLUSTER_VERSION, "ReleaseAccepted", Names.FALSE)
        .ifPresent(
            refusal ->
                causes.add(
                    cause(refusal, "has not accepted the release that was asked for", true)));
    now.symptom(Subject.CLUSTER_VERSION, Names.FAILING, Names.TRUE)
        .filter(failing -> !awaits && !namesNoOperator(failing.message()))
        .ifPresent(
            failing ->
                causes.add(
                    cause(failing.withState(failing.state() + ", outdated"), "is failing", false)));
    if (running && !explained && causes.isEmpty()) {
      now.symptom(Subject.CLUSTER_VERSION, Names.PROGRESSING, Names.TRUE)
          .map(progress -> cause(progress, "is working", true))
          .filter(stall -> !stall.diagnosis().says().isEmpty())
          .ifPresent(causes::add);
    }
    return causes;
  }

  /**
   * A failure that names no operator. The log has the API server's error, which the condition
   * leaves out.
   */
  private Optional<Symptom> failure() {
    Optional<Symptom> failing =
        now.symptom(Subject.CLUSTER_VERSION, Names.FAILING, Names.TRUE)
            .filter(
                symptom ->
                    namesNoOperator(symptom.message())
                        && !symptom.reason().startsWith(Kind.CLUSTER_OPERATOR.apiName()));
    List<LoggedError> logged =
        now.loggedErrors(Kind.CLUSTER_VERSION).stream()
            .filter(
                error ->
                    !error.message().contains(" for clusteroperator ")
                        && namesNoOperator(error.message()))
            .toList();
    if (failing.isPresent()) {
      Symptom condition = failing.get();
      return logged.stream()
          .filter(
              error ->
                  condition
                      .message()
                      .contains('"' + StringUtils.substringBetween(error.message(), "\"") + '"'))
          .findFirst()
          .map(error -> condition.withMessage(error.message(), error.source()))
          .or(() -> failing);
    }
    return logged.stream()
        .filter(error -> error.lasting() && (running || !error.gathered()))
        .findFirst()
        .map(
            error ->
                new Symptom(
                    error.subject(), "logs an error", null, "", error.message(), error.source()));
  }

  private static boolean namesNoOperator(String message) {
    return CvoMessage.operatorStates(List.of(message)).isEmpty();
  }

  private Cause cause(Symptom symptom, String says, boolean blocking) {
    Diagnosis diagnosis = now.diagnose(symptom);
    return Cause.of(Cause.summary(CVO, says, "", diagnosis), blocking, symptom, diagnosis);
  }
}
