package io.holdfast.replay;

import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.History;
import io.holdfast.recording.PodInterval;
import io.holdfast.recording.Recording;
import io.holdfast.replay.Episode.Answer;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Simulates an OLM that keeps a CSV's phase while its APIService is down and a new pod starts. */
final class DisruptionTolerance {
  private static final String STILL_OPEN = "it was still open when the record ended";

  private final Recording recording;
  private final OpenShiftKnowledge.Pods pods;
  private final OpenShiftKnowledge.WhatIfs knowledge;
  private final List<Episode> episodes = new ArrayList<>();
  private Recording after;

  /** {@code start} is when the episode would begin instead: its end if never, null if undecided. */
  private record Decision(Span span, @Nullable Long start, String note) {}

  DisruptionTolerance(Recording recording) {
    this.recording = recording;
    this.pods = recording.knowledge().pods();
    this.knowledge = recording.knowledge().whatIfs();
    this.after = recording;
  }

  ReplayResult apply() {
    Map<String, List<Decision>> byCsv = new HashMap<>();
    for (History csv : recording.subjects().values()) {
      Signal phase = csv.signal(Names.PHASE);
      Truth failed =
          phase.test(
              state ->
                  state.value().equals(Names.FAILED) && isApiServiceDown(state.messageOrEmpty()));
      Truth ended = phase.is(Names.SUCCEEDED).atLeast(Truth.SURE).or(phase.known().not());
      for (Span span :
          Episode.spans(recording, csv.subject(), failed.atLeast(Truth.SURE).latchedUntil(ended))) {
        Decision decision = decide(csv, span);
        byCsv.computeIfAbsent(csv.subject().id(), id -> new ArrayList<>()).add(decision);
        rewrite(csv.subject(), Names.PHASE, Names.SUCCEEDED, span, decision);
      }
    }
    knowledge
        .mirrors()
        .forEach((csv, name) -> mirror(Subject.operator(name), byCsv.getOrDefault(csv, List.of())));
    return new ReplayResult(after, episodes);
  }

  private boolean isApiServiceDown(String message) {
    return knowledge.apiServiceDown().matcher(message).find();
  }

  /** Applies the decisions on a CSV to the ClusterOperator whose conditions follow that CSV. */
  private void mirror(Subject operator, List<Decision> csvDecisions) {
    Truth unavailable = recording.signal(operator, Names.AVAILABLE).is(Names.FALSE);
    Truth progressing = recording.signal(operator, Names.PROGRESSING).is(Names.TRUE);
    long slack = Ticks.of(pods.togetherWithin());
    for (Span span : Episode.spans(recording, operator, unavailable, progressing)) {
      Span around = new Span(span.from() - slack, span.to() + slack);
      Decision decision =
          csvDecisions.stream()
              .filter(known -> known.span().overlaps(around))
              .findFirst()
              .orElseGet(() -> decideWithoutCsv(recording.history(operator), span, around));
      for (Span part : unavailable.spans(Truth.SURE, span)) {
        rewrite(operator, Names.AVAILABLE, Names.TRUE, part, decision);
      }
      for (Span part : progressing.spans(Truth.SURE, span)) {
        rewrite(operator, Names.PROGRESSING, Names.FALSE, part, decision);
      }
    }
  }

  /**
   * The operator's episode stands in for its CSV's, unless an update or another fault caused it.
   */
  private Decision decideWithoutCsv(History operator, Span span, Span around) {
    List<Segment> versions = operator.signal(Names.VERSION).within(around);
    if (versions.stream().map(Segment::value).distinct().count() > 1) {
      return new Decision(span, span.from(), "its version changes");
    }
    return operator.signal(Names.AVAILABLE).within(span).stream()
            .map(segment -> segment.state().messageOrEmpty())
            .anyMatch(message -> message.contains("phase Failed") && !isApiServiceDown(message))
        ? new Decision(span, span.from(), "it has another cause")
        : decide(operator, span);
  }

