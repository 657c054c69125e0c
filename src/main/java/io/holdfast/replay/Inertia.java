package io.holdfast.replay;

import static java.util.Objects.requireNonNull;

import io.holdfast.recording.Recording;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Delays the onset of Available's or Degraded's bad status. Recovery is never delayed. */
final class Inertia {
  private final Recording recording;
  private final String condition;
  private final boolean degraded;
  private final Map<String, Duration> asked;
  private final ServedInertia served;
  private final Duration recheckedEvery;

  /**
   * What is added to the inertia that an episode has served.
   *
   * @param doubt why it is not one length; empty if it is
   * @param late whether the onset on record may have waited for the controller's next look
   */
  private record Delay(Duration least, Duration most, String doubt, boolean late) {}

  Inertia(Recording recording, String condition, WhatIf whatIf) {
    this.recording = recording;
    this.condition = condition;
    this.degraded = condition.equals(Names.DEGRADED);
    this.asked = degraded ? whatIf.degraded() : whatIf.available();
    this.served =
        new ServedInertia(
            recording, condition, degraded ? whatIf.servedDegraded() : whatIf.servedAvailable());
    this.recheckedEvery = recording.knowledge().whatIfs().recheckedEvery();
  }

  ReplayResult apply() {
    Recording after = recording;
    List<Episode> episodes = new ArrayList<>();
    for (Subject operator : recording.subjects().keySet()) {
      if (operator.isOperator() && !asked.isEmpty()) {
        after =
            after
                .with(operator, condition, delayed(operator, condition, episodes))
                .with(
                    operator,
                    Names.MONITOR + condition,
                    delayed(operator, Names.MONITOR + condition, new ArrayList<>()));
      }
    }
    return new ReplayResult(after, episodes);
  }

  private Signal delayed(Subject operator, String name, List<Episode> episodes) {
    Signal signal = recording.signal(operator, name);
    Truth bad =
        degraded ? signal.is(Names.TRUE) : signal.is(Names.FALSE).or(signal.is(Names.UNKNOWN));
    List<Segment> quiet = new ArrayList<>();
    List<Span> unsure = new ArrayList<>();
    for (Span span : Episode.of(bad, recording)) {
      InnerConditions parts = InnerConditions.of(signal, span);
      Delay delay = delay(operator, parts, span);
      boolean open = Episode.isOpen(bad, span, recording);
      if (delay.most().isZero()) {
        Episode.Answer answer =
            delay.doubt().isEmpty() ? Episode.Answer.KEPT : Episode.Answer.UNDECIDED;
        episodes.add(episode(operator, span, open, answer, Duration.ZERO, delay.doubt()));
        continue;
      }
      boolean startKnown = bad.at(span.from() - 1) < 0;
      boolean outlasts = delay.least().isZero() || span.longerThan(delay.least());
      // The controller times each inner condition apart, and may not look while one is old enough.
      boolean surelyShows =
          parts.longestAtLeast(span.length()).compareTo(delay.most().plus(recheckedEvery)) > 0;
      String doubt =
          !startKnown
              ? "its start is not on record"
              : outlasts
                  ? delay.doubt()
                  : open ? "it was still open, and too young to show, when the record ended" : "";
      Span gone = head(span, startKnown ? delay.least() : Duration.ZERO);
      if (outlasts || !open) {
        quiet.add(
            Episode.instead(
                gone,
                degraded ? Names.FALSE : Names.TRUE,
                requireNonNull(signal.at(span.from())).source()));
      }
      unsure.add(surelyShows ? head(span, delay.most()) : span);
      boolean marginal =
          outlasts
              ? !surelyShows
              : delay.late() && delay.least().minus(span.length()).compareTo(recheckedEvery) <= 0;
      episodes.add(
          episode(
              operator,
              span,
              open,
              !doubt.isEmpty()
                  ? Episode.Answer.UNDECIDED
                  : outlasts ? Episode.Answer.SHORTENED : Episode.Answer.REMOVED,
              gone.length(),
              doubt.isEmpty() ? caveat(marginal, parts.all().size() > 1) : doubt));
    }
    return signal.without(unsure).overlaid(quiet);
  }

  /** The first part of an episode, or all of it if it is no longer than that. */
  private static Span head(Span span, Duration length) {
    return length.isZero()
        ? new Span(span.from(), span.from())
        : span.longerThan(length) ? new Span(span.from(), span.from() + Ticks.of(length)) : span;
  }

  private static String caveat(boolean marginal, boolean severalParts) {
    return Stream.of(
            marginal ? "marginal" : "",
            severalParts ? "an upper bound, since several inner conditions were bad" : "")
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining("; "));
  }

  private Delay delay(Subject operator, InnerConditions parts, Span span) {
    List<Duration> added = new ArrayList<>();
    boolean unknown = false;
    boolean late = false;
    for (String part : parts.all().isEmpty() ? anyParts(operator) : parts.all()) {
      Optional<Duration> wanted = WhatIf.lookUp(asked, operator, part);
      if (wanted.isEmpty()) {
        added.add(Duration.ZERO);
        continue;
      }
      Set<Duration> possible = served.possible(operator, part, span.from());
      if (possible.isEmpty()) {
        added.addAll(List.of(Duration.ZERO, wanted.get()));
      }
      possible.forEach(one -> added.add(wanted.get().minus(one)));
      unknown |= possible.size() != 1;
      late |= possible.stream().anyMatch(one -> !one.isZero());
    }
    Duration least = Collections.min(added);
    Duration most = Collections.max(added);
    String doubt =
        unknown
            ? "the inertia that it has served is not known; give it with --"
                + WhatIf.SERVED
                + (degraded ? "" : " " + WhatIf.OF_AVAILABLE + "D")
            : least.isNegative()
                ? "it has served a longer inertia than the one asked for"
                : least.equals(most)
                    ? ""
                    : "its inner conditions would have different inertias, and their ages are not"
                        + " on record";
    return new Delay(atLeastZero(least), atLeastZero(most), doubt, late);
  }

  /** With no reason on record, an episode may be of any inner condition. */
  private Set<String> anyParts(Subject operator) {
    return Stream.of(
            Stream.of(""), WhatIf.namedParts(asked, operator), served.specialParts(operator))
        .flatMap(parts -> parts)
        .collect(Collectors.toSet());
  }

  private static Duration atLeastZero(Duration length) {
    return length.isNegative() ? Duration.ZERO : length;
  }

  private Episode episode(
      Subject operator,
      Span span,
      boolean open,
      Episode.Answer answer,
      Duration gone,
      String note) {
    return new Episode(
        degraded ? WhatIf.DEGRADED : WhatIf.AVAILABLE,
        operator,
        condition,
        span,
        open,
        answer,
        gone,
        note);
  }
}
