package io.holdfast.replay;

import static java.util.Objects.requireNonNull;

import io.holdfast.timeline.Facts;
import io.holdfast.timeline.Knowledge;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Recording;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Delays the onset of Available's or Degraded's bad status. Recovery is never delayed. */
final class Inertia {
  private final Recording recording;
  private final String condition;
  private final boolean degraded;
  private final Map<String, Duration> asked;
  private final Map<String, Duration> served;
  private final Knowledge.WhatIfs knowledge;

  Inertia(Recording recording, String condition, WhatIf whatIf) {
    this.recording = recording;
    this.condition = condition;
    this.degraded = condition.equals(Names.DEGRADED);
    this.asked = degraded ? whatIf.degraded() : whatIf.available();
    this.served = whatIf.served();
    this.knowledge = recording.knowledge().whatIfs();
  }

  Replayed apply() {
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
    return new Replayed(after, episodes);
  }

  private Signal delayed(Subject operator, String name, List<Episode> episodes) {
    Signal signal = recording.signal(operator, name);
    Truth bad =
        degraded ? signal.is(Names.TRUE) : signal.is(Names.FALSE).or(signal.is(Names.UNKNOWN));
    List<Segment> quiet = new ArrayList<>();
    List<Span> unsure = new ArrayList<>();
    for (Span span : Episode.of(bad, recording)) {
      List<Optional<Duration>> added =
          parts(operator, signal, span).stream().map(part -> added(operator, part)).toList();
      boolean open = Episode.isOpen(bad, span, recording);
      if (added.stream().anyMatch(one -> one.isEmpty() || one.get().isNegative())) {
        episodes.add(
            episode(
                operator,
                span,
                open,
                Episode.Answer.UNDECIDED,
                Duration.ZERO,
                added.contains(Optional.<Duration>empty())
                    ? "the inertia that it has served is not known; give it with --" + WhatIf.SERVED
                    : "it has served a longer inertia than the one asked for"));
        continue;
      }
      Duration least =
          added.stream().map(Optional::orElseThrow).min(Comparator.naturalOrder()).orElseThrow();
      Duration most =
          added.stream().map(Optional::orElseThrow).max(Comparator.naturalOrder()).orElseThrow();
      boolean startKnown = bad.at(span.from() - 1) < 0;
      boolean outlasts = span.longerThan(least);
      Span surely =
          most.isZero() || !startKnown ? new Span(span.from(), span.from()) : head(span, least);
      String doubt =
          most.isZero()
              ? ""
              : !startKnown
                  ? "its start is not on record"
                  : open && !outlasts
                      ? "it was still open, and too young to show, when the record ended"
                      : outlasts && !least.equals(most)
                          ? "its inner conditions would have different inertias, and their ages are"
                              + " not on record"
                          : "";
      boolean hangs = !doubt.isEmpty() && open && !outlasts;
      quiet.add(
          Episode.instead(
              hangs ? new Span(0, 0) : surely,
              degraded ? Names.FALSE : Names.TRUE,
              requireNonNull(signal.at(span.from())).source()));
      if (!doubt.isEmpty()) {
        unsure.add(head(span, most));
      }
      Episode.Answer answer =
          !doubt.isEmpty()
              ? Episode.Answer.UNDECIDED
              : most.isZero()
                  ? Episode.Answer.KEPT
                  : outlasts ? Episode.Answer.SHORTENED : Episode.Answer.REMOVED;
      episodes.add(
          episode(
              operator,
              span,
              open,
              answer,
              surely.length(),
              doubt.isEmpty() ? caveat(span, most, added.size()) : doubt));
    }
    return signal.without(unsure).overlaid(quiet);
  }

  /** The first part of an episode, or all of it if it is no longer than that. */
  private static Span head(Span span, Duration length) {
    return length.isZero()
        ? new Span(span.from(), span.from())
        : span.longerThan(length) ? new Span(span.from(), span.from() + Ticks.of(length)) : span;
  }

  private String caveat(Span span, Duration added, int parts) {
    boolean marginal =
        degraded && span.length().minus(added).abs().compareTo(knowledge.recheckedEvery()) <= 0;
    return added.isZero()
        ? ""
        : Stream.of(
                marginal ? "marginal" : "",
                degraded && parts > 1
                    ? "an upper bound, since several inner conditions were bad"
                    : "")
            .filter(text -> !text.isEmpty())
            .collect(Collectors.joining("; "));
  }

  /**
   * The inner conditions that an episode's reasons name. With no reason on record, it may be any.
   */
  private Set<String> parts(Subject operator, Signal signal, Span span) {
    Set<String> parts =
        signal.within(span).stream()
            .flatMap(segment -> Stream.ofNullable(segment.state().reason()))
            .flatMap(reason -> Stream.of(reason.split("::", -1)))
            .map(part -> part.replaceFirst("_.*", ""))
            .collect(Collectors.toCollection(TreeSet::new));
    if (parts.isEmpty()) {
      parts.add("");
      asked.keySet().stream()
          .map(key -> key.replace(operator.name() + "/", ""))
          .filter(key -> key.matches("[A-Z]\\w*"))
          .forEach(parts::add);
      rows(operator).filter(row -> degraded).forEach(row -> parts.addAll(row.conditions()));
    }
    return parts;
  }

  /**
   * What is added to the inertia that one inner condition has served; empty if that is not known.
   */
  private Optional<Duration> added(Subject operator, String part) {
    Optional<Duration> wanted = lookUp(asked, operator, part);
    if (wanted.isEmpty() || !degraded) {
      return Optional.of(wanted.orElse(Duration.ZERO));
    }
    return lookUp(served, operator, part)
        .or(
            () ->
                rows(operator)
                    .filter(row -> row.conditions().contains(part))
                    .map(Knowledge.Inertia::inertia)
                    .findFirst())
        .or(
            () ->
                Optional.of(knowledge.degradedInertia())
                    .filter(usual -> !knowledge.unknownInertia().contains(operator.name())))
        .map(wanted.get()::minus);
  }

  private Stream<Knowledge.Inertia> rows(Subject operator) {
    String date = recording.facts().overall().getOrDefault(Facts.DATE, "");
    return knowledge.longerInertias().stream()
        .filter(
            row -> row.operators().contains(operator.name()) && date.compareTo(row.from()) >= 0);
  }

  private static Optional<Duration> lookUp(
      Map<String, Duration> inertias, Subject operator, String part) {
    return Stream.of(
            operator.name() + "/" + part,
            part.isEmpty() ? operator.name() : part,
            operator.name(),
            "")
        .flatMap(key -> Stream.ofNullable(inertias.get(key)))
        .findFirst();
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
