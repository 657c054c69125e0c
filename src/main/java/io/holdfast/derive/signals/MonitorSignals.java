package io.holdfast.derive.signals;

import static java.util.Objects.requireNonNull;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.merge.MonitorChanges;
import io.holdfast.derive.merge.Point;
import io.holdfast.derive.merge.Point.Role;
import io.holdfast.derive.upgrade.Upgrades;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Lifecycle;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.recording.CvoMessage;
import io.holdfast.recording.History;
import io.holdfast.recording.Window;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The signals {@code monitor:...}: what CI's monitor recorded, as openshift/origin reads it. No
 * snapshot, event or log adds to them, and no record means that all was well.
 */
public final class MonitorSignals {
  private static final String WAITING_ON = "waiting on ";

  private final DerivationContext setting;
  private final SuiteWindow suite;
  private final Truth inside;
  private final MonitorChanges tracks;
  private final List<Point> cvoProgress;
  private final List<Point> cvoFailing;
  private final Map<Subject, List<Lifecycle>> lifecycles;

  public MonitorSignals(DerivationContext setting, Upgrades upgrades) {
    this.setting = setting;
    this.suite = new SuiteWindow(setting, upgrades);
    this.inside = suite.truth();
    this.tracks = new MonitorChanges(setting, List.of(Via.MONITOR, Via.RESTATEMENT));
    this.cvoProgress = tracks.changes(Subject.CLUSTER_VERSION, Names.PROGRESSING);
    this.cvoFailing = edges(Subject.CLUSTER_VERSION, Names.FAILING);
    this.lifecycles =
        setting.dossier().all(Lifecycle.class).collect(Collectors.groupingBy(Lifecycle::subject));
  }

  public Window window() {
    return new Window(inside, List.of());
  }

  public History addTo(History history) {
    Subject subject = history.subject();
    if (subject.equals(Subject.CLUSTER_VERSION)) {
      return history
          .withSignal(
              Names.MONITOR + Names.FAILING,
              perPhase(phase -> held(cvoFailing, phase.span()), Names.FALSE, Extent.COMPLETE))
          .withSignal(
              Names.MONITOR_FAILED,
              perPhase(phase -> whole(phase, suite.failed(phase)), Names.FALSE, Extent.SPANS));
    }
    if (!subject.isOperator()) {
      return history;
    }
    List<Point> progress = edges(subject, Names.PROGRESSING);
    return history
        .withSignal(Names.MONITOR + Names.AVAILABLE, spans(subject, Names.AVAILABLE))
        .withSignal(Names.MONITOR + Names.DEGRADED, spans(subject, Names.DEGRADED))
        .withSignal(
            Names.MONITOR + Names.PROGRESSING,
            perPhase(
                phase -> windows(phase).flatMap(window -> held(progress, window).stream()).toList(),
                Names.NONE,
                Extent.SPANS))
        .withSignal(
            Names.MONITOR_ANY,
            perPhase(phase -> whole(phase, isHeard(subject, phase)), Names.FALSE, Extent.SPANS))
        .withSignal(
            Names.MONITOR_WAIT,
            perPhase(phase -> waits(subject, phase), Names.NONE, Extent.COMPLETE))
        .withSignal(
            Names.MONITOR_SLOW,
            perPhase(phase -> slow(subject, phase), Names.FALSE, Extent.COMPLETE));
  }

  /** What each phase recorded, and the quiet value for the rest of a phase that is whole enough. */
  private Signal perPhase(
      Function<MonitorRun, List<Segment>> recorded, String quiet, Extent needed) {
    List<Segment> segments = new ArrayList<>();
    for (MonitorRun phase : suite.phases()) {
      Signal rest =
          phase.extent().compareTo(needed) > 0
              ? Signal.UNKNOWN
              : new Signal(
                  List.of(
                      new Segment(
                          phase.span(), new State(quiet, "", ""), Basis.INFERRED, phase.source())));
      segments.addAll(new Signal(recorded.apply(phase)).orElse(rest).segments());
    }
    return new Signal(segments);
  }

