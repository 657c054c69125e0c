package io.holdfast.derive;

import static java.util.Objects.requireNonNull;

import io.holdfast.derive.Phases.Phase;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.History;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Observation.NodeStep;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import io.holdfast.timeline.Window;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Each node's signal {@code update}, and the window {@code node-update} over all of them. */
final class NodeUpdates {
  private final Setting setting;
  private final List<Span> unfinished = new ArrayList<>();

  NodeUpdates(Setting setting) {
    this.setting = setting;
  }

  Window addTo(SortedMap<Subject, History> subjects) {
    Map<String, List<NodeStep>> byNode =
        setting
            .dossier()
            .all(NodeStep.class)
            .sorted(Comparator.comparing(NodeStep::from))
            .collect(Collectors.groupingBy(NodeStep::node, TreeMap::new, Collectors.toList()));
    List<Window.Stretch> stretches = new ArrayList<>();
    for (Map.Entry<String, List<NodeStep>> node : byNode.entrySet()) {
      int before = unfinished.size();
      Signal busy = busy(node.getValue());
      for (Span span : busy.known().stretches(Truth.SURE)) {
        stretches.add(
            new Window.Stretch(
                span, Basis.OBSERVED, requireNonNull(busy.at(span.from())).source()));
      }
      if (!busy.segments().isEmpty()) {
        Subject subject = Subject.of(Kind.NODE, node.getKey());
        Truth quiet = Truth.during(unfinished.subList(before, unfinished.size())).not();
        History history =
            subjects.getOrDefault(
                subject,
                new History(
                    subject,
                    new TreeMap<>(),
                    Signal.UNKNOWN,
                    Truth.constant(Truth.TRUE),
                    Map.of(),
                    true));
        subjects.put(
            subject, history.withSignal(Names.UPDATE, busy.orElse(watchedIdle().during(quiet))));
      }
    }
    stretches.sort(Comparator.comparingLong(stretch -> stretch.span().from()));
    Truth unknown = setting.phases().where(Phase::nodes).not().or(Truth.during(unfinished));
    return Window.of(stretches, unknown.atMost(Truth.UNKNOWN));
  }

  private Signal watchedIdle() {
    return new Signal(
        setting.phases().list().stream()
            .filter(Phase::nodes)
            .map(
                phase ->
                    new Segment(phase.span(), State.of(Names.NONE), Basis.INFERRED, phase.source()))
            .toList());
  }

  /**
   * A monitor computes its spans from the instants, so those count only for a node with no span.
   */
  private Signal busy(List<NodeStep> steps) {
    List<NodeStep> spans = steps.stream().filter(step -> step.to() != null).toList();
    if (spans.isEmpty()) {
      return fromInstants(steps);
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

  /** Each step lasts until the next. After the last, if it is no end, the time is unknown. */
  private Signal fromInstants(List<NodeStep> steps) {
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
          unfinished.add(new Span(span.to(), Ticks.FOREVER));
        }
      }
    }
    return new Signal(segments).joined();
  }
}
