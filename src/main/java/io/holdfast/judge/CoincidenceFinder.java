package io.holdfast.judge;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.NodeStep;
import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.recording.ContextIndex;
import io.holdfast.recording.History;
import io.holdfast.recording.PodInterval;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindInfo;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what coincided with a violation: what happened to the subject's pods, and to nodes.
 *
 * @param verb what the violation did at the start of its span, such as "began"
 */
record CoincidenceFinder(ContextIndex index, History history, Span span, String verb) {
  private static final int NODES_NAMED = 2;
  private static final Map<String, String> STEPS =
      Map.of(NodeStep.DRAIN, "draining", "Reboot", "rebooting");

  /** The disruptions of pods that are reported, the most informative first. */
  private static final List<PodTransition> DISRUPTIONS =
      List.of(
          PodTransition.EVICTED,
          PodTransition.LEAVING,
          PodTransition.UNREADY,
          PodTransition.CREATED,
          PodTransition.SHORT);

  /** {@code message} is the violation's own, which is not repeated. */
  List<Coincidence> find(@Nullable String message) {
    long lead = Ticks.of(index.recording().knowledge().pods().togetherWithin());
    Span near = new Span(span.from() - lead, span.from() + 1);
    Optional<PodInterval> disrupted =
        DISRUPTIONS.stream()
            .flatMap(
                transition ->
                    pods(transition, near, Integer.MAX_VALUE)
                        .max(Comparator.comparingLong(pod -> pod.span().from()))
                        .stream())
            .findFirst();
    boolean namesNodeStep =
        disrupted.flatMap(pod -> step(pod.node(), pod.span().from())).isPresent();
    Stream<Coincidence> ofCluster = new ClusterContext(index, history, span).find();
    Stream<Coincidence> own =
        Stream.of(
                pods(PodTransition.FAULT, span, 1).findFirst().map(this::fault),
                pods(PodTransition.ROLLOUT, near, 1).findFirst().map(this::rollout),
                disrupted.map(this::disruption),
                namesNodeStep ? Optional.<Coincidence>empty() : nodes(),
                olmState(message),
                missingRequirements())
            .flatMap(Optional::stream);
    return Stream.concat(own, ofCluster).toList();
  }

  private Stream<PodInterval> pods(PodTransition transition, Span during, int limit) {
    return index.pods(history, transition, during, limit).stream();
  }

  private Coincidence fault(PodInterval pod) {
    Span delay = new Span(span.from(), pod.span().from());
    String when =
        pod.span().from() <= span.from()
            ? " when it "
            : " from " + Durations.format(delay.length()) + " after it ";
    return new Coincidence("pod " + pod.name() + " was " + pod.cause() + when + verb, pod.source());
  }

  private Coincidence rollout(PodInterval pod) {
    return new Coincidence(verb + " while " + pod.name() + " was rolling out", pod.source());
  }

  private Coincidence disruption(PodInterval pod) {
    Duration gap = new Span(pod.span().from(), span.from()).length();
    String when =
        gap.isZero() ? " in the second in which " : " " + Durations.format(gap) + " after ";
    String what =
        switch (pod.transition()) {
          case EVICTED -> "pod %s was evicted";
          case LEAVING -> "pod %s began to terminate";
          case UNREADY -> "pod %s became unready";
          case SHORT -> "Deployment %s lost its replicas";
          default -> "pod %s was created";
        };
    String text = verb + when + what.formatted(pod.name());
    if (!pod.node().isEmpty()) {
      text += (pod.transition() == PodTransition.EVICTED ? " from " : " on ") + pod.node();
      text += step(pod.node(), pod.span().from()).map(s -> ", which was " + activity(s)).orElse("");
    }
    return new Coincidence(text, pod.source());
  }

  /** The nodes that were updating, starting with the one whose step is the newest. */
  private Optional<Coincidence> nodes() {
    Subject own = history.subject();
    List<Map.Entry<String, Segment>> busy =
        own.is(Kind.NODE)
            ? step(own.name(), span.from()).map(step -> Map.entry(own.name(), step)).stream()
                .toList()
            : index.nodeSteps().latestAt(span.from(), NODES_NAMED);
    String named =
        busy.stream()
            .map(node -> "node " + node.getKey() + " was " + activity(node.getValue()))
            .collect(Collectors.joining(" and "));
    int more = own.is(Kind.NODE) ? 0 : index.nodeSteps().countAt(span.from()) - NODES_NAMED;
    String text = verb + " while " + named + (more > 0 ? ", with " + more + " more updating" : "");
    return busy.stream().findFirst().map(first -> new Coincidence(text, first.getValue().source()));
  }

  /** OLM often explains a fault in another state than the one that breaks the rule. */
  private Optional<Coincidence> olmState(@Nullable String ownMessage) {
    KindInfo kind = history.subject().kind().info();
    String signal = kind.phaseOnly() ? Names.PHASE : Names.AVAILABLE;
    Segment last = history.signal(signal).at(span.to() - 1);
    if (!kind.olm()
        || !kind.ownReader()
        || last == null
        || last.is(Names.TRUE)
        || last.is(Names.SUCCEEDED)) {
      return Optional.empty();
    }
    String prefix =
        "last had " + signal + "=" + last.value() + " (" + last.state().reason() + "): ";
    return Optional.ofNullable(last.state().message())
        .filter(message -> !message.isEmpty() && !message.equals(ownMessage))
        .map(message -> new Coincidence(prefix + message, last.source()));
  }

  /** A CSV lists its requirements only as they are at the capture. */
  private Optional<Coincidence> missingRequirements() {
    String missing = history.detail(DetailKeys.MISSING);
    return history
        .signal(Names.PHASE)
        .last()
        .filter(last -> !missing.isEmpty() && last.span().overlaps(span))
        .map(last -> new Coincidence("missing: " + missing, last.source()));
  }

  private Optional<Segment> step(String node, long at) {
    return Optional.ofNullable(
            index.recording().signal(Subject.of(Kind.NODE, node), Names.UPDATE).at(at))
        .filter(step -> !step.is(Names.NONE));
  }

  private static String activity(Segment step) {
    return STEPS.getOrDefault(step.value(), "updating");
  }
}