  private Decision decide(History history, Span span) {
    boolean open = span.to() >= recording.end();
    Signal poolsProgressing =
        recording.signal(recording.knowledge().nodes().operator(), Names.PROGRESSING);
    boolean nodesUpdate =
        recording.window(Names.NODE_UPDATE).truth().at(span.from()) > 0
            || poolsProgressing.is(Names.TRUE).at(span.from()) >= Truth.SURE;
    Truth disrupted = history.windows().get(Names.POD_DISRUPTION);
    boolean noPodMoved = disrupted != null && disrupted.at(span.from()) < 0;
    // If nodes update and none of the subject's pods ever moves, the recording lacks its pods.
    if (history.pods().stream().anyMatch(pod -> pod.span().overlaps(span))
        || (noPodMoved && !(nodesUpdate && history.pods().isEmpty()))) {
      return decideFromPods(history.pods(), span, open);
    }
    if (!nodesUpdate) {
      return new Decision(span, null, "no pod and no node update is on record");
    }
    String estimate = "an estimate: no pod is on record, and one is taken to have been starting";
    if (span.longerThan(pods.startingFor())) {
      return new Decision(span, span.from() + Ticks.of(pods.startingFor()), estimate);
    }
    return open ? new Decision(span, null, STILL_OPEN) : new Decision(span, span.to(), estimate);
  }

  private Decision decideFromPods(List<PodInterval> intervals, Span span, boolean open) {
    List<Span> tolerated = tolerated(intervals).spans(Truth.SURE, span);
    if (tolerated.isEmpty() || tolerated.get(0).from() != span.from()) {
      return new Decision(span, span.from(), "no young pod was coming up");
    }
    Span rest = new Span(tolerated.get(0).to(), span.to());
    if (open && rest.isEmpty()) {
      return new Decision(span, null, STILL_OPEN);
    }
    // Once the pod is ready the APIService is back, and the rest of the episode was the reinstall.
    boolean recovered =
        !open
            && !rest.longerThan(pods.togetherWithin())
            && intervals.stream()
                .filter(
                    pod ->
                        pod.transition() == PodTransition.CREATED && pod.span().to() == rest.from())
                .anyMatch(pod -> pod.span().length().compareTo(pods.startingFor()) < 0);
    return new Decision(span, recovered || rest.length().isZero() ? span.to() : rest.from(), "");
  }

  /** OLM tolerates only young pods: one that starts and has not failed, or one that terminates. */
  private Truth tolerated(List<PodInterval> intervals) {
    List<Span> spans = new ArrayList<>();
    for (PodInterval start :
        intervals.stream().filter(pod -> pod.transition() == PodTransition.CREATED).toList()) {
      Span starting = start.span();
      Span young = new Span(starting.from(), starting.from() + Ticks.of(pods.startingFor()));
      for (PodInterval pod :
          intervals.stream().filter(one -> one.name().equals(start.name())).toList()) {
        if (pod.transition() == PodTransition.FAULT) {
          starting = starting.intersect(Span.before(pod.span().from()));
        } else if (pod.transition() == PodTransition.LEAVING
            || pod.transition() == PodTransition.EVICTED) {
          spans.add(pod.span().intersect(young));
        }
      }
      spans.add(starting);
    }
    return Truth.during(spans);
  }

  /**
   * Adds one signal's episode, and gives the signal its good value until the episode's new start.
   */
  private void rewrite(Subject subject, String name, String good, Span span, Decision decision) {
    Long start = decision.start();
    long from = span.from();
    Answer answer = Answer.UNDECIDED;
    if (start != null) {
      if (start == decision.span().to()) {
        from = span.to();
      } else if (start != decision.span().from()) {
        from = Math.max(from, Math.min(start, span.to()));
      }
      answer =
          from == span.from() ? Answer.KEPT : from == span.to() ? Answer.REMOVED : Answer.SHORTENED;
    }
    Span gone = new Span(span.from(), from);
    boolean open = span.to() >= recording.end();
    episodes.add(
        new Episode(
            WhatIf.RIDE_OUT, subject, name, span, open, answer, gone.length(), decision.note()));
    for (String copy : subject.isOperator() ? List.of(name, Names.MONITOR + name) : List.of(name)) {
      Signal signal = after.signal(subject, copy);
      List<Segment> skipped = gone.isEmpty() ? List.of() : signal.within(gone);
      List<Segment> replacements = new ArrayList<>();
      if (!skipped.isEmpty()) {
        replacements.add(Episode.replacement(gone, good, skipped.get(0).source()));
      }
      // The skipped transitions all happen at the new start, one tick each, if any time is left.
      for (int i = 0; i < skipped.size() && from + i < span.to(); i++) {
        replacements.add(skipped.get(i).over(Span.tick(from + i)));
      }
      after = after.with(subject, copy, signal.overlaid(replacements));
    }
  }
}
