package io.holdfast.derive.signals;

import static java.util.Objects.requireNonNull;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.evidence.Observation.NodeStep;
import io.holdfast.recording.History;
import io.holdfast.recording.Window;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Each node's signal {@code update}, and the window {@code node-update} over all of them. */
public final class NodeUpdates {
  private final DerivationContext setting;
  private final List<Span> unfinished = new ArrayList<>();

  public NodeUpdates(DerivationContext setting) {
    this.setting = setting;
  }

  public Window addTo(SortedMap<Subject, History> subjects) {
    Map<Subject, List<NodeStep>> byNode =
        setting
            .dossier()
            .all(NodeStep.class)
            .sorted(Comparator.comparing(NodeStep::from))
            .collect(
                Collectors.groupingBy(
                    step -> Subject.of(Kind.NODE, step.node()), TreeMap::new, Collectors.toList()));
    subjects.keySet().stream()
        .filter(subject -> subject.is(Kind.NODE))
        .forEach(node -> byNode.putIfAbsent(node, List.of()));
    List<Window.Part> stretches = new ArrayList<>();
    byNode.forEach(
        (node, steps) -> {
          int before = unfinished.size();
          History history = subjects.getOrDefault(node, History.blank(node, true));
          Signal shown = history.signal(Names.UPDATE);
          Signal known = busy(steps, shown).orElse(shown);
          Truth busy = known.test(state -> !state.value().equals(Names.NONE));
          for (Span span : busy.spans(Truth.SURE)) {
            stretches.add(
                new Window.Part(
                    span,
                    Basis.of(busy.min(span)),
                    requireNonNull(known.at(span.from())).source()));
          }
          if (!known.segments().isEmpty()) {
            Truth quiet = Truth.during(unfinished.subList(before, unfinished.size())).not();
            subjects.put(
                node, history.withSignal(Names.UPDATE, known.orElse(watchedIdle().during(quiet))));
          }
        });
    stretches.sort(Comparator.comparingLong(stretch -> stretch.span().from()));
    Truth unknown = setting.phases().where(MonitorRun::nodes).not().or(Truth.during(unfinished));
    return Window.of(stretches, unknown.atMost(Truth.UNKNOWN));
  }

  private Signal watchedIdle() {
    return new Signal(
        setting.phases().list().stream()
            .filter(MonitorRun::nodes)
            .map(
                phase ->
                    new Segment(phase.span(), State.of(Names.NONE), Basis.INFERRED, phase.source()))
            .toList());
  }

  /**
   * A monitor computes its spans from the instants, so those count only for a node with no span.
   */
  private Signal busy(List<NodeStep> steps, Signal shown) {
    List<NodeStep> spans = steps.stream().filter(step -> step.to() != null).toList();
    if (spans.isEmpty()) {
      return fromInstants(steps, shown);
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
  private Signal fromInstants(List<NodeStep> steps, Signal shown) {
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
          next.filter(seen -> !seen.is(Names.NONE) && !rest.isEmpty())
              .ifPresent(
                  seen ->
                      segments.add(
                          new Segment(rest, State.of(value), Basis.INFERRED, step.source())));
        }
      }
    }
    return new Signal(segments).joined();
  }
}
