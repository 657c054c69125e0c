package io.holdfast.timeline;

import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a file says, before it is weighed against the rest.
 *
 * <p>Saved timelines store these records by their names and the names of their components. Add to
 * them freely, with new components nullable or false by default, but rename nothing.
 */
public sealed interface Observation {
  Source source();

  /** The same with its times moved, for the kinds that can come from lines with no year. */
  default Observation retimed(UnaryOperator<Instant> move) {
    return this;
  }

  /** What kind of record tells of a change, most direct first. */
  enum Via {
    /** A monitor saw the value change. */
    MONITOR,
    /** A monitor noted the value, which may have been the same before. */
    RESTATEMENT
  }

  /** A signal took a value. {@code previous} is the value before, if the record names it. */
  record Change(
      Subject subject,
      String signal,
      State state,
      @Nullable String previous,
      Instant at,
      Via via,
      Source source)
      implements Observation {
    @Override
    public Change retimed(UnaryOperator<Instant> move) {
      return new Change(subject, signal, state, previous, move.apply(at), via, source);
    }
  }

  /**
   * A condition was away from its normal value for a stretch. {@code from} is null if the monitor
   * did not see the start, and {@code to} if it did not see the end.
   */
  record Spell(
      Subject subject,
      String signal,
      State state,
      @Nullable Instant from,
      @Nullable Instant to,
      Source source)
      implements Observation {
    @Override
    public Spell retimed(UnaryOperator<Instant> move) {
      return new Spell(
          subject,
          signal,
          state,
          from == null ? null : move.apply(from),
          to == null ? null : move.apply(to),
          source);
    }
  }

  /** A subject was created, or deleted. */
  record Lifecycle(Subject subject, boolean created, Instant at, Source source)
      implements Observation {
    @Override
    public Lifecycle retimed(UnaryOperator<Instant> move) {
      return new Lifecycle(subject, created, move.apply(at), source);
    }
  }

  /** The steps of an upgrade that a test suite marks. */
  enum Mark {
    STARTED,
    ROLLBACK,
    COMPLETE,
    FAILED
  }

  /** A test suite's mark of an upgrade's start or end. */
  record Marker(Mark mark, Instant at, String text, Source source) implements Observation {
    @Override
    public Marker retimed(UnaryOperator<Instant> move) {
      return new Marker(mark, move.apply(at), text, source);
    }
  }

  /**
   * A node entered a step of its update; the step None ends the update. {@code to} is null when the
   * record does not say when the step ended.
   */
  record NodeStep(String node, String step, Instant from, @Nullable Instant to, Source source)
      implements Observation {
    /** The update as a whole, between and around its steps. */
    public static final String UPDATING = "Updating";

    /** The kubelet has started, which ends a reboot. */
    public static final String STARTED = "Started";

    @Override
    public NodeStep retimed(UnaryOperator<Instant> move) {
      return new NodeStep(node, step, move.apply(from), to == null ? null : move.apply(to), source);
    }
  }

  /** How much of a monitor's output a file holds, most first. */
  enum Extent {
    /** Every change of every operator and of ClusterVersion. */
    COMPLETE,
    /** Every spell of the operators' Available, Degraded and Progressing, but no instant. */
    SPELLS,
    /** Some of it. */
    EXCERPT
  }

  /** A monitor ran from one time to another. {@code nodes} says that it watched nodes too. */
  record Watch(Instant from, Instant to, Extent extent, boolean nodes, Source source)
      implements Observation {
    @Override
    public Watch retimed(UnaryOperator<Instant> move) {
      return new Watch(move.apply(from), move.apply(to), extent, nodes, source);
    }

    public Span span() {
      return Span.closed(from, to);
    }
  }

  /** One signal in a snapshot, with the time of its last transition if it has one. */
  record Reading(String signal, State state, @Nullable Instant since, int line) {}

  /** An object's whole state. {@code newest} is the newest past time in the object. */
  record Snapshot(
      Subject subject,
      List<Reading> readings,
      @Nullable Instant created,
      @Nullable Instant newest,
      Source source)
      implements Observation {}

  /** An entry of ClusterVersion's history. The oldest is the install. */
  record Update(
      String version, boolean completed, Instant started, @Nullable Instant ended, Source source)
      implements Observation {}

  /** A fact of the cluster. */
  record Fact(String key, String value, Source source) implements Observation {}

  /** The id of the "cluster" or the "CI job" that a file is about. */
  record Identity(String of, String id, Source source) implements Observation {}
}
