package io.holdfast.explain;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.knowledge.HealthKnowledge;
import io.holdfast.recording.History;
import io.holdfast.recording.OlmObject;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** Finds what is wrong now with OLM's objects, and with objects of other kinds. */
record ObjectFaults(ClusterState now) {
  /** The faults, in the order of their subjects. */
  SortedMap<Subject, Symptom> find() {
    SortedMap<Subject, Symptom> faults = new TreeMap<>();
    for (History history : now.recording().subjects().values()) {
      Subject subject = history.subject();
      if (history.exists().at(now.at()) > 0
          && (subject.kind().info().olm() || !subject.kind().info().ownReader())) {
        fault(history).ifPresent(fault -> faults.put(subject, fault));
      }
    }
    return faults;
  }

  private Optional<Symptom> fault(History history) {
    Subject subject = history.subject();
    if (subject.is(Kind.CLUSTER_SERVICE_VERSION)) {
      return ofCsv(history);
    }
    if (subject.kind().info().ownReader()) {
      return ofExtension(subject);
    }

    if (now.is(subject, Names.SUPERSEDED, Names.TRUE) || now.recording().isOnlyContext(subject)) {
      return Optional.empty();
    }
    boolean olm = subject.kind().info().olm();
    boolean unready =
        now.is(subject, Names.DOWN, Names.TRUE)
            || !now.is(subject, Names.UNREADY_TOO_LONG, Names.FALSE)
            || subject.is(Kind.CATALOG_SOURCE);
    return now.symptom(subject, Names.HEALTH, Names.UNHEALTHY)
        .map(fault -> fault.withState(Names.UNHEALTHY))
        .or(
            () ->
                now.symptom(subject, Names.HEALTH, Names.PROGRESSING)
                    .filter(any -> unready)
                    .map(fault -> fault.withState("unready")))
        .or(
            () ->
                now.symptom(subject, Names.HEALTH, Names.SUSPENDED)
                    .filter(any -> olm)
                    .map(
                        wait ->
                            new Symptom(
                                subject,
                                "waiting for approval",
                                wait.since(),
                                "RequiresApproval",
                                "",
                                wait.source())))
        .or(
            () ->
                subject.is(Kind.SUBSCRIPTION)
                    ? notInstalled(subject)
                    : subject.is(Kind.OPERATOR_GROUP) ? oneOfSeveral(history) : inDoubt(history));
  }

  private Optional<Symptom> notInstalled(Subject subscription) {
    String message =
        now.is(subscription, "BundleUnpacking", Names.TRUE) ? "BundleUnpacking=True" : "";
    return now.symptom(subscription, OlmObject.INSTALLED_CSV, Names.ABSENT)
        .map(
            none ->
                new Symptom(
                    subscription,
                    "not installed",
                    null,
                    "",
                    message,
                    new OlmObject(now.recording().history(subscription)).source()));
  }

  /** An older OLM puts no condition on the groups. */
  private Optional<Symptom> oneOfSeveral(History group) {
    long count =
        now.subjects(Kind.OPERATOR_GROUP).stream()
            .filter(other -> other.namespace().equals(group.subject().namespace()))
            .count();
    return count < 2 || group.subject().namespace().isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Symptom(
                group.subject(),
                "not alone",
                null,
                "",
                "the namespace has " + count + " OperatorGroups",
                null));
  }

  /** A condition that is False for a failure, and leaves the object's health unknown. */
  private Optional<Symptom> inDoubt(History history) {
    return now.state(history.subject(), Names.HEALTH).isPresent()
        ? Optional.empty()
        : history.signals().keySet().stream()
            .flatMap(type -> now.symptom(history.subject(), type, Names.FALSE).stream())
            .filter(
                condition ->
                    HealthKnowledge.builtIn().words().failure().matcher(condition.reason()).find())
            .findFirst()
            .map(
                condition ->
                    condition
                        .withMessage(
                            condition.state() + ": " + condition.message(), condition.source())
                        .withState("in doubt"));
  }

  /**
   * OLM leaves Failed within a second to try again, so a CSV has failed if it has not succeeded
   * since.
   */
  private Optional<Symptom> ofCsv(History history) {
    Subject csv = history.subject();
    Optional<Symptom> unfinished =
        now.symptom(
            csv, Names.PHASE, "Failed", "Pending", "InstallReady", "Installing", Names.ABSENT);
    if (unfinished.isEmpty()) {
      return unfinished;
    }
    String missing = history.detail(DetailKeys.MISSING);
    if (!missing.isEmpty()) {
      return unfinished.map(
          pending -> pending.withMessage("missing: " + missing, pending.source()));
    }
    return history.signal(Names.PHASE).segments().stream()
        .filter(
            phase ->
                phase.span().from() <= now.at()
                    && (phase.is("Failed") || phase.is(Names.SUCCEEDED)))
        .reduce((earlier, later) -> later)
        .filter(last -> last.is("Failed"))
        .map(
            failed ->
                new Symptom(
                    csv,
                    "failing",
                    failed.span().from() < now.at() ? failed.span().from() : null,
                    failed.state().reasonOrEmpty(),
                    failed.state().messageOrEmpty(),
                    failed.source()))
        .or(
            () ->
                unfinished.map(
                    phase ->
                        phase.withState(
                            "in the phase " + StringUtils.substringAfter(phase.state(), "="))));
  }

  /** Progressing=True with the reason Succeeded is the settled state of OLM v1's objects. */
  private Optional<Symptom> ofExtension(Subject subject) {
    return now.symptom(subject, Names.PROGRESSING, Names.TRUE, Names.FALSE)
        .filter(
            progress ->
                !List.of(Names.SUCCEEDED, "Archived", "RollingOut", "").contains(progress.reason()))
        .filter(
            any ->
                now.state(subject, Names.LIFECYCLE).filter(state -> !state.is("Active")).isEmpty())
        .map(progress -> progress.withState("stuck"))
        .or(
            () ->
                now.symptom(subject, Names.AVAILABLE, Names.FALSE)
                    .filter(any -> now.is(subject, Names.OVERDUE, Names.TRUE))
                    .map(probes -> probes.withState("stuck")))
        .or(
            () ->
                now.symptom(subject, "Installed", Names.FALSE)
                    .filter(failed -> failed.reason().equals("Failed"))
                    .map(failed -> failed.withState("not installed")));
  }
}
