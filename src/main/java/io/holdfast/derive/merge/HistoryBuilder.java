package io.holdfast.derive.merge;

import static java.util.Objects.requireNonNull;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.coverage.SnapshotTimes.Placed;
import io.holdfast.derive.coverage.UpdateHistory;
import io.holdfast.derive.merge.Point.Role;
import io.holdfast.derive.signals.OverdueSignal;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.Alert;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Channel;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Lifecycle;
import io.holdfast.evidence.Observation.Marker;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Observation.TestFailure;
import io.holdfast.evidence.Observation.UpdateEntry;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Facts;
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
import io.holdfast.timeline.Versions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds each subject's history from its changes, its snapshots and its lifetime. */
public final class HistoryBuilder {
  /** Stands for every condition type that no record names. */
  private static final String ANY_OTHER = "*";

  private final DerivationContext setting;
  private final MonitorChanges tracks;
  private final ReportedChanges notices;
  private final CsvPhases csvs;
  private final Set<String> replacedVersions;
  private final Set<String> watchFiles;
  private final Map<Subject, List<Span>> streamed;
  private final Map<Subject, List<Lifecycle>> lifecycles;

  public HistoryBuilder(DerivationContext setting) {
    this.setting = setting;
    this.tracks = new MonitorChanges(setting, List.of(Via.values()));
    this.notices = new ReportedChanges(setting);
    this.csvs = new CsvPhases(setting);
    this.replacedVersions = replacedVersions(setting.dossier());
    this.watchFiles =
        setting
            .dossier()
            .all(Coverage.class)
            .filter(watch -> watch.extent() == Extent.STREAM)
            .map(watch -> watch.source().path())
            .collect(Collectors.toSet());
    this.streamed =
        setting
            .dossier()
            .all(Change.class)
            .filter(change -> change.until() != null)
            .collect(
                Collectors.groupingBy(
                    Change::subject,
                    Collectors.mapping(
                        change -> Span.closed(change.at(), requireNonNull(change.until())),
                        Collectors.toList())));
    this.lifecycles =
        setting
            .dossier()
            .all(Lifecycle.class)
            .sorted(Comparator.comparing(Lifecycle::at))
            .collect(Collectors.groupingBy(Lifecycle::subject));
  }

  /** The subjects that records name, and ClusterVersion if a monitor watched it. */
  public SortedMap<Subject, History> recorded() {
    SortedMap<Subject, History> histories = new TreeMap<>();
    Stream.of(
            tracks.subjects(),
            notices.subjects(),
            csvs.subjects(),
            lifecycles.keySet(),
            setting.snapshots().subjects(),
            setting.dossier().all(Alert.class).map(Alert::subject).collect(Collectors.toSet()),
            setting
                .dossier()
                .all(TestFailure.class)
                .map(TestFailure::subject)
                .collect(Collectors.toSet()))
        .flatMap(Set::stream)
        .forEach(subject -> histories.computeIfAbsent(subject, s -> history(s, true)));
    if (setting.phases().list().stream().anyMatch(phase -> phase.extent() == Extent.COMPLETE)
        || setting.dossier().all(Marker.class).findAny().isPresent()) {
      histories.computeIfAbsent(Subject.CLUSTER_VERSION, subject -> history(subject, false));
    }
    return histories;
  }

  /**
   * Adds the operators that a complete watch would have reported had they changed, unless a listing
   * of the cluster's operators shows that it lacks them.
   */
  public void addExpected(SortedMap<Subject, History> histories, Facts facts) {
    Map<String, OpenShiftKnowledge.Operator> known = setting.knowledge().operators();
    long listed =
        setting.snapshots().subjects().stream()
            .filter(s -> setting.knowledge().operator(s).isPresent())
            .count();
    if (2 * listed > known.size()
        || setting.phases().list().stream().noneMatch(MonitorRun::watchesAll)) {
      return;
    }
    String oldest =
        facts
            .overall()
            .getOrDefault(Facts.FROM_VERSION, facts.overall().getOrDefault(Facts.RELEASE, ""));
    known.forEach(
        (name, operator) -> {
          if (operator.since() == null
              || Versions.compare(oldest, operator.since()).orElse(0) >= 0) {
            histories.computeIfAbsent(Subject.operator(name), subject -> history(subject, false));
          }
        });
  }

