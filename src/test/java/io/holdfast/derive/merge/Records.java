package io.holdfast.derive.merge;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Input;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.AbnormalSpan;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Channel;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.UserOverrides;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Builds the evidence on one operator's Degraded, with times in milliseconds from a fixed start.
 */
final class Records {
  static final Subject OPERATOR = Subject.operator("dns");
  static final String TRUE = Names.TRUE;
  static final String FALSE = Names.FALSE;

  /** {@code sameChangeWithin}, {@code eventsLagUpTo} and {@code eventsLiveFor}. */
  static final long TOLERANCE = 2_000;

  static final long LAG = 60_000;
  static final long EVENT_LIFE = 3 * 3_600_000;
  private static final Instant START = Instant.parse("2026-03-01T10:00:00Z");

  private final List<FileEvidence> files = new ArrayList<>();
  private FileLocation source = FileLocation.of("");

  static Instant time(long millis) {
    return START.plusMillis(millis);
  }

  static long tick(long millis) {
    return Ticks.of(time(millis));
  }

  private static long millis(long tick) {
    return Duration.between(START, Ticks.instant(tick)).toMillis();
  }

  static Point edge(String value, long at, String path) {
    return Point.edge(
        tick(at), State.of(value), Names.opposite(value), tick(at), FileLocation.of(path));
  }

  /** Describes points as, for example, "True@1000 a", where a is the file. */
  static List<String> describe(List<Point> points) {
    return points.stream()
        .map(p -> p.value() + "@" + millis(p.at()) + " " + p.source().path())
        .toList();
  }

  /** Starts the file to which the next records belong. */
  Records file(String path) {
    source = FileLocation.of(path);
    files.add(
        new FileEvidence(
            new Input(path, InputFormat.TEXT, Input.Status.OK),
            TimePrecision.DATED,
            List.of(),
            List.of()));
    return this;
  }

  Records monitored(Extent extent, long from, long to) {
    return add(new Coverage(time(from), time(to), extent, false, false, source));
  }

  Records change(String value, long at) {
    return add(
        new Change(
            OPERATOR, Names.DEGRADED, State.of(value), null, time(at), null, Via.MONITOR, source));
  }

  Records degraded(long from, long to) {
    return add(
        new AbnormalSpan(OPERATOR, Names.DEGRADED, State.of(TRUE), time(from), time(to), source));
  }

  Records logged(String value, long at) {
    return reported(Channel.LOG, value, at, at, 1, 0);
  }

  Records event(String value, long at) {
    return reported(Channel.EVENT, value, at, at, 1, 0);
  }

  Records reported(Channel channel, String value, long first, long last, int count, long order) {
    return add(
        new ReportedChange(
            OPERATOR,
            Names.DEGRADED,
            State.of(value),
            Names.opposite(value),
            time(first),
            time(last),
            count,
            order,
            channel,
            source));
  }

  Records snapshot(String value, long since, long read) {
    SignalValue degraded = new SignalValue(Names.DEGRADED, State.of(value), time(since), 0);
    return add(
        new Snapshot(OPERATOR, List.of(degraded), null, time(read), null, null, Map.of(), source));
  }

  private Records add(Observation observation) {
    files.add(files.remove(files.size() - 1).plus(observation));
    return this;
  }

  DerivationContext context() {
    return DerivationContext.of(
        new ClusterEvidence(UserOverrides.NOTHING, files), OpenShiftKnowledge.builtIn());
  }

  List<Point> monitorPoints() {
    return new MonitorChanges(context(), List.of(Via.values())).changes(OPERATOR, Names.DEGRADED);
  }

  /** The monitor's points and the reported ones. */
  ReportedChanges.Series series() {
    return new ReportedChanges(context()).addTo(monitorPoints(), OPERATOR, Names.DEGRADED);
  }
}
