package io.holdfast.recording;

import io.holdfast.evidence.Input;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.SpanIndex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells what else happened at a time. Each index is built when it is first needed, and then serves
 * all violations.
 */
public final class ContextIndex {
  private final Recording recording;
  private final IdentityHashMap<History, Map<PodTransition, SpanIndex<PodInterval>>> pods =
      new IdentityHashMap<>();
  private @Nullable TroubleIndex trouble;
  private @Nullable SpanIndex<Map.Entry<String, Segment>> nodeSteps;
  private @Nullable Set<String> sampledPaths;

  public ContextIndex(Recording recording) {
    this.recording = recording;
  }

  public Recording recording() {
    return recording;
  }

  public synchronized List<Trouble> trouble(Span span) {
    if (trouble == null) {
      trouble = new TroubleIndex(recording);
    }
    return trouble.during(span);
  }

  /** The intervals of a subject's pods that overlap a span, the earliest first, up to a limit. */
  public synchronized List<PodInterval> pods(
      History history, PodTransition transition, Span span, int limit) {
    if (history.pods().isEmpty()) {
      return List.of();
    }
    return pods.computeIfAbsent(history, same -> new HashMap<>())
        .computeIfAbsent(
            transition,
            same ->
                new SpanIndex<>(
                    history.pods().stream()
                        .filter(pod -> pod.transition() == transition)
                        .map(pod -> new SpanIndex.Entry<>(pod.span(), pod))))
        .overlapping(span, limit);
  }

  /**
   * Each step of each node's update, with the node's name. Of steps that begin together, the first
   * name is the latest.
   */
  public synchronized SpanIndex<Map.Entry<String, Segment>> nodeSteps() {
    if (nodeSteps == null) {
      List<SpanIndex.Entry<Map.Entry<String, Segment>>> steps = new ArrayList<>();
      for (History history : recording.subjects().values()) {
        if (history.subject().is(Kind.NODE)) {
          for (Segment step : history.signal(Names.UPDATE).segments()) {
            if (!step.is(Names.NONE)) {
              steps.add(
                  new SpanIndex.Entry<>(step.span(), Map.entry(history.subject().name(), step)));
            }
          }
        }
      }
      Collections.reverse(steps);
      nodeSteps = new SpanIndex<>(steps.stream());
    }
    return nodeSteps;
  }

  /** Whether a segment was read from samples of a metric. */
  public synchronized boolean isSampled(Segment segment) {
    if (sampledPaths == null) {
      sampledPaths =
          recording.inputs().stream()
              .filter(input -> input.format() == InputFormat.METRICS)
              .map(Input::path)
              .collect(Collectors.toSet());
    }
    return sampledPaths.contains(segment.source().path());
  }
}