  private History history(Subject subject, boolean seen) {
    Set<String> names = new TreeSet<>(tracks.signals(subject));
    names.addAll(notices.signals(subject));
    if (subject.is(Kind.CLUSTER_SERVICE_VERSION)) {
      names.add(Names.PHASE);
    }
    names.addAll(setting.knowledge().normal().getOrDefault(subject.kind(), Map.of()).keySet());
    setting
        .snapshots()
        .of(subject)
        .forEach(placed -> placed.snapshot().readings().forEach(r -> names.add(r.signal())));
    Map<String, ReportedChanges.Row> points = new TreeMap<>();
    names.forEach(name -> points.put(name, points(subject, name)));
    Truth alive =
        alive(
            subject,
            points.values().stream()
                .flatMap(row -> row.points().stream())
                .mapToLong(Point::at)
                .min()
                .orElse(Ticks.FOREVER));

    SortedMap<String, Signal> signals = new TreeMap<>();
    points.forEach(
        (name, row) ->
            signals.put(
                name,
                new SegmentBuilder(setting, subject, name, alive, row)
                    .paint()
                    .orElse(beforeVersionChange(subject, name, row))
                    .joined()));
    Signal others =
        new SegmentBuilder(setting, subject, ANY_OTHER, alive, points(subject, ANY_OTHER)).paint();
    Map<String, String> details =
        setting.snapshots().current(subject).map(this::details).orElse(Map.of());
    History history =
        new History(subject, signals, others, alive, Map.of(), details, List.of(), seen);
    return withOwnSignals(history)
        .withWindow(Names.STREAMED, Truth.during(streamed.getOrDefault(subject, List.of())))
        .withWindow(Names.CAPTURE, capture(subject).and(alive))
        .withWindow(Names.NEW, newness(history));
  }

  private Map<String, String> details(Placed current) {
    Snapshot last = current.snapshot();
    // A watch may have died, unless another file that is no older shows the same resourceVersion.
    boolean confirmed =
        setting.snapshots().of(last.subject()).stream()
            .anyMatch(
                other ->
                    !watchFiles.contains(other.snapshot().source().path())
                        && other.earliest() >= current.earliest()
                        && Objects.equals(other.snapshot().revision(), last.revision()));
    if (confirmed && !showsReplacedVersion(last)) {
      return last.details();
    }
    Map<String, String> details = new TreeMap<>(last.details());
    details.put(DetailKeys.MAY_BE_OLD, "true");
    return details;
  }

  private boolean showsReplacedVersion(Snapshot snapshot) {
    return snapshot.subject().isOperator()
        && snapshot
            .valueOf(Names.VERSION)
            .filter(reading -> replacedVersions.contains(reading.state().value()))
            .isPresent();
  }

  /** The versions in ClusterVersion's history that a completed upgrade has replaced. */
  private static Set<String> replacedVersions(ClusterEvidence dossier) {
    return dossier
        .all(UpdateEntry.class)
        .max(Comparator.comparing(UpdateEntry::started))
        .filter(UpdateEntry::completed)
        .stream()
        .flatMap(
            last ->
                dossier
                    .all(UpdateEntry.class)
                    .map(UpdateEntry::version)
                    .filter(version -> !version.equals(last.version())))
        .collect(Collectors.toSet());
  }

  /** Adds the derived signals that need no other subject. */
  private History withOwnSignals(History history) {
    return switch (history.subject().kind().apiName()) {
      case "ClusterServiceVersion" ->
          history.withSignal(Names.FAILS_EVERY, csvs.failsEvery(history));
      case "ClusterObjectSet" ->
          history.withSignal(
              Names.OVERDUE,
              setting.snapshots().of(history.subject()).stream()
                  .reduce((older, newer) -> newer)
                  .map(
                      last ->
                          OverdueSignal.overdue(last.snapshot())
                              .during(
                                  history
                                      .alive()
                                      .and(
                                          Truth.during(
                                              new Span(
                                                  Ticks.BEGINNING,
                                                  last.current()
                                                          || streamed.containsKey(history.subject())
                                                      ? setting.end()
                                                      : last.read() + 1)))))
                  .orElse(Signal.UNKNOWN));
      default -> history;
    };
  }

