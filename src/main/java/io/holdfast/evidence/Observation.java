package io.holdfast.evidence;

import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One record from one file, before it is merged with the others.
 *
 * <p>Saved timelines store these records. {@code stored.TimelineCodec} has the table of their
 * stored names, so a record can be renamed. Components and enum constants are stored under their
 * own names: rename none, and make new components nullable or false by default.
 */
public sealed interface Observation {
  FileLocation source();

  /** The times that show when the evidence was taken. A start or a history does not show that. */
  Stream<Instant> observedTimes();

  /** Returns a copy with its times moved, to complete times that lack a year or a date. */
  Observation retimed(UnaryOperator<Instant> move);

  /** The subject of a record that an object of any kind can give; empty for other records. */
  default Optional<Subject> objectSubject() {
    if (this instanceof Snapshot snapshot) {
      return Optional.of(snapshot.subject());
    }
    if (this instanceof Change change) {
      return Optional.of(change.subject());
    }
    return this instanceof Lifecycle event ? Optional.of(event.subject()) : Optional.empty();
  }

  private static @Nullable Instant moved(@Nullable Instant time, UnaryOperator<Instant> move) {
    return time == null ? null : move.apply(time);
  }

  /** The kind of record that reports a change, most direct first. */
  enum Via {
    /** A monitor saw the value change. */
    MONITOR,
    /** A monitor noted the value, which may have been the same before. */
    RESTATEMENT,
    /** A stream of whole objects showed the value. It is a change if it names the one before. */
    STREAM
  }

  /**
   * A signal took a value.
   *
   * @param previous the value before, if the record names it
   * @param until how long the record itself shows the value to hold
   * @param basis null unless the record says that it was not observed
   */
  record Change(
      Subject subject,
      String signal,
      State state,
      @Nullable String previous,
      Instant at,
      @Nullable Instant until,
      Via via,
      @Nullable Basis basis,
      FileLocation source)
      implements Observation {
    public Change(
        Subject subject,
        String signal,
        State state,
        @Nullable String previous,
        Instant at,
        @Nullable Instant until,
        Via via,
        FileLocation source) {
      this(subject, signal, state, previous, at, until, via, null, source);
    }

    public Change withSubject(Subject other) {
      return new Change(other, signal, state, previous, at, until, via, basis, source);
    }

    /** False if a stream only shows a value that it may have had before. */
    public boolean isEdge() {
      return via != Via.STREAM || previous != null;
    }

    @Override
    public Stream<Instant> observedTimes() {
      return Stream.of(at);
    }

    @Override
    public Change retimed(UnaryOperator<Instant> move) {
      return new Change(
          subject, signal, state, previous, move.apply(at), moved(until, move), via, basis, source);
    }
  }

  /** Where an operator reported a change, most trusted first. */
  enum Channel {
    /** In its log, which neither loses nor aggregates lines. */
    LOG,
    /** In an event. */
    EVENT,
    /** In an event on something else, from which the change follows. */
    IMPLIED
  }

  /**
   * An operator reported that a signal changed. The same report may have been repeated.
   *
   * @param count how often, from {@code first} to {@code last}; 0 if only the last time is known
   * @param order sorts the first times of one second; 0 if it is not known
   */
  record ReportedChange(
      Subject subject,
      String signal,
      State state,
      @Nullable String previous,
      Instant first,
      Instant last,
      int count,
      long order,
      Channel channel,
      FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.of(first, last);
    }

