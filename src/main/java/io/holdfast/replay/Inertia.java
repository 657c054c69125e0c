package io.holdfast.replay;

import static java.util.Objects.requireNonNull;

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
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Simulates a longer inertia: Available or Degraded turns bad later, and recovers as recorded. */
final class Inertia {
  private final Recording recording;
  private final String condition;
  private final boolean degraded;
  private final Map<String, Duration> asked;
  private final ServedInertia served;
  private final Duration recheckedEvery;

  /**
   * The range of the delay that is added to the inertia that the operator already had.
   *
   * @param doubt why the delay is not one known length; empty if it is
   * @param late whether the recorded onset may have waited for the controller's next resync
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
        String monitored = Names.MONITOR + condition;
        after = after.with(operator, condition, delayed(operator, condition, episodes));
        after = after.with(operator, monitored, delayed(operator, monitored, new ArrayList<>()));
      }
    }
    return new ReplayResult(after, episodes);
  }

  /** Returns the signal with each episode delayed, and adds the episodes to the list. */
  private Signal delayed(Subject operator, String name, List<Episode> episodes) {
    Signal signal = recording.signal(operator, name);
    Truth worst = signal.is(degraded ? Names.TRUE : Names.FALSE);
    Truth unsure = degraded ? worst : signal.is(Names.UNKNOWN);
    Truth bad = worst.or(unsure);
    String good = degraded ? Names.FALSE : Names.TRUE;
    String whatIf = degraded ? WhatIf.DEGRADED : WhatIf.AVAILABLE;
    List<Segment> hidden = new ArrayList<>();
    List<Span> unknown = new ArrayList<>();
    for (Span span : Episode.spans(recording, operator, worst, unsure)) {
      InnerConditions inner = InnerConditions.of(signal, span);
      Delay delay = delay(operator, inner, span);
      boolean open = Episode.isOpen(bad, span, recording);
      if (delay.most().isZero()) {
        Answer answer = delay.doubt().isEmpty() ? Answer.KEPT : Answer.UNDECIDED;
        episodes.add(
            new Episode(
                whatIf, operator, condition, span, open, answer, Duration.ZERO, delay.doubt()));
        continue;
      }
      boolean startKnown = bad.at(span.from() - 1) < 0;
      boolean outlasts = delay.least().isZero() || span.longerThan(delay.least());
      // The controller times each inner condition separately, and may not resync while one is due.
      boolean surelyShows =
          inner.longestAtLeast(span.length()).compareTo(delay.most().plus(recheckedEvery)) > 0;
      Span gone = head(span, startKnown ? delay.least() : Duration.ZERO);
      if (outlasts || !open) {
        hidden.add(
            Episode.replacement(gone, good, requireNonNull(signal.at(span.from())).source()));
      }
      unknown.add(surelyShows ? head(span, delay.most()) : span);
      String doubt =
          !startKnown
              ? "its start is not on record"
              : outlasts
                  ? delay.doubt()
                  : open ? "it was still open, and too young to show, when the record ended" : "";
      boolean marginal =
          outlasts
              ? !surelyShows
              : delay.late() && delay.least().minus(span.length()).compareTo(recheckedEvery) <= 0;
      Answer answer =
          !doubt.isEmpty() ? Answer.UNDECIDED : outlasts ? Answer.SHORTENED : Answer.REMOVED;
      String note = doubt.isEmpty() ? caveat(marginal, inner.all().size() > 1) : doubt;
      episodes.add(
          new Episode(whatIf, operator, condition, span, open, answer, gone.length(), note));
    }
    return signal.without(unknown).overlaid(hidden);
  }

  /** The first part of an episode, or all of it if it is no longer than that. */
  private static Span head(Span span, Duration length) {
    return length.isZero()
        ? new Span(span.from(), span.from())
        : span.longerThan(length) ? new Span(span.from(), span.from() + Ticks.of(length)) : span;
  }

  private static String caveat(boolean marginal, boolean severalInner) {
    return Stream.of(
            marginal ? Episode.MARGINAL : "",
            severalInner ? "an upper bound, since several inner conditions were bad" : "")
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining("; "));
  }

  private Delay delay(Subject operator, InnerConditions inner, Span span) {
    List<Duration> added = new ArrayList<>();
    boolean unknown = false;
    boolean late = false;
    for (String name : inner.all().isEmpty() ? anyInnerCondition(operator) : inner.all()) {
      Optional<Duration> wanted = WhatIf.lookUp(asked, operator, name);
      if (wanted.isEmpty()) {
        added.add(Duration.ZERO);
        continue;
      }
      Set<Duration> possible = served.possible(operator, name, span.from());
      if (possible.isEmpty()) {
        added.addAll(List.of(Duration.ZERO, wanted.get()));
      }
      possible.forEach(one -> added.add(wanted.get().minus(one)));
      unknown |= possible.size() != 1;
      late |= possible.stream().anyMatch(one -> !one.isZero());
    }
    Duration least = Collections.min(added);
    Duration most = Collections.max(added);
    String doubt = "";
    if (unknown) {
      doubt =
          "the inertia that it has served is not known; give it with --"
              + WhatIf.SERVED
              + (degraded ? "" : " " + WhatIf.AVAILABLE_PREFIX + "D");
    } else if (least.isNegative()) {
      doubt = "it has served a longer inertia than the one asked for";
    } else if (!least.equals(most)) {
      doubt =
          "its inner conditions would have different inertias, and their ages are not on record";
    }
    return new Delay(atLeastZero(least), atLeastZero(most), doubt, late);
  }

  /** If no reason is recorded, any inner condition may have caused the episode. */
  private Set<String> anyInnerCondition(Subject operator) {
    Set<String> names = new HashSet<>(Set.of(""));
    WhatIf.innerConditionsIn(asked, operator).forEach(names::add);
    served.specialInnerConditions(operator).forEach(names::add);
    return names;
  }

  private static Duration atLeastZero(Duration length) {
    return length.isNegative() ? Duration.ZERO : length;
  }
}
