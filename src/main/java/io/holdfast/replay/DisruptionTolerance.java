package io.holdfast.replay;

import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.History;
import io.holdfast.recording.PodInterval;
import io.holdfast.recording.Recording;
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
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** OLM keeps a CSV's phase while its APIService is away for as long as a young pod is coming up. */
final class DisruptionTolerance {
  private static final Pattern API_AWAY = Pattern.compile("(?i)apiServices not installed");

  private final Recording recording;
  private final OpenShiftKnowledge.Pods pods;
  private final List<Episode> episodes = new ArrayList<>();
  private Recording after;

  /** {@code start} is when the episode would begin instead: its end if never, null if undecided. */
  private record Decision(Span span, @Nullable Long start, String note) {}

  DisruptionTolerance(Recording recording) {
    this.recording = recording;
    this.pods = recording.knowledge().pods();
    this.after = recording;
  }

  ReplayResult apply() {
    Map<String, List<Decision>> byCsv = new HashMap<>();
    for (History csv : recording.subjects().values()) {
      Signal phase = csv.signal(Names.PHASE);
      Truth away =
          phase.test(
              state ->
                  state.value().equals(Names.FAILED)
                      && API_AWAY.matcher(Objects.toString(state.message(), "")).find());
      Truth down =
          away.atLeast(Truth.SURE)
              .latchedUntil(phase.is(Names.SUCCEEDED).atLeast(Truth.SURE).or(phase.known().not()));
      for (Span span : Episode.of(down, recording)) {
        Decision decision = decide(csv, span);
        byCsv.computeIfAbsent(csv.subject().id(), id -> new ArrayList<>()).add(decision);
        rewrite(csv.subject(), Names.PHASE, Names.SUCCEEDED, span, decision);
      }
    }
    recording
        .knowledge()
        .whatIfs()
        .mirrors()
        .forEach(
            (csv, operator) ->
                mirror(
                    recording.history(Subject.operator(operator)),
                    byCsv.getOrDefault(csv, List.of())));
    return new ReplayResult(after, episodes);
  }

  /**
   * The operator follows its CSV. Without the CSV, its own blips stand for it, but not its own
   * update.
   */
  private void mirror(History operator, List<Decision> ofCsv) {
    Truth unavailable = operator.signal(Names.AVAILABLE).is(Names.FALSE);
    Truth progressing = operator.signal(Names.PROGRESSING).is(Names.TRUE);
    long slack = Ticks.of(pods.togetherWithin());
    for (Span span : Episode.of(unavailable.or(progressing), recording)) {
      Span around = new Span(span.from() - slack, span.to() + slack);
      boolean updates =
          operator.signal(Names.VERSION).within(around).stream()
                  .map(Segment::value)
                  .distinct()
                  .count()
              > 1;
      boolean otherCause =
          operator.signal(Names.AVAILABLE).within(span).stream()
              .map(segment -> Objects.toString(segment.state().message(), ""))
              .anyMatch(
                  message -> message.contains("phase Failed") && !API_AWAY.matcher(message).find());
      Decision decision =
          ofCsv.stream()
              .filter(known -> known.span().overlaps(around))
              .findFirst()
              .orElseGet(
                  () ->
                      updates || otherCause
                          ? new Decision(
                              span,
                              span.from(),
                              updates ? "its version changes" : "it has another cause")
                          : decide(operator, span));
      unavailable
          .spans(Truth.SURE, span)
          .forEach(
              part -> rewrite(operator.subject(), Names.AVAILABLE, Names.TRUE, part, decision));
      progressing
          .spans(Truth.SURE, span)
          .forEach(
              part -> rewrite(operator.subject(), Names.PROGRESSING, Names.FALSE, part, decision));
    }
  }

