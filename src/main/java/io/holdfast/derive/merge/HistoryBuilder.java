package io.holdfast.derive.merge;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.SnapshotTimes.PlacedSnapshot;
import io.holdfast.derive.coverage.UpdateHistory;
import io.holdfast.derive.merge.Point.Role;
import io.holdfast.evidence.Observation.Alert;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Channel;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Marker;
import io.holdfast.evidence.Observation.TestFailure;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.recording.History;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds each subject's history from its changes, its snapshots and its lifetime. */
public final class HistoryBuilder {

  private final DerivationContext context;
  private final MonitorChanges monitorChanges;
  private final ReportedChanges reportedChanges;
  private final CsvPhases csvs;
  private final CaptureDetails captureDetails;
  private final Lifetimes lifetimes;
  private final SubjectLabels labels;
  private final Map<Subject, List<Span>> streamed = new HashMap<>();

  public HistoryBuilder(DerivationContext context) {
    this.context = context;
    this.monitorChanges = new MonitorChanges(context, List.of(Via.values()));
    this.reportedChanges = new ReportedChanges(context);
    this.csvs = new CsvPhases(context);
    this.captureDetails = new CaptureDetails(context);
    this.lifetimes = new Lifetimes(context);
    this.labels = new SubjectLabels(context);
    for (Change change : context.all(Change.class).toList()) {
      if (change.until() != null) {
        Span span = Span.closed(change.at(), change.until());
        streamed.computeIfAbsent(change.subject(), subject -> new ArrayList<>()).add(span);
      }
    }
  }

  /** The subjects that records name, and ClusterVersion if a monitor watched it. */
  public SortedMap<Subject, History> recorded() {
    SortedMap<Subject, History> histories = new TreeMap<>();
    Stream.of(
            monitorChanges.subjects(),
            reportedChanges.subjects(),
            csvs.subjects(),
            lifetimes.subjects(),
            context.snapshots().subjects(),
            context.all(Alert.class).map(Alert::subject).collect(Collectors.toSet()),
            context.all(TestFailure.class).map(TestFailure::subject).collect(Collectors.toSet()))
        .flatMap(Set::stream)
        .forEach(subject -> histories.computeIfAbsent(subject, s -> history(s, true)));
    if (context.runs().stream().anyMatch(run -> run.extent() == Extent.COMPLETE)
        || context.all(Marker.class).findAny().isPresent()) {
      histories.computeIfAbsent(Subject.CLUSTER_VERSION, subject -> history(subject, false));
    }
    return histories;
  }

  /** Builds one history. {@code seen} is false for a subject that no record names. */
  public History history(Subject subject, boolean seen) {
    Set<String> names = new TreeSet<>(monitorChanges.signals(subject));
    names.remove(Names.ANY_OTHER_CONDITION);
    names.addAll(reportedChanges.signals(subject));
    if (subject.is(Kind.CLUSTER_SERVICE_VERSION)) {
      names.add(Names.PHASE);
    }
    names.addAll(
        context.knowledge().normal().getOrDefault(subject.kind().apiName(), Map.of()).keySet());
    for (PlacedSnapshot placed : context.snapshots().of(subject)) {
      placed.snapshot().readings().forEach(reading -> names.add(reading.signal()));
    }
    Map<String, ReportedChanges.Series> points = new TreeMap<>();
    names.forEach(name -> points.put(name, points(subject, name)));
    long firstRecord =
        points.values().stream()
            .flatMap(series -> series.points().stream())
            .mapToLong(Point::at)
            .min()
            .orElse(Ticks.FOREVER);
    Truth alive = lifetimes.alive(subject, firstRecord);
    SortedMap<String, Signal> signals = new TreeMap<>();
    points.forEach(
        (name, series) -> {
          Signal signal = new SegmentBuilder(context, subject, name, alive, series).build();
          signals.put(name, signal.orElse(beforeVersionChange(subject, name, series)).merged());
        });
    Signal others =
        new SegmentBuilder(
                context,
                subject,
                Names.ANY_OTHER_CONDITION,
                alive,
                points(subject, Names.ANY_OTHER_CONDITION))
            .build();
    Map<String, String> details =
        context
            .snapshots()
            .current(subject)
            .map(captureDetails::of)
            .orElseGet(() -> CaptureDetails.lasting(context.snapshots().of(subject)));
    History history =
        new History(
            subject,
            signals,
            others,
            alive,
            Map.of(),
            labels.addTo(details, subject),
            List.of(),
            seen);
    return history
        .withWindow(Names.STREAMED, Truth.during(streamed.getOrDefault(subject, List.of())))
        .withWindow(Names.CAPTURE, lifetimes.capture(subject).and(alive))
        .withWindow(Names.NEW, lifetimes.newness(history));
  }

  private ReportedChanges.Series points(Subject subject, String signal) {
    List<Point> points =
        new ArrayList<>(subject.hasAsCondition(signal) ? lifetimes.creations(subject) : List.of());
    ReportedChanges.Series changes =
        reportedChanges.addTo(monitorChanges.changes(subject, signal), subject, signal);
    // A stream shows the object as it was created, and it may have had its conditions from the
    // start.
    points.removeIf(
        creation ->
            PointMerger.between(changes.points(), creation.at(), creation.at()).stream()
                .anyMatch(
                    first ->
                        first.role() == Role.RESTATED
                            && first.holds() > first.at()
                            && first.channel() == null));
    points.addAll(
        signal.equals(Names.PHASE) && subject.kind().info().phaseOnly()
            ? csvs.points(subject)
            : changes.points());
    points.sort(Comparator.comparingLong(Point::at));
    SnapshotPoints merged = new SnapshotPoints(points, context);
    reportedChanges.loggedConditions(subject, signal).forEach(merged::add);
    context.snapshots().of(subject).forEach(placed -> merged.add(placed, signal));
    return new ReportedChanges.Series(merged.points(), changes.aggregated());
  }

  /** An operator that progresses only in upgrades is at rest until it reports its start. */
  private Signal beforeVersionChange(
      Subject subject, String signal, ReportedChanges.Series series) {
    if (!subject.equals(context.knowledge().progressesOnlyInUpgrades())
        || !signal.equals(Names.PROGRESSING)) {
      return Signal.UNKNOWN;
    }
    UpdateHistory history = UpdateHistory.of(context.evidence());
    List<Segment> rests = new ArrayList<>();
    long lastRecord = Ticks.BEGINNING;
    for (Point point : series.points()) {
      long start = history.startFromRest(point.at()).orElse(Ticks.BEGINNING);
      if (point.channel() == Channel.IMPLIED
          && point.value().equals(Names.TRUE)
          && lastRecord < start
          && start < point.at()) {
        Span span = new Span(start, point.at());
        rests.add(new Segment(span, State.of(Names.FALSE), Basis.INFERRED, point.source()));
      }
      lastRecord =
          point.role() == Role.READ && point.value().equals(Names.FALSE) ? lastRecord : point.at();
    }
    return new Signal(rests);
  }
}