    @Override
    public ReportedChange retimed(UnaryOperator<Instant> move) {
      return new ReportedChange(
          subject,
          signal,
          state,
          previous,
          move.apply(first),
          move.apply(last),
          count,
          order,
          channel,
          source);
    }
  }

  /** An operator wrote a condition at one time, and dated its status to {@code since}. */
  record LoggedCondition(
      Subject subject, String signal, State state, Instant since, Instant at, FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.of(at);
    }

    @Override
    public LoggedCondition retimed(UnaryOperator<Instant> move) {
      return new LoggedCondition(subject, signal, state, move.apply(since), move.apply(at), source);
    }
  }

  /** The files whose paths begin with {@code root} were gathered from one time to another. */
  record GatherPeriod(String root, Instant from, Instant to, FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.empty();
    }

    @Override
    public GatherPeriod retimed(UnaryOperator<Instant> move) {
      return new GatherPeriod(root, move.apply(from), move.apply(to), source);
    }
  }

  /**
   * A condition was away from its normal value for a time. {@code from} is null if the monitor did
   * not see the start, and {@code to} if it did not see the end.
   */
  record AbnormalSpan(
      Subject subject,
      String signal,
      State state,
      @Nullable Instant from,
      @Nullable Instant to,
      FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.of(from, to).filter(Objects::nonNull);
    }

    @Override
    public AbnormalSpan retimed(UnaryOperator<Instant> move) {
      return new AbnormalSpan(subject, signal, state, moved(from, move), moved(to, move), source);
    }
  }

  /** A subject was created, or deleted. */
  record Lifecycle(Subject subject, boolean created, Instant at, FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.empty();
    }

    @Override
    public Lifecycle retimed(UnaryOperator<Instant> move) {
      return new Lifecycle(subject, created, move.apply(at), source);
    }
  }

  /** The steps of an upgrade that a test suite marks. */
  enum MarkerType {
    STARTED,
    ROLLBACK,
    COMPLETE,
    FAILED;

    public boolean opens() {
      return this == STARTED || this == ROLLBACK;
    }
  }

  /** A test suite's marker of an upgrade's start or end. */
  record Marker(MarkerType mark, Instant at, String text, FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.empty();
    }

    @Override
    public Marker retimed(UnaryOperator<Instant> move) {
      return new Marker(mark, move.apply(at), text, source);
    }
  }

  /** A node entered an update step, where None ends the update. {@code to} is null if unknown. */
  record NodeStep(String node, String step, Instant from, @Nullable Instant to, FileLocation source)
      implements Observation {
    /** The update as a whole, between and around its steps. */
    public static final String UPDATING = "Updating";

    /** The node is cordoned, and its pods are leaving. */
    public static final String DRAIN = "Drain";

    /** The kubelet has started, which ends a reboot. */
    public static final String STARTED = "Started";

    @Override
    public Stream<Instant> observedTimes() {
      return Stream.of(from);
    }

    @Override
    public NodeStep retimed(UnaryOperator<Instant> move) {
      return new NodeStep(node, step, move.apply(from), moved(to, move), source);
    }
  }

  /** What can happen to a pod. */
  enum PodTransition {
    CREATED,
    /** A container began to run. */
    STARTED,
    READY,
    UNREADY,
    /** It cannot run, and waiting will not help. */
    FAULT,
    /** It began to terminate. */
    LEAVING,
    EVICTED,
    GONE,
    /** A step of a workload, not of a pod: it rolls out a change. */
    ROLLOUT,
    /** A step of a workload: it lacks replicas. */
    SHORT
  }

  /**
   * A step in a pod's life. The cause and the node are empty if they are not known.
   *
   * @param last when it was last seen so; null if it still was when an object was read
   */
  record PodStep(
      PodTransition move,
      String cause,
      String node,
      Instant at,
      @Nullable Instant last,
      FileLocation source) {
    PodStep retimed(UnaryOperator<Instant> shift) {
      return new PodStep(move, cause, node, shift.apply(at), moved(last, shift), source);
    }
  }

  /** The steps of a pod or a workload that one file records, in the file's order. */
  record PodHistory(String namespace, String name, List<PodStep> steps, FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return steps instanceof PackedPodSteps log ? log.ends() : steps.stream().map(PodStep::at);
    }

    @Override
    public PodHistory retimed(UnaryOperator<Instant> move) {
      return new PodHistory(
          namespace, name, steps.stream().map(step -> step.retimed(move)).toList(), source);
    }
  }

  /** An entry of a CSV's own history. */
  record PhaseEntry(State state, Instant at, int line) {}

  /** A CSV's own history, oldest first. It is {@code whole} if it starts at the creation. */
  record PhaseHistory(Subject subject, List<PhaseEntry> entries, boolean whole, FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.empty();
    }

    @Override
    public PhaseHistory retimed(UnaryOperator<Instant> move) {
      return withEntries(
          entries.stream().map(e -> new PhaseEntry(e.state, move.apply(e.at), e.line)));
    }

    /** This history and a later version of it as one; empty if they share no entry. */
    public Optional<PhaseHistory> joined(PhaseHistory later) {
      for (int start = Math.max(0, entries.size() - later.entries.size());
          start < entries.size();
          start++) {
        int shared = entries.size() - start;
        int from = start;
        if (IntStream.range(0, shared)
            .allMatch(i -> isSame(entries.get(from + i), later.entries.get(i)))) {
          return Optional.of(followedBy(later.entries.subList(shared, later.entries.size())));
        }
      }
      return Optional.empty();
    }

    public PhaseHistory followedBy(List<PhaseEntry> more) {
      return withEntries(Stream.concat(entries.stream(), more.stream()));
    }

    private PhaseHistory withEntries(Stream<PhaseEntry> others) {
      return new PhaseHistory(subject, others.toList(), whole, source);
    }

    public static boolean isSame(PhaseEntry one, PhaseEntry other) {
      return one.at.equals(other.at)
          && one.state.value().equals(other.state.value())
          && Objects.equals(one.state.reason(), other.state.reason());
    }
  }

  /**
   * An event on a CSV, which has a reason and no phase. The times are as in a {@link
   * ReportedChange}.
   *
   * @param warning whether its type is Warning; null if that is not recorded
   */
  record PhaseEvent(
      Subject subject,
      String reason,
      String message,
      @Nullable Boolean warning,
      Instant first,
      Instant last,
      int count,
      long order,
      FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.of(first, last);
    }

    @Override
    public PhaseEvent retimed(UnaryOperator<Instant> move) {
      return new PhaseEvent(
          subject,
          reason,
          message,
          warning,
          move.apply(first),
          move.apply(last),
          count,
          order,
          source);
    }
  }

  /** How much of a monitor's output a file holds, most first. */
  enum Extent {
    /** Every change of every operator and of ClusterVersion. */
    COMPLETE,
    /** Every abnormal span of Available, Degraded and Progressing, but no single changes. */
    SPANS,
    /** Every change of the objects in a watch stream, each with how long it was watched. */
    STREAM,
    /** Some of it. */
    EXCERPT;

    /** Whether the monitor would have seen any operator, not only those in the file. */
    public boolean watchesAll() {
      return this == COMPLETE || this == SPANS;
    }
  }

  /** A monitor ran from one time to another, and may also have watched nodes and pods. */
  record Coverage(
      Instant from, Instant to, Extent extent, boolean nodes, boolean pods, FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.of(from, to);
    }

    @Override
    public Coverage retimed(UnaryOperator<Instant> move) {
      return new Coverage(move.apply(from), move.apply(to), extent, nodes, pods, source);
    }

    public static Coverage excerpt(Instant from, Instant to, FileLocation source) {
      return new Coverage(from, to, Extent.EXCERPT, false, false, source);
    }

    public Span span() {
      return Span.closed(from, to);
    }
  }

  /** One signal in a snapshot, with the time of its last transition if it has one. */
  record SignalValue(String signal, State state, @Nullable Instant since, int line) {}

  /**
   * An object's whole state.
   *
   * @param newest the newest past time in the object
   * @param taken when it was read, if that is known to be before the capture
   * @param revision its resourceVersion
   * @param details what rules do not see and explanations need; the keys are in {@link DetailKeys}
   */
  record Snapshot(
      Subject subject,
      List<SignalValue> readings,
      @Nullable Instant created,
      @Nullable Instant newest,
      @Nullable Instant taken,
      @Nullable Long revision,
      Map<String, String> details,
      FileLocation source)
      implements Observation {
    public Snapshot {
      details = details == null ? Map.of() : details;
    }

    @Override
    public Stream<Instant> observedTimes() {
      return Stream.ofNullable(newest);
    }

    @Override
    public Snapshot retimed(UnaryOperator<Instant> move) {
      return new Snapshot(
          subject,
          readings.stream()
              .map(one -> new SignalValue(one.signal, one.state, moved(one.since, move), one.line))
              .toList(),
          moved(created, move),
          moved(newest, move),
          moved(taken, move),
          revision,
          details,
          source);
    }

    public boolean has(String detail) {
      return details.containsKey(detail);
    }

    public boolean partial() {
      return has(DetailKeys.PARTIAL);
    }

    public Snapshot takenAt(Instant time) {
      return new Snapshot(subject, readings, created, newest, time, revision, details, source);
    }

    public Snapshot withDetail(String key, String value) {
      Map<String, String> more = new TreeMap<>(details);
      more.put(key, value);
      return new Snapshot(subject, readings, created, newest, taken, revision, more, source);
    }

    public Snapshot withSubject(Subject other) {
      return new Snapshot(other, readings, created, newest, taken, revision, details, source);
    }

    /** Returns a signal's value; the last one if the snapshot has the signal twice. */
    public Optional<SignalValue> valueOf(String signal) {
      return readings.stream().filter(r -> r.signal().equals(signal)).reduce((first, last) -> last);
    }
  }

  /** An entry of ClusterVersion's history. The oldest is the install. */
  record UpdateEntry(
      String version,
      boolean completed,
      Instant started,
      @Nullable Instant ended,
      FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.empty();
    }

    @Override
    public UpdateEntry retimed(UnaryOperator<Instant> move) {
      return new UpdateEntry(version, completed, move.apply(started), moved(ended, move), source);
    }
  }

  /**
   * The JUnit results of one run of an openshift/origin suite.
   *
   * @param started when the suite started, if the file's name contains that
   * @param verdicts pass, flake, fail or skip, by the name of each operator test
   * @param upgradeFrom with {@code upgradeTo}, the upgrade's window, if a failure quotes it
   */
  record SuiteRun(
      @Nullable Instant started,
      boolean upgrade,
      Map<String, String> verdicts,
      @Nullable Instant upgradeFrom,
      @Nullable Instant upgradeTo,
      FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.empty();
    }

    @Override
    public SuiteRun retimed(UnaryOperator<Instant> move) {
      return new SuiteRun(
          moved(started, move),
          upgrade,
          verdicts,
          moved(upgradeFrom, move),
          moved(upgradeTo, move),
          source);
    }
  }

  /**
   * A test of origin's that failed and did not flake.
   *
   * @param text the first line of its failure
   * @param times those of the monitor lines that it quotes as the cause
   */
  record TestFailure(
      Subject subject, String test, String text, List<Instant> times, FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.empty();
    }

    @Override
    public TestFailure retimed(UnaryOperator<Instant> move) {
      return new TestFailure(subject, test, text, times.stream().map(move).toList(), source);
    }
  }

  /**
   * One of the CVO's alerts.
   *
   * @param from when the state that it shows began, at the latest; null if only the length is known
   * @param to when it was last active; null if only the length is known, or if it still was when
   *     the file was written
   * @param firedMillis for how long it fired, if no time is known; else 0
   */
  record Alert(
      String name,
      Subject subject,
      @Nullable String reason,
      boolean firing,
      @Nullable Instant from,
      @Nullable Instant to,
      long firedMillis,
      FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.ofNullable(to != null ? to : from);
    }

    @Override
    public Alert retimed(UnaryOperator<Instant> move) {
      return new Alert(
          name, subject, reason, firing, moved(from, move), moved(to, move), firedMillis, source);
    }
  }

  /** What one file of a CI job says of the job's own failure. It is no evidence on the cluster. */
  record JobResult(JobReport report, FileLocation source) implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.empty();
    }

    @Override
    public JobResult retimed(UnaryOperator<Instant> move) {
      return this;
    }
  }

  /**
   * An error that a controller's log still repeats at its end.
   *
   * @param subject what it is about: a pod, a node or ClusterVersion
   * @param node the node that the log names beside it, or empty
   * @param last when it was last logged; null if the log has no year
   * @param lasting whether it went on for long, or someone picked the line
   * @param gathered whether the log came with a dump
   */
  record LoggedError(
      Subject subject,
      String node,
      String message,
      @Nullable Instant last,
      boolean lasting,
      boolean gathered,
      FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.empty();
    }

    @Override
    public LoggedError retimed(UnaryOperator<Instant> move) {
      return this;
    }
  }

  /**
   * A time in which holdfast's own watch has no record of a resource.
   *
   * @param kind as {@code Name.group}; empty if the cluster has no such resource
   * @param open whether it lasted to the end of the watch
   */
  record WatchGap(
      String resource,
      String kind,
      Instant from,
      Instant to,
      boolean open,
      String cause,
      FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.empty();
    }

    @Override
    public WatchGap retimed(UnaryOperator<Instant> move) {
      return new WatchGap(resource, kind, move.apply(from), move.apply(to), open, cause, source);
    }
  }

  /**
   * holdfast's own watch did not end as planned: its command {@code failed}, or it was cut short.
   */
  record WatchStop(boolean failed, String reason, FileLocation source) implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.empty();
    }

    @Override
    public WatchStop retimed(UnaryOperator<Instant> move) {
      return this;
    }
  }

  /**
   * A state of an alert, a backend, an event, a static pod, a container or a node. It does not move
   * the capture or the end of the other evidence.
   *
   * @param from null if the state is known only for the time at which the file was written
   * @param to null if it still held when the file was written
   * @param timeGuessed whether the record has no time of its own
   */
  record Occurrence(
      Subject subject,
      String signal,
      State state,
      @Nullable Instant from,
      @Nullable Instant to,
      Map<String, String> labels,
      boolean timeGuessed,
      FileLocation source)
      implements Observation {
    public Occurrence withGuessedTime() {
      return new Occurrence(subject, signal, state, from, to, labels, true, source);
    }

    @Override
    public Stream<Instant> observedTimes() {
      return Stream.empty();
    }

    @Override
    public Occurrence retimed(UnaryOperator<Instant> move) {
      return new Occurrence(
          subject, signal, state, moved(from, move), moved(to, move), labels, timeGuessed, source);
    }
  }

  /**
   * The file has every {@link Occurrence} of a kind between two times. If they are null, it has all
   * that were current when it was written.
   */
  record KindCoverage(
      String kind, @Nullable Instant from, @Nullable Instant to, FileLocation source)
      implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.empty();
    }

    @Override
    public KindCoverage retimed(UnaryOperator<Instant> move) {
      return new KindCoverage(kind, moved(from, move), moved(to, move), source);
    }
  }

  /**
   * Samples of one series of Prometheus that have one value, with no scrape missing between them.
   */
  record Samples(
      String metric,
      Map<String, String> labels,
      double value,
      Instant from,
      Instant to,
      long stepMillis,
      FileLocation source)
      implements Observation {
    /** A label's value. As in Prometheus, one that is missing is empty. */
    public String label(String name) {
      return labels.getOrDefault(name, "");
    }

    @Override
    public Stream<Instant> observedTimes() {
      return Stream.of(from, to);
    }

    @Override
    public Samples retimed(UnaryOperator<Instant> move) {
      return new Samples(
          metric, labels, value, move.apply(from), move.apply(to), stepMillis, source);
    }
  }

  /** A fact of the cluster. */
  record Fact(String key, String value, FileLocation source) implements Observation {
    @Override
    public Stream<Instant> observedTimes() {
      return Stream.empty();
    }

    @Override
    public Fact retimed(UnaryOperator<Instant> move) {
      return this;
    }
  }

  /** The id of the "cluster" or the "CI job" that a file is about. */
  record Identity(String of, String id, FileLocation source) implements Observation {
    public static final String CLUSTER = "cluster id";

    /** The name from which the names of the cluster's machines are made. */
    public static final String INFRASTRUCTURE_NAME = "infrastructure name";

    /** The address of the cluster's API, which contains its name and its domain. */
    public static final String API_SERVER = "API server";

    /** Marks a dump as OpenShift's, if only the paths of its files show that. */
    public static final String DISTRIBUTION = "distribution";

    /**
     * Whether files that differ in it cannot be of one cluster. People edit names in what they
     * share.
     */
    public boolean isUnique() {
      return !of.equals(INFRASTRUCTURE_NAME) && !of.equals(API_SERVER);
    }

    @Override
    public Stream<Instant> observedTimes() {
      return Stream.empty();
    }

    @Override
    public Identity retimed(UnaryOperator<Instant> move) {
      return this;
    }
  }
}
