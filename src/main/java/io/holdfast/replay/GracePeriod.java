package io.holdfast.replay;

import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.replay.Episode.Answer;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * Simulates the inertias for the kinds that are not OpenShift's own: a bad state shows only once it
 * has lasted for that long. Their controllers are taken to have no inertia of their own.
 */
final class GracePeriod {
  private final Recording recording;
  private final WhatIf whatIf;
  private final SortedMap<Subject, History> subjects;
  private final List<Episode> episodes = new ArrayList<>();

  /** The parts of a signal's episodes that a grace period hides, and those that it may hide. */
  private record Hidden(List<Span> surely, List<Span> possibly) {
    History applyTo(History history, String name, String value) {
      Signal signal = history.signals().getOrDefault(name, Signal.UNKNOWN);
      List<Segment> replacements =
          signal.during(Truth.during(surely)).segments().stream()
              .map(old -> Episode.replacement(old.span(), value, old.source()))
              .toList();
      return signal.segments().isEmpty()
          ? history
          : history.withSignal(name, signal.without(possibly).overlaid(replacements).merged());
    }
  }

  GracePeriod(Recording recording, WhatIf whatIf) {
    this.recording = recording;
    this.whatIf = whatIf;
    this.subjects = new TreeMap<>(recording.subjects());
  }

  /** Delays False and Unknown in Ready and Available, and True in NotReady. */
  ReplayResult onReadiness() {
    return apply(
        whatIf.available(),
        whatIf.servedAvailable(),
        (history, grace) -> {
          History after = history;
          for (String type : List.of(Names.READY, Names.AVAILABLE)) {
            Truth bad =
                history.signal(type).is(Names.FALSE).or(history.signal(type).is(Names.UNKNOWN));
            after =
                hide(WhatIf.AVAILABLE, history.subject(), type, bad, grace, episodes)
                    .applyTo(after, type, Names.TRUE);
          }
          return hide(
                  WhatIf.AVAILABLE,
                  history.subject(),
                  Names.NOT_READY,
                  history.signal(Names.NOT_READY).is(Names.TRUE),
                  grace,
                  episodes)
              .applyTo(after, Names.NOT_READY, Names.FALSE);
        });
  }

  /** Delays health=Unhealthy, which is Progressing meanwhile, and Degraded=True. */
  ReplayResult onHealth() {
    return apply(
        whatIf.degraded(),
        whatIf.servedDegraded(),
        (history, grace) -> {
          Hidden unhealthy =
              hide(
                  WhatIf.DEGRADED,
                  history.subject(),
                  Names.HEALTH,
                  history.signal(Names.HEALTH).is(Names.UNHEALTHY),
                  grace,
                  episodes);
          Hidden degraded =
              hide(
                  WhatIf.DEGRADED,
                  history.subject(),
                  Names.DEGRADED,
                  history.signal(Names.DEGRADED).is(Names.TRUE),
                  grace,
                  new ArrayList<>());
          History after = unhealthy.applyTo(history, Names.HEALTH, Names.PROGRESSING);
          after =
              unhealthy.applyTo(
                  unhealthy.applyTo(after, Names.DOWN, Names.FALSE),
                  Names.UNREADY_TOO_LONG,
                  Names.FALSE);
          return degraded.applyTo(after, Names.DEGRADED, Names.FALSE);
        });
  }

  /** An inertia's key is an object's name, its kind, or empty. */
  private ReplayResult apply(
      Map<String, Duration> asked,
      Map<String, Duration> served,
      BiFunction<History, Duration, History> change) {
    for (History history : recording.subjects().values()) {
      Subject subject = history.subject();
      Optional<Duration> grace = WhatIf.lookUp(asked, subject, subject.kind().apiName());
      if (grace.isPresent() && !subject.kind().info().ownReader()) {
        Duration added =
            grace
                .get()
                .minus(
                    WhatIf.lookUp(served, subject, subject.kind().apiName()).orElse(Duration.ZERO));
        subjects.put(subject, change.apply(history, added.isNegative() ? Duration.ZERO : added));
      }
    }
    return new ReplayResult(recording.withSubjects(subjects), episodes);
  }

  private Hidden hide(
      String option,
      Subject subject,
      String signal,
      Truth bad,
      Duration grace,
      List<Episode> into) {
    Hidden hidden = new Hidden(new ArrayList<>(), new ArrayList<>());
    for (Span span : bad.spans(Truth.SURE, Span.before(recording.end()))) {
      boolean open = Episode.isOpen(bad, span, recording);
      boolean outlasts = grace.isZero() || span.longerThan(grace);
      Span head = outlasts ? new Span(span.from(), span.from() + Ticks.of(grace)) : span;
      boolean startKnown =
          bad.at(span.from() - 1) < 0
              || recording.history(subject).exists().at(span.from() - 1) < 0;
      String doubt =
          grace.isZero()
              ? ""
              : !startKnown
                  ? "its start is not on record"
                  : open && !outlasts
                      ? "it was still open, and too young to show, when the record ended"
                      : "";
      (doubt.isEmpty() ? hidden.surely() : hidden.possibly()).add(head);
      Answer answer =
          !doubt.isEmpty()
              ? Answer.UNDECIDED
              : grace.isZero() ? Answer.KEPT : outlasts ? Answer.SHORTENED : Answer.REMOVED;
      into.add(
          new Episode(
              option,
              subject,
              signal,
              span,
              open,
              answer,
              doubt.isEmpty() ? head.length() : Duration.ZERO,
              doubt));
    }
    return hidden;
  }
}
