package io.holdfast.explain;

import io.holdfast.recording.Recording;
import io.holdfast.recording.Upgrade;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The story of a cluster's latest upgrade, as of one moment.
 *
 * @param at the tick of that moment
 * @param cvo ClusterVersion's own word on it
 * @param causes those that hold up the upgrade first
 * @param time where the upgrade's time went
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
    @Nullable Symptom cvo,
    List<Cause> causes,
    List<Pool> pools,
    List<Stage> time) {
  /** Where the upgrade stands. */
  public enum Status {
    UPGRADING,
    /** It was marked failed, or outlasted its CI phase. */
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

  /** The operators that are at the target version, that are not, and of which it is not known. */
  public record Operators(List<Subject> done, List<Subject> behind, List<Subject> unknown) {
    public int total() {
      return done.size() + behind.size() + unknown.size();
    }
  }

  /** An operator that the CVO names. {@code word} is a value of the signal {@code cvo}. */
  public record Wait(Subject operator, String word, @Nullable Long since) {}

  /** A state of one subject, such as {@code Degraded=True} or {@code not ready}. */
  public record Symptom(
      Subject subject,
      String state,
      @Nullable Long since,
      String reason,
      String message,
      @Nullable FileLocation source) {}

  /**
   * One root of trouble or delay, with the chain that leads down to it.
   *
   * @param blocking whether the upgrade waits on it
   * @param probable the operators that do not name the root, but whose words fit it
   * @param nodes all of which have the same trouble
   */
  public record Cause(
      String summary,
      boolean blocking,
      List<Symptom> operators,
      List<Symptom> probable,
      List<Symptom> pools,
      List<Symptom> nodes) {
    /** The lowest link of the chain. */
    public Symptom root() {
      return !nodes.isEmpty() ? nodes.get(0) : !pools.isEmpty() ? pools.get(0) : operators.get(0);
    }
  }

  /** A MachineConfigPool, from its own object or from what its operator says of it. */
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

    /** Its state in a word. */
    public String state() {
      return degraded ? "degraded" : paused ? "paused" : isPending() ? "updating" : "done";
    }
  }

  /**
   * A part of the upgrade: an operator's rollout, a pool's, or a time in which the CVO was failing.
   *
   * @param from null if only the end is on record
   * @param open whether it had not ended
   */
  public record Stage(Subject subject, String note, @Nullable Long from, long to, boolean open) {
    public Optional<Duration> length() {
      return Optional.ofNullable(from).map(start -> new Span(start, to).length());
    }
  }

  /** How long the upgrade took, or has taken so far. */
  public Optional<Duration> elapsed() {
    return Optional.ofNullable(upgrade)
        .map(known -> known.span().intersect(new Span(Ticks.BEGINNING, at + 1)).length());
  }
}
