package io.holdfast.derive.signals;

import static java.util.Objects.requireNonNull;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.merge.MonitorChanges;
import io.holdfast.derive.merge.Point;
import io.holdfast.derive.merge.Point.Role;
import io.holdfast.derive.signals.Derivation.Addition;
import io.holdfast.derive.upgrade.Upgrades;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Lifecycle;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.recording.CvoMessage;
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
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The signals {@code monitor:...}: what CI's monitor recorded, as openshift/origin reads it. No
 * snapshot, event or log adds to them, and no record means that all was well.
 */
final class MonitorSignals extends DerivationStep {
  private static final String AVAILABLE = Names.MONITOR + Names.AVAILABLE;
  private static final String DEGRADED = Names.MONITOR + Names.DEGRADED;
  private static final String PROGRESSING = Names.MONITOR + Names.PROGRESSING;
  private static final String FAILING = Names.MONITOR + Names.FAILING;
  private static final String WAITING_ON = "waiting on ";

  MonitorSignals() {
    super(
        Set.of(Names.UPGRADE, EXPECTED_OPERATORS),
        Set.of(
            AVAILABLE,
            DEGRADED,
            PROGRESSING,
            FAILING,
            Names.MONITOR_ANY,
            Names.MONITOR_WAIT,
            Names.MONITOR_SLOW,
            Names.MONITOR_FAILED,
            Names.SUITE_UPGRADE));
  }

  @Override
  Stream<Addition> derive(Derivation soFar) {
    Records records = new Records(soFar.context(), soFar.upgrades());
    List<Addition> additions = new ArrayList<>();
    additions.add(Addition.window(Names.SUITE_UPGRADE, new Window(records.inside, List.of())));
    for (Subject subject : soFar.histories().keySet()) {
      Map<String, Signal> signals =
          subject.equals(Subject.CLUSTER_VERSION)
              ? records.ofClusterVersion()
              : subject.isOperator() ? records.ofOperator(subject) : Map.of();
      signals.forEach((name, signal) -> additions.add(Addition.signal(subject, name, signal)));
    }
    records
        .ofOperator(soFar.unseenOperator().subject())
        .forEach((name, signal) -> additions.add(Addition.unseenOperatorSignal(name, signal)));
    return additions.stream();
  }

  /** The monitor's records, merged across files. */
  private static final class Records {
    private final DerivationContext context;
    private final SuiteWindow suite;
    private final Truth inside;
    private final MonitorChanges monitorChanges;
    private final List<Point> cvoProgress;
    private final List<Point> cvoFailing;
    private final Map<Subject, List<Lifecycle>> lifecycles;

    Records(DerivationContext context, Upgrades upgrades) {
      this.context = context;
      this.suite = new SuiteWindow(context, upgrades);
      this.inside = suite.truth();
      this.monitorChanges = new MonitorChanges(context, List.of(Via.MONITOR, Via.RESTATEMENT));
      this.cvoProgress = monitorChanges.changes(Subject.CLUSTER_VERSION, Names.PROGRESSING);
      this.cvoFailing = edges(Subject.CLUSTER_VERSION, Names.FAILING);
      this.lifecycles =
          context.all(Lifecycle.class).collect(Collectors.groupingBy(Lifecycle::subject));
    }

    Map<String, Signal> ofClusterVersion() {
      return Map.of(
          FAILING,
          perRun(run -> held(cvoFailing, run.span()), Names.FALSE, Extent.COMPLETE),
          Names.MONITOR_FAILED,
          perRun(run -> whole(run, suite.failed(run)), Names.FALSE, Extent.SPANS));
    }

    Map<String, Signal> ofOperator(Subject operator) {
      List<Point> progress = edges(operator, Names.PROGRESSING);
      Function<MonitorRun, List<Segment>> progressing =
          run -> windows(run).flatMap(window -> held(progress, window).stream()).toList();
      return Map.of(
          AVAILABLE,
          spans(operator, Names.AVAILABLE),
          DEGRADED,
          spans(operator, Names.DEGRADED),
          PROGRESSING,
          perRun(progressing, Names.NONE, Extent.SPANS),
          Names.MONITOR_ANY,
          perRun(run -> whole(run, hasRecord(operator, run)), Names.FALSE, Extent.SPANS),
          Names.MONITOR_WAIT,
          perRun(run -> waits(operator, run), Names.NONE, Extent.COMPLETE),
          Names.MONITOR_SLOW,
          perRun(run -> slow(operator, run), Names.FALSE, Extent.COMPLETE));
    }