  private Decision decide(History subject, Span span) {
    boolean open = span.to() >= recording.end();
    boolean nodes =
        recording.window(Names.NODE_UPDATE).truth().at(span.from()) > 0
            || recording
                    .signal(recording.knowledge().nodes().operator(), Names.PROGRESSING)
                    .is(Names.TRUE)
                    .at(span.from())
                >= Truth.SURE;
    boolean noneMoved =
        subject
                .windows()
                .getOrDefault(Names.POD_DISRUPTION, Truth.constant(Truth.UNKNOWN))
                .at(span.from())
            < 0;
    // A record in which nodes update and no pod of the subject ever moves lacks its pods.
    boolean podsKnown =
        subject.pods().stream().anyMatch(spell -> spell.span().overlaps(span))
            || (noneMoved && !(nodes && subject.pods().isEmpty()));
    if (!podsKnown) {
      boolean outlasts = span.longerThan(pods.startingFor());
      return !nodes
          ? new Decision(span, null, "no pod and no node update is on record")
          : open && !outlasts
              ? new Decision(span, null, "it was still open when the record ended")
              : new Decision(
                  span,
                  outlasts ? span.from() + Ticks.of(pods.startingFor()) : span.to(),
                  "an estimate: no pod is on record, and one is taken to have been starting");
    }
    long until =
        qualifying(subject).spans(Truth.SURE, span).stream()
            .filter(covered -> covered.from() == span.from())
            .map(Span::to)
            .findFirst()
            .orElse(span.from());
    // Once the pod is ready the APIService is back, and the rest was the reinstall.
    boolean recovered =
        until > span.from()
            && !open
            && !new Span(until, span.to()).longerThan(pods.togetherWithin())
            && subject.pods().stream()
                .anyMatch(
                    spell ->
                        spell.move() == PodTransition.CREATED
                            && spell.span().to() == until
                            && spell.span().length().compareTo(pods.startingFor()) < 0);
    return open && until >= span.to()
        ? new Decision(span, null, "it was still open when the record ended")
        : new Decision(
            span,
            (recovered || (new Span(until, span.to()).length().isZero() && until > span.from()))
                ? span.to()
                : until,
            until == span.from() ? "no young pod was coming up" : "");
  }

  /** OLM looks only at young pods: one that has not failed to start, or one that terminates. */
  private Truth qualifying(History subject) {
    List<Span> spans = new ArrayList<>();
    for (PodInterval birth :
        subject.pods().stream().filter(spell -> spell.move() == PodTransition.CREATED).toList()) {
      List<PodInterval> own =
          subject.pods().stream().filter(spell -> spell.name().equals(birth.name())).toList();
      long failed =
          own.stream()
              .filter(spell -> spell.move() == PodTransition.FAULT)
              .mapToLong(spell -> spell.span().from())
              .min()
              .orElse(Ticks.FOREVER);
      spans.add(birth.span().intersect(new Span(Ticks.BEGINNING, failed)));
      own.stream()
          .filter(
              spell ->
                  spell.move() == PodTransition.LEAVING || spell.move() == PodTransition.EVICTED)
          .forEach(
              spell ->
                  spans.add(
                      spell
                          .span()
                          .intersect(
                              new Span(
                                  birth.span().from(),
                                  birth.span().from() + Ticks.of(pods.startingFor())))));
    }
    return Truth.during(spans);
  }

  private void rewrite(Subject subject, String name, String good, Span span, Decision decision) {
    Long start = decision.start();
    long from =
        start == null
            ? span.from()
            : start == decision.span().to()
                ? span.to()
                : start == decision.span().from()
                    ? span.from()
                    : Math.max(span.from(), Math.min(start, span.to()));
    Span gone = new Span(span.from(), from);
    Episode.Answer answer =
        start == null
            ? Episode.Answer.UNDECIDED
            : gone.isEmpty()
                ? Episode.Answer.KEPT
                : from == span.to() ? Episode.Answer.REMOVED : Episode.Answer.SHORTENED;
    episodes.add(
        new Episode(
            WhatIf.RIDE_OUT,
            subject,
            name,
            span,
            span.to() >= recording.end(),
            answer,
            gone.length(),
            decision.note()));
    for (String signalName :
        subject.isOperator() ? List.of(name, Names.MONITOR + name) : List.of(name)) {
      Signal signal = after.signal(subject, signalName);
      List<Segment> steps = gone.isEmpty() ? List.of() : signal.within(gone);
      List<Segment> instead = new ArrayList<>();
      steps.stream()
          .findFirst()
          .ifPresent(first -> instead.add(Episode.instead(gone, good, first.source())));
      // The steps that were put off are all taken at the new start.
      for (int i = 0;
          answer == Episode.Answer.SHORTENED && i < steps.size() && from + i < span.to();
          i++) {
        instead.add(steps.get(i).over(Span.tick(from + i)));
      }
      after = after.with(subject, signalName, signal.overlaid(instead));
    }
  }
}
