package io.holdfast.report.chart;

import static java.util.Objects.requireNonNull;

import io.holdfast.judge.Result;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.FocusTime;
import io.holdfast.report.model.TimelineReport;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The content of a timeline chart: a band for each window, and a lane for each subject.
 *
 * @param extent the whole span that has something to show
 * @param focus the part that is shown first
 * @param moment the tick that the user asked about, if any
 */
public record Chart(
    Span extent, Span focus, @Nullable Long moment, List<Lane> bands, List<Lane> lanes) {
  /** The run level of an operator whose manifests name none. */
  private static final String DEFAULT_RUN_LEVEL = "50";

  private static final Duration MIN_EXTENT = Duration.ofMinutes(1);

  /**
   * Charts the subjects that were judged or are named as a cause, and what went on around them:
   * nodes, alerts, backends and the like.
   */
  public static Chart of(CheckReport report) {
    Recording recording = withExtraSubjects(report.recording());
    Set<Subject> subjects = new HashSet<>();
    Set<Subject> named = new HashSet<>();
    for (Result result : report.results()) {
      Subject subject = result.subject();
      if (subject != null && (!result.violations().isEmpty() || isReal(recording, subject))) {
        subjects.add(subject);
      }
      result.violations().forEach(violation -> named.addAll(violation.subjects()));
    }
    report.blame().causes().forEach(cause -> named.addAll(report.blame().subjectsOf(cause)));
    named.retainAll(recording.subjects().keySet());
    subjects.addAll(named);
    recording.subjects().values().stream()
        .map(History::subject)
        .filter(
            subject ->
                (subject.is(Kind.NODE) || subject.kind().info().extra())
                    && isReal(recording, subject))
        .forEach(subjects::add);
    return of(recording, subjects, named, report.results(), Span.ALWAYS);
  }

  /** Charts every subject. The {@code blamed} ones are never folded. */
  public static Chart of(Recording explained, Set<Subject> blamed) {
    Recording recording = withExtraSubjects(explained);
    List<Subject> subjects =
        recording.subjects().keySet().stream()
            .filter(subject -> blamed.contains(subject) || !recording.isOnlyContext(subject))
            .toList();
    return of(recording, subjects, blamed, List.of(), Span.ALWAYS);
  }

  public static Chart of(TimelineReport report) {
    Chart chart = of(report.recording(), report.subjects(), Set.of(), List.of(), report.time());
    return report.around() == null
        ? chart
        : new Chart(
            chart.extent.hull(report.time()),
            report.time(),
            report.around(),
            chart.bands,
            chart.lanes);
  }

  private static Recording withExtraSubjects(Recording recording) {
    return recording.plus(
        recording.extra().histories().values().stream().filter(History::seen).toList());
  }

  /** False for a subject that only stands for others, such as the alerts that never fired. */
  private static boolean isReal(Recording recording, Subject subject) {
    return !subject.isAll()
        && (!subject.kind().info().extra() || recording.history(subject).seen());
  }

  private static Chart of(
      Recording recording,
      Collection<Subject> subjects,
      Set<Subject> neverFolded,
      List<Result> results,
      Span selected) {
    Map<Subject, List<Result>> judged =
        results.stream()
            .filter(result -> result.subject() != null)
            .collect(Collectors.groupingBy(result -> requireNonNull(result.subject())));
    boolean aboutOperators = subjects.stream().anyMatch(Subject::isOperator);
    List<Lane> lanes = new ArrayList<>();
    for (Subject subject : subjects.stream().sorted(upgradeOrder(recording.knowledge())).toList()) {
      Lane lane = Lane.of(recording, subject, judged.getOrDefault(subject, List.of()));
      lanes.add(
          aboutOperators && !neverFolded.contains(subject) && isBackground(recording, subject, lane)
              ? lane.foldUnder(subject.kind().apiName())
              : lane);
    }
    List<Lane> bands = bands(recording);
    Span extent = extentOf(Stream.concat(bands.stream(), lanes.stream()), recording.end());
    Span unfolded =
        extentOf(
            Stream.concat(
                bands.stream(), lanes.stream().filter(lane -> lane.foldedUnder().isEmpty())),
            recording.end());
    Span focus = focus(recording, lanes, unfolded).intersect(selected);
    focus = focus.isEmpty() ? extent.intersect(selected) : focus;
    focus = focus.length().isZero() ? extent : focus;
    // Without this band, an install would look like an outage that no rule noticed.
    Stream<Lane> install =
        recording.install().overlaps(focus)
            ? Stream.of(Lane.band("install", Truth.during(recording.install())))
            : Stream.empty();
    return new Chart(extent, focus, null, Stream.concat(install, bands.stream()).toList(), lanes);
  }

  /** From the first change or violation in the lanes to the end of the recording. */
  private static Span extentOf(Stream<Lane> lanes, long end) {
    long start =
        lanes
            .flatMap(Lane::spans)
            .flatMapToLong(span -> LongStream.of(span.from(), span.to()))
            .filter(tick -> tick > Ticks.BEGINNING && tick <= end)
            .min()
            .orElse(end);
    return new Span(Math.min(start, end - Ticks.of(MIN_EXTENT)), end);
  }

  /** Plain Kubernetes has none of these windows, unless the user says when it upgraded. */
  private static List<Lane> bands(Recording recording) {
    Lane upgrade = Lane.band("upgrade", recording.window(Names.UPGRADE).truth());
    if (!recording.openShift()) {
      return upgrade.isQuiet(Span.ALWAYS) ? List.of() : List.of(upgrade);
    }
    Subject nodeOperator = recording.knowledge().nodes().operator();
    return List.of(
        upgrade,
        Lane.band(
            nodeOperator.name() + " progress",
            recording.signal(nodeOperator, Names.PROGRESSING).is(Names.TRUE)),
        Lane.band("node updates", recording.window(Names.NODE_UPDATE).truth()));
  }

  /** Beside operators, other subjects matter only if they show trouble. A node's reboot is none. */
  private static boolean isBackground(Recording recording, Subject subject, Lane lane) {
    Truth updating = recording.signal(subject, Names.UPDATE).is(Names.NONE).not();
    return !subject.isMonitored() && !lane.showsTrouble(updating);
  }

  /** The default focus, widened to touch each violation; the whole extent if there is none. */
  private static Span focus(Recording recording, List<Lane> lanes, Span extent) {
    return FocusTime.defaultFocus(recording)
        .map(
            windows ->
                lanes.stream()
                    .flatMap(lane -> lane.marks().stream())
                    .map(mark -> mark.violation().span())
                    .filter(span -> !span.overlaps(windows))
                    .map(
                        span ->
                            Span.tick(span.from() < windows.from() ? span.to() - 1 : span.from()))
                    .reduce(windows, Span::hull))
        .orElse(extent)
        .intersect(extent);
  }

  /** The order in which the CVO updates the operators, and then the other kinds. */
  private static Comparator<Subject> upgradeOrder(OpenShiftKnowledge knowledge) {
    Map<String, String> runLevels = knowledge.whatIfs().runLevels();
    return Comparator.comparing(Subject::kind)
        .thenComparing(subject -> !subject.isAll())
        .thenComparing(
            s -> s.isOperator() ? runLevels.getOrDefault(s.name(), DEFAULT_RUN_LEVEL) : "")
        .thenComparing(Comparator.naturalOrder());
  }
}
