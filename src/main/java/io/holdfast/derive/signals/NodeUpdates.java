package io.holdfast.derive.signals;

import static java.util.Objects.requireNonNull;

import io.holdfast.derive.coverage.MonitorRuns;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.signals.Derivation.Addition;
import io.holdfast.evidence.Observation.NodeStep;
import io.holdfast.recording.Window;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Each node's signal {@code update}, and the window {@code node-update} over all of them. */
final class NodeUpdates extends DerivationStep {
  NodeUpdates() {
    super(Set.of(Names.UPDATE), Set.of(Names.UPDATE, Names.NODE_UPDATE));
  }

  @Override
  Stream<Addition> derive(Derivation soFar) {
    MonitorRuns runs = soFar.context().runs();
    Map<Subject, List<NodeStep>> byNode = new TreeMap<>();
    soFar.histories(Kind.NODE).forEach(node -> byNode.put(node.subject(), new ArrayList<>()));
    for (NodeStep step :
        soFar.context().all(NodeStep.class).sorted(Comparator.comparing(NodeStep::from)).toList()) {
      byNode.computeIfAbsent(Subject.of(Kind.NODE, step.node()), n -> new ArrayList<>()).add(step);
    }
    List<Addition> additions = new ArrayList<>();
    List<Window.Part> parts = new ArrayList<>();
    Truth unknown = runs.where(MonitorRun::nodes).not();
    for (Map.Entry<Subject, List<NodeStep>> node : byNode.entrySet()) {
      List<Span> unfinished = new ArrayList<>();
      Signal shown = soFar.history(node.getKey()).signal(Names.UPDATE);
      Signal known = busy(node.getValue(), shown, unfinished).orElse(shown);
      Truth busy = known.test(state -> !state.value().equals(Names.NONE));
      for (Span span : busy.spans(Truth.SURE)) {
        FileLocation source = requireNonNull(known.at(span.from())).source();
        parts.add(new Window.Part(span, Basis.of(busy.min(span)), source));
      }
      if (!known.segments().isEmpty()) {
        Signal idle = watchedIdle(runs).during(Truth.during(unfinished).not());
        additions.add(Addition.signal(node.getKey(), Names.UPDATE, known.orElse(idle)));
      }
      unknown = unknown.or(Truth.during(unfinished));
    }
    parts.sort(Comparator.comparingLong(part -> part.span().from()));
    additions.add(
        Addition.window(Names.NODE_UPDATE, Window.of(parts, unknown.atMost(Truth.UNKNOWN))));
    return additions.stream();
  }

  private static Signal watchedIdle(MonitorRuns runs) {
    return new Signal(
        runs.stream()
            .filter(MonitorRun::nodes)
            .map(run -> new Segment(run.span(), State.of(Names.NONE), Basis.INFERRED, run.source()))
            .toList());
  }

  /** A monitor computes spans from single steps, so those count only for a node with no span. */
  private static Signal busy(List<NodeStep> steps, Signal shown, List<Span> unfinished) {
    List<NodeStep> spans = steps.stream().filter(step -> step.to() != null).toList();
    if (spans.isEmpty()) {
      return fromInstants(steps, shown, unfinished);
    }
    return fromSpans(spans, false).orElse(fromSpans(spans, true));
  }

  private static Signal fromSpans(List<NodeStep> spans, boolean whole) {
    List<Segment> segments = new ArrayList<>();
    long free = Ticks.BEGINNING;
    for (NodeStep step : spans) {
      Span span =
          new Span(Math.max(free, Ticks.of(step.from())), Ticks.of(requireNonNull(step.to())));
      if (step.step().equals(NodeStep.UPDATING) == whole && !span.isEmpty()) {
        segments.add(new Segment(span, State.of(step.step()), Basis.OBSERVED, step.source()));
        free = span.to();
      }
    }
    return new Signal(segments);
  }

  /**
   * Each step lasts until the next. After the last, if it is no end, the time is unknown, unless
   * the node's next snapshot shows it still busy.
   */
  private static Signal fromInstants(List<NodeStep> steps, Signal shown, List<Span> unfinished) {
    List<Segment> segments = new ArrayList<>();
    boolean announced = false;
    for (int i = 0; i < steps.size(); i++) {
      NodeStep step = steps.get(i);
      announced =
          step.step().equals(NodeStep.UPDATING) || (announced && !step.step().equals(Names.NONE));
      String value =
          step.step().equals(NodeStep.STARTED)
              ? announced ? NodeStep.UPDATING : Names.NONE
              : step.step();
      long from = Ticks.of(step.from());
      Span span =
          new Span(from, i + 1 < steps.size() ? Ticks.of(steps.get(i + 1).from()) : from + 1);
      if (!value.equals(Names.NONE) && !span.isEmpty()) {
        segments.add(new Segment(span, State.of(value), Basis.OBSERVED, step.source()));
        if (i + 1 == steps.size()) {
          Optional<Segment> next =
              shown.within(new Span(span.to(), Ticks.FOREVER)).stream().findFirst();
          Span rest =
              new Span(span.to(), next.map(seen -> seen.span().from()).orElse(Ticks.FOREVER));
          unfinished.add(rest);
          if (next.isPresent() && !next.get().is(Names.NONE) && !rest.isEmpty()) {
            segments.add(new Segment(rest, State.of(value), Basis.INFERRED, step.source()));
          }
        }
      }
    }
    return new Signal(segments).merged();
  }
}