    /** Returns what each run recorded, and {@code quiet} elsewhere if its extent is enough. */
    private Signal perRun(
        Function<MonitorRun, List<Segment>> recorded, String quiet, Extent needed) {
      List<Segment> segments = new ArrayList<>();
      for (MonitorRun run : context.runs().monitors()) {
        Signal rest =
            run.extent().compareTo(needed) > 0
                ? Signal.UNKNOWN
                : constant(run.span(), new State(quiet, "", ""), Basis.INFERRED, run.source());
        segments.addAll(new Signal(recorded.apply(run)).orElse(rest).segments());
      }
      return new Signal(segments);
    }

    /** An abnormal span keeps its first state. A later abnormal change in it lasts one tick. */
    private Signal spans(Subject operator, String condition) {
      String good = requireNonNull(context.knowledge().normal(operator, condition));
      List<Point> edges = edges(operator, condition);
      return perRun(run -> spans(edges, good, run), good, Extent.SPANS);
    }

    private static List<Segment> spans(List<Point> edges, String good, MonitorRun run) {
      List<Segment> segments = new ArrayList<>();
      Segment opening = null;
      for (Segment edge : held(edges, run.span())) {
        if (edge.is(good) && segments.isEmpty() && edge.span().from() > run.span().from()) {
          State guess =
              new State(requireNonNull(Names.opposite(good)), Names.UNKNOWN, Names.UNKNOWN);
          Span before = new Span(run.span().from(), edge.span().from());
          segments.add(new Segment(before, guess, Basis.INFERRED, edge.source()));
        }
        Span rest = new Span(edge.span().from() + 1, edge.span().to());
        if (opening == null || edge.is(good) || rest.isEmpty()) {
          segments.add(edge);
        } else {
          segments.addAll(List.of(edge.over(Span.tick(edge.span().from())), opening.over(rest)));
        }
        opening = edge.is(good) ? null : Objects.requireNonNullElse(opening, edge);
      }
      return segments;
    }

    /** Returns Now while the CVO reports that it waits on the operator, and Between in the gaps. */
    private List<Segment> waits(Subject operator, MonitorRun run) {
      List<Segment> messages = held(cvoProgress, run.span());
      List<Segment> waits = new ArrayList<>();
      // A span ends at the next record, so the last message makes none.
      for (Segment message : messages.subList(0, Math.max(0, messages.size() - 1))) {
        String text = Objects.toString(message.state().message(), "");
        int names = text.lastIndexOf(WAITING_ON);
        if (names >= 0
            && message.is(Names.TRUE)
            && inside.min(message.span()) > 0
            && List.of(text.substring(names + WAITING_ON.length()).split(", ", -1))
                .contains(operator.name())) {
          long from = message.span().from();
          Span gap =
              new Span(waits.isEmpty() ? from : waits.get(waits.size() - 1).span().to(), from);
          if (!gap.isEmpty()) {
            waits.add(new Segment(gap, State.of("Between"), Basis.INFERRED, message.source()));
          }
          State now = new State("Now", null, text);
          waits.add(new Segment(message.span(), now, Basis.OBSERVED, message.source()));
        }
      }
      return waits;
    }

    private List<Segment> slow(Subject operator, MonitorRun run) {
      List<Segment> slow = new ArrayList<>();
      for (Segment failing : held(cvoFailing, run.span())) {
        List<String> message = List.of(Objects.toString(failing.state().message(), ""));
        if (failing.is(Names.UNKNOWN)
            && CvoMessage.SLOW.equals(CvoMessage.operatorStates(message).get(operator.name()))) {
          State state = State.of(Names.TRUE).filledFrom(failing.state());
          slow.add(new Segment(failing.span(), state, Basis.OBSERVED, failing.source()));
        }
      }
      return slow;
    }

    private boolean hasRecord(Subject operator, MonitorRun run) {
      return Stream.concat(
              monitorChanges.signals(operator).stream()
                  .flatMap(signal -> edges(operator, signal).stream())
                  .map(Point::at),
              lifecycles.getOrDefault(operator, List.of()).stream()
                  .map(event -> Ticks.of(event.at())))
          .anyMatch(at -> run.span().contains(at) && inside.at(at) > 0);
    }

    private Stream<Span> windows(MonitorRun run) {
      return inside.spans(Truth.SURE, run.span()).stream();
    }

    private List<Point> edges(Subject subject, String signal) {
      return monitorChanges.changes(subject, signal).stream()
          .filter(point -> point.role() != Role.RESTATED && point.role() != Role.LOST)
          .toList();
    }

    private static List<Segment> whole(MonitorRun run, boolean holds) {
      return holds
          ? List.of(new Segment(run.span(), State.of(Names.TRUE), Basis.OBSERVED, run.source()))
          : List.of();
    }

    /** Extends each point to the next or to the span's end. Simultaneous ones keep their order. */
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
}
