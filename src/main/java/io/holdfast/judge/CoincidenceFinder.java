package io.holdfast.judge;

import io.holdfast.evidence.Observation.NodeStep;
import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.recording.History;
import io.holdfast.recording.PodInterval;
import io.holdfast.recording.Recording;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds what coincided with a violation: what happened to the subject's pods, and to nodes. */
record CoincidenceFinder(Recording recording, History subject) {
  private static final int NODES_NAMED = 2;
  private static final Map<String, String> STEPS =
      Map.of(NodeStep.DRAIN, "draining", "Reboot", "rebooting");

  /** The more telling first, where spells begin in the same second. */
  private static final List<PodTransition> MOVES =
      List.of(
          PodTransition.EVICTED,
          PodTransition.LEAVING,
          PodTransition.UNREADY,
          PodTransition.CREATED,
          PodTransition.SHORT);

  /** {@code verb} says what the violation did at the start of its span, such as "began". */
  List<Coincidence> of(Span span, String verb, @Nullable String message) {
    long at = span.from();
    List<Coincidence> found = new ArrayList<>();
    subject.pods().stream()
        .filter(spell -> spell.move() == PodTransition.FAULT && spell.span().overlaps(span))
        .findFirst()
        .ifPresent(
            fault ->
                found.add(
                    new Coincidence(
                        "pod "
                            + fault.name()
                            + " was "
                            + fault.cause()
                            + (fault.span().from() <= at
                                ? " when it " + verb
                                : " from "
                                    + Durations.format(new Span(at, fault.span().from()).length())
                                    + " after it "
                                    + verb),
                        fault.source())));
    Span near = new Span(at - Ticks.of(recording.knowledge().pods().togetherWithin()), at + 1);
    subject.pods().stream()
        .filter(spell -> spell.move() == PodTransition.ROLLOUT && spell.span().overlaps(near))
        .findFirst()
        .ifPresent(
            rollout ->
                found.add(
                    new Coincidence(
                        verb + " while " + rollout.name() + " was rolling out", rollout.source())));
    Optional<PodInterval> moved =
        subject.pods().stream()
            .filter(spell -> MOVES.contains(spell.move()) && spell.span().overlaps(near))
            .min(
                Comparator.comparingInt((PodInterval spell) -> MOVES.indexOf(spell.move()))
                    .thenComparingLong(spell -> -spell.span().from()));
    moved.ifPresent(
        spell ->
            found.add(
                new Coincidence(
                    verb + " " + after(spell.span().from(), at) + " " + words(spell),
                    spell.source())));
    if (moved.flatMap(spell -> step(spell.node(), spell.span().from())).isEmpty()) {
      nodes(at, verb).ifPresent(found::add);
    }
    ownState(span, message).ifPresent(found::add);
    return List.copyOf(found);
  }

  private String words(PodInterval spell) {
    String what =
        switch (spell.move()) {
          case EVICTED -> " was evicted";
          case LEAVING -> " began to terminate";
          case UNREADY -> " became unready";
          case SHORT -> " lost its replicas";
          default -> " was created";
        };
    String where =
        spell.node().isEmpty()
            ? ""
            : (spell.move() == PodTransition.EVICTED ? " from " : " on ")
                + spell.node()
                + step(spell.node(), spell.span().from())
                    .map(step -> ", which was " + word(step))
                    .orElse("");
    return (spell.move() == PodTransition.SHORT ? "Deployment " : "pod ")
        + spell.name()
        + what
        + where;
  }

  /** The nodes that were busy, the one whose step is the newest first. */
  private Optional<Coincidence> nodes(long at, String verb) {
    List<Map.Entry<String, Segment>> busy =
        recording.subjects().keySet().stream()
            .filter(
                node ->
                    node.is(Kind.NODE)
                        && (!subject.subject().is(Kind.NODE) || node.equals(subject.subject())))
            .flatMap(
                node -> step(node.name(), at).map(step -> Map.entry(node.name(), step)).stream())
            .sorted(Comparator.comparingLong(node -> -node.getValue().span().from()))
            .toList();
    String named =
        busy.stream()
            .limit(NODES_NAMED)
            .map(node -> "node " + node.getKey() + " was " + word(node.getValue()))
            .collect(Collectors.joining(" and "));
    return busy.stream()
        .findFirst()
        .map(
            first ->
                new Coincidence(
                    verb
                        + " while "
                        + named
                        + (busy.size() > NODES_NAMED
                            ? ", with " + (busy.size() - NODES_NAMED) + " more updating"
                            : ""),
                    first.getValue().source()));
  }

  /** OLM often puts the cause into another state than the one that breaks a rule. */
  private Optional<Coincidence> ownState(Span span, @Nullable String message) {
    Kind kind = subject.subject().kind();
    String signal = Kind.CLUSTER_SERVICE_VERSION.equals(kind) ? Names.PHASE : Names.AVAILABLE;
    boolean ofOlm =
        Kind.CLUSTER_SERVICE_VERSION.equals(kind)
            || Kind.CLUSTER_OBJECT_SET.equals(kind)
            || Kind.CLUSTER_EXTENSION.equals(kind);
    return Optional.ofNullable(subject.signal(signal).at(span.to() - 1))
        .filter(
            last ->
                ofOlm
                    && !last.is(Names.TRUE)
                    && !last.is(Names.SUCCEEDED)
                    && !Objects.toString(last.state().message(), "").isEmpty()
                    && !Objects.equals(last.state().message(), message))
        .map(
            last ->
                new Coincidence(
                    "last had "
                        + signal
                        + "="
                        + last.value()
                        + " ("
                        + last.state().reason()
                        + "): "
                        + last.state().message(),
                    last.source()));
  }

  private Optional<Segment> step(String node, long at) {
    return Optional.ofNullable(recording.signal(Subject.of(Kind.NODE, node), Names.UPDATE).at(at))
        .filter(step -> !step.is(Names.NONE));
  }

  private static String word(Segment step) {
    return STEPS.getOrDefault(step.value(), "updating");
  }

  private static String after(long earlier, long at) {
    Duration gap = new Span(earlier, at).length();
    return gap.isZero() ? "in the second in which" : Durations.format(gap) + " after";
  }
}