  /** A span keeps its first edge's state, and a later bad edge in it is judged for its instant. */
  private Signal spans(Subject operator, String condition) {
    String good = requireNonNull(setting.knowledge().normal(operator, condition));
    List<Point> edges = edges(operator, condition);
    return perPhase(
        phase -> {
          List<Segment> segments = new ArrayList<>();
          Segment opening = null;
          for (Segment edge : held(edges, phase.span())) {
            if (edge.is(good) && segments.isEmpty() && edge.span().from() > phase.span().from()) {
              State guess =
                  new State(requireNonNull(Names.opposite(good)), Names.UNKNOWN, Names.UNKNOWN);
              segments.add(
                  new Segment(
                      new Span(phase.span().from(), edge.span().from()),
                      guess,
                      Basis.INFERRED,
                      edge.source()));
            }
            Span rest = new Span(edge.span().from() + 1, edge.span().to());
            if (opening == null || edge.is(good) || rest.isEmpty()) {
              segments.add(edge);
            } else {
              segments.addAll(
                  List.of(edge.over(Span.tick(edge.span().from())), opening.over(rest)));
            }
            opening = edge.is(good) ? null : Objects.requireNonNullElse(opening, edge);
          }
          return segments;
        },
        good,
        Extent.SPANS);
  }

  /**
   * Now in each span in which the CVO says that it waits on an operator, and Between in their gaps.
   */
  private List<Segment> waits(Subject operator, MonitorRun phase) {
    List<Segment> said = held(cvoProgress, phase.span());
    List<Segment> waits = new ArrayList<>();
    // A span ends at the next record, so the last message makes none.
    for (Segment message : said.subList(0, Math.max(0, said.size() - 1))) {
      String text = Objects.toString(message.state().message(), "");
      int names = text.lastIndexOf(WAITING_ON);
      if (names >= 0
          && message.is(Names.TRUE)
          && inside.min(message.span()) > 0
          && List.of(text.substring(names + WAITING_ON.length()).split(", ", -1))
              .contains(operator.name())) {
        Span gap =
            new Span(
                waits.isEmpty() ? message.span().from() : waits.get(waits.size() - 1).span().to(),
                message.span().from());
        if (!gap.isEmpty()) {
          waits.add(new Segment(gap, State.of("Between"), Basis.INFERRED, message.source()));
        }
        waits.add(
            new Segment(
                message.span(), new State("Now", null, text), Basis.OBSERVED, message.source()));
      }
    }
    return waits;
  }

  private List<Segment> slow(Subject operator, MonitorRun phase) {
    return held(cvoFailing, phase.span()).stream()
        .filter(
            failing ->
                failing.is(Names.UNKNOWN)
                    && CvoMessage.SLOW.equals(
                        CvoMessage.named(List.of(Objects.toString(failing.state().message(), "")))
                            .get(operator.name())))
        .map(
            failing ->
                new Segment(
                    failing.span(),
                    new State(Names.TRUE, failing.state().reason(), failing.state().message()),
                    Basis.OBSERVED,
                    failing.source()))
        .toList();
  }

  private boolean isHeard(Subject operator, MonitorRun phase) {
    return Stream.concat(
            tracks.signals(operator).stream()
                .flatMap(signal -> edges(operator, signal).stream())
                .map(Point::at),
            lifecycles.getOrDefault(operator, List.of()).stream()
                .map(event -> Ticks.of(event.at())))
        .anyMatch(at -> phase.span().contains(at) && inside.at(at) > 0);
  }

  private Stream<Span> windows(MonitorRun phase) {
    return inside.spans(Truth.SURE, phase.span()).stream();
  }

  private List<Point> edges(Subject subject, String signal) {
    return tracks.changes(subject, signal).stream()
        .filter(point -> point.role() != Role.RESTATED && point.role() != Role.LOST)
        .toList();
  }

  private static List<Segment> whole(MonitorRun phase, boolean holds) {
    return holds
        ? List.of(new Segment(phase.span(), State.of(Names.TRUE), Basis.OBSERVED, phase.source()))
        : List.of();
  }

  /**
   * Each point in a span, up to the next or to the span's end. Those of one time keep their order.
   */
  private static List<Segment> held(List<Point> points, Span within) {
    List<Point> in = points.stream().filter(point -> within.contains(point.at())).toList();
    List<Segment> segments = new ArrayList<>();
    long from = Ticks.BEGINNING;
    for (int i = 0; i < in.size(); i++) {
      from = Math.max(from, in.get(i).at());
      long to = Math.max(from + 1, i + 1 < in.size() ? in.get(i + 1).at() : within.to());
      segments.add(
          new Segment(new Span(from, to), in.get(i).state(), Basis.OBSERVED, in.get(i).source()));
      from = to;
    }
    return segments;
  }
}