  private ReportedChanges.Row points(Subject subject, String signal) {
    List<Point> points = new ArrayList<>();
    for (Lifecycle event : lifecycles.getOrDefault(subject, List.of())) {
      if (event.created() && Names.isCondition(signal)) {
        points.add(
            Point.of(
                Ticks.of(event.at()),
                State.of(Names.ABSENT),
                Role.RESTATED,
                Basis.INFERRED,
                event.source()));
      }
    }
    // Two files' records of one creation must not put a condition's first value between them.
    for (int i = points.size() - 1; i > 0; i--) {
      if (points.get(i).at() - points.get(i - 1).at() <= setting.tolerance()) {
        points.remove(i);
      }
    }
    ReportedChanges.Row changes = notices.addTo(tracks.changes(subject, signal), subject, signal);
    points.addAll(signal.equals(Names.PHASE) ? csvs.points(subject) : changes.points());
    points.sort(Comparator.comparingLong(Point::at));
    SnapshotPoints merged = new SnapshotPoints(points, setting);
    notices.standings(subject, signal).forEach(merged::add);
    setting.snapshots().of(subject).forEach(placed -> merged.add(placed, signal));
    return new ReportedChanges.Row(merged.points(), changes.folded());
  }

  /**
   * An operator that progresses only to change its version is at rest until it says that it starts.
   */
  private Signal beforeVersionChange(Subject subject, String signal, ReportedChanges.Row row) {
    if (!subject.equals(setting.knowledge().progressesOnlyInUpgrades())
        || !signal.equals(Names.PROGRESSING)) {
      return Signal.UNKNOWN;
    }
    UpdateHistory history = UpdateHistory.of(setting.dossier());
    List<Segment> rests = new ArrayList<>();
    long lastRecord = Ticks.BEGINNING;
    for (Point point : row.points()) {
      long start = history.startFromRest(point.at()).orElse(Ticks.BEGINNING);
      if (point.told() == Channel.IMPLIED
          && point.value().equals(Names.TRUE)
          && lastRecord < start
          && start < point.at()) {
        rests.add(
            new Segment(
                new Span(start, point.at()),
                State.of(Names.FALSE),
                Basis.INFERRED,
                point.source()));
      }
      lastRecord =
          point.role() == Role.READ && point.value().equals(Names.FALSE) ? lastRecord : point.at();
    }
    return new Signal(rests);
  }

  private Truth alive(Subject subject, long firstRecord) {
    List<Lifecycle> events = lifecycles.getOrDefault(subject, List.of());
    long created =
        setting.snapshots().of(subject).stream()
            .flatMap(placed -> Stream.ofNullable(placed.snapshot().created()))
            .mapToLong(Ticks::of)
            .min()
            .orElse(Ticks.BEGINNING);
    // A record from well before the creation is of an earlier object of the same name.
    long first =
        firstRecord < created - setting.tolerance()
            ? Ticks.BEGINNING
            : Math.min(created, firstRecord);
    List<Span> lives = new ArrayList<>();
    long born =
        events.isEmpty()
            ? first
            : events.get(0).created()
                ? Ticks.FOREVER
                : first < Ticks.of(events.get(0).at()) ? first : Ticks.BEGINNING;
    for (Lifecycle event : events) {
      if (event.created()) {
        born = Math.min(born, Ticks.of(event.at()));
      } else {
        lives.add(new Span(born, Ticks.lastOf(event.at())));
        born = Ticks.FOREVER;
      }
    }
    lives.add(new Span(born, Ticks.FOREVER));
    return Truth.during(lives);
  }

  /** Without a snapshot or a complete watch, the last state is there but is not known. */
  private Truth capture(Subject subject) {
    Optional<Placed> current = setting.snapshots().current(subject);
    if (current.isPresent()) {
      return Truth.during(Span.tick(current.get().read()));
    }
    return setting
        .phases()
        .last()
        .filter(phase -> phase.watchesAll() && subject.isMonitored())
        .map(phase -> Truth.during(Span.tick(phase.span().to() - 1)))
        .orElseGet(() -> Truth.during(Span.tick(setting.end() - 1)).atMost(Truth.UNKNOWN));
  }

  private Truth newness(History history) {
    List<Long> births =
        history.alive().spans(Truth.SURE).stream()
            .map(Span::from)
            .filter(at -> at > Ticks.BEGINNING)
            .toList();
    long grace = Ticks.of(setting.knowledge().newFor());
    Truth young = Truth.during(births.stream().map(at -> new Span(at, at + grace)).toList());
    Truth born = Truth.during(births.stream().map(Span::tick).toList());
    return born.latchedUntil(history.signal(Names.AVAILABLE).is(Names.TRUE)).and(young);
  }
}
