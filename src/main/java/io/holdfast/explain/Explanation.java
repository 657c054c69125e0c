package io.holdfast.explain;

import io.holdfast.diagnosis.Diagnosis;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Upgrade;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Versions;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state of a cluster's latest upgrade at one moment, and the causes of any delay.
 *
 * @param at the tick of that moment
 * @param recovered the operators that the CVO's message names as faulty, and that no longer are
 * @param cvo ClusterVersion's Failing condition if it is True or Unknown, or else Progressing=True
 * @param causes the causes that block the upgrade come first
 * @param stages the stages in which the upgrade spent its time
 */
public record Explanation(
    Recording recording,
    Status status,
    @Nullable Upgrade upgrade,
    @Nullable String fromVersion,
    @Nullable String toVersion,
    long at,
    Operators operators,
    List<Wait> waits,
    List<Subject> recovered,
    @Nullable Symptom cvo,
    List<Cause> causes,
    List<Pool> pools,
    List<Stage> stages) {
  /** The state of the upgrade. */
  public enum Status {
    UPGRADING,
    /** It was marked as failed, or was still running when its monitor run ended. */
    FAILED,
    /** The control plane is done, and some pool is not. */
    NODES_PENDING,
    FINISHED,
    NO_UPGRADE,
    UNKNOWN;

    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** The operators that are at the target version, behind it, and at an unknown version. */
  public record Operators(List<Subject> done, List<Subject> behind, List<Subject> unknown) {
    public int total() {
      return done.size() + behind.size() + unknown.size();
    }
  }

  /** An operator that the CVO names. {@code word} is a value of the signal {@code cvo}. */
  public record Wait(Subject operator, String cvoState, @Nullable Long since) {}

  /** A state of one subject, such as {@code Degraded=True} or {@code not ready}. */
  public record Symptom(
      Subject subject,
      String state,
      @Nullable Long since,
      String reason,
      String message,
      @Nullable FileLocation source) {
    Symptom withMessage(String other, @Nullable FileLocation from) {
      return new Symptom(subject, state, since, reason, other, from);
    }

    Symptom withState(String other) {
      return new Symptom(subject, other, since, reason, message, source);
    }
  }

  /**
   * One root cause of a failure or a delay, with the chain of symptoms that leads to it.
   *
   * @param blocking whether the upgrade waits on it
   * @param probable the operators and nodes whose faults fit the root cause but do not name it
   * @param nodes the affected nodes, which all have the same problem
   * @param objects the links of other kinds, from the consequences down to the root
   * @param root the symptom whose message shows the cause
   */
  public record Cause(
      String summary,
      boolean blocking,
      List<Symptom> operators,
      List<Symptom> probable,
      List<Symptom> pools,
      List<Symptom> nodes,
      List<Symptom> objects,
      Symptom root,
      Diagnosis diagnosis) {
    /** A cause that involves one subject. */
    static Cause of(String summary, boolean blocking, Symptom root, Diagnosis diagnosis) {
      List<Symptom> one = List.of(root);
      boolean operator = root.subject().isMonitored();
      return new Cause(
          summary,
          blocking,
          operator ? one : List.of(),
          List.of(),
          List.of(),
          List.of(),
          operator ? List.of() : one,
          root,
          diagnosis);
    }

    /**
     * A summary in the diagnosis's words. {@code says} and {@code detail} stand in for those that
     * it lacks.
     */
    static String summary(String who, String says, String detail, Diagnosis diagnosis) {
      String more =
          diagnosis.detail().isEmpty() && diagnosis.says().isEmpty() ? detail : diagnosis.detail();
      return who
          + " "
          + (diagnosis.says().isEmpty() ? says : diagnosis.says())
          + (more.isEmpty() ? "" : ": " + more);
    }

    /** Every link, from the operators down to the root, and then the probable ones. */
    public List<Symptom> chain() {
      return Stream.of(operators, pools, nodes, objects, probable).flatMap(List::stream).toList();
    }

    /** Takes in another cause, as a probable consequence. */
    Cause withConsequence(Cause other) {
      return new Cause(
          summary,
          blocking || other.blocking,
          operators,
          Stream.of(probable, other.nodes, other.operators, other.probable)
              .flatMap(List::stream)
              .filter(link -> !operators.contains(link))
              .distinct()
              .toList(),
          pools,
          nodes,
          objects,
          root,
          diagnosis);
    }

    Cause withLinks(List<Symptom> ofOperators, List<Symptom> ofObjects) {
      return new Cause(
          summary, blocking, ofOperators, probable, pools, nodes, ofObjects, root, diagnosis);
    }
  }

  /** A MachineConfigPool, read from its object or from its operator's status. */
  public record Pool(
      String name,
      @Nullable Integer updated,
      @Nullable Integer total,
      boolean updating,
      boolean degraded,
      boolean paused,
      @Nullable Long since,
      String message,
      @Nullable FileLocation source) {
    public boolean isPending() {
      return updating || degraded || (updated != null && total != null && updated < total);
    }

    public String state() {
      return degraded
          ? "degraded"
          : paused ? "paused" : updating ? "updating" : isPending() ? "pending" : "done";
    }

    Symptom symptom() {
      Subject subject = Subject.of(Kind.MACHINE_CONFIG_POOL, name);
      return new Symptom(subject, state(), since, "", message, source);
    }
  }

  /**
   * A part of the upgrade: the rollout of an operator or a pool, or a span of Failing=True.
   *
   * @param from null if only the end is recorded
   * @param open whether it had not ended
   */
  public record Stage(Subject subject, String note, @Nullable Long from, long to, boolean open) {
    public Optional<Duration> length() {
      return Optional.ofNullable(from).map(start -> new Span(start, to).length());
    }
  }

  /** Whether the latest upgrade is a move to an older build. */
  public boolean isRollback() {
    return Versions.isRollback(fromVersion, toVersion);
  }

  /** Whether an upgrade is under way, or has failed, so that a cause can hold it up. */
  public boolean isUnfinished() {
    return status == Status.UPGRADING || status == Status.FAILED || status == Status.NODES_PENDING;
  }

  /** How long the upgrade took, or has taken so far. */
  public Optional<Duration> elapsed() {
    return Optional.ofNullable(upgrade)
        .map(known -> known.span().intersect(Span.before(at + 1)).length());
  }
}
