package io.holdfast.replay;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Simulates an OLM that does not retry a CSV once the API server rejects a component as invalid.
 */
final class NoRetry {
  private final OpenShiftKnowledge.InvalidComponent invalid;
  private Recording after;
  private int saved;
  private boolean atLeast;

  NoRetry(Recording recording) {
    this.invalid = recording.knowledge().whatIfs().invalidComponent();
    this.after = recording;
  }

  ReplayResult apply() {
    List<Episode> episodes = new ArrayList<>();
    for (History csv : after.subjects().values()) {
      Signal phase = csv.signal(Names.PHASE);
      Optional<Segment> first = phase.segments().stream().filter(this::isInvalid).findFirst();
      long stop = first.map(failure -> failure.span().from()).orElse(Ticks.FOREVER);
      String note = first.isPresent() ? stopAt(first.get(), csv) : "";
      Truth failed = phase.is(Names.FAILED);
      for (Span span : failed.spans(Truth.SURE)) {
        episodes.add(
            new Episode(
                WhatIf.NO_RETRY,
                csv.subject(),
                Names.PHASE,
                span,
                Episode.isOpen(failed, span, after),
                span.from() > stop ? Episode.Answer.REMOVED : Episode.Answer.KEPT,
                span.from() > stop ? span.length() : Duration.ZERO,
                span.contains(stop) ? note : ""));
      }
    }
    return new ReplayResult(after, episodes, Duration.ZERO, saved, atLeast);
  }

  private boolean isInvalid(Segment phase) {
    return phase.is(Names.FAILED)
        && invalid.reason().equals(phase.state().reason())
        && phase.state().messageOrEmpty().contains(invalid.messageContains());
  }

  /** Keeps a CSV in Failed from this failure on, and returns a note on what that saves. */
  private String stopAt(Segment failure, History csv) {
    Signal phase = csv.signal(Names.PHASE);
    Span rest = new Span(failure.span().from(), phase.last().orElseThrow().span().to());
    State state = new State(Names.FAILED, invalid.noRetryReason(), failure.state().message());
    overlay(csv, Names.PHASE, new Segment(rest, state, Basis.INFERRED, failure.source()));
    Span forever = new Span(Ticks.of(Ticks.instant(rest.from())), Ticks.FOREVER);
    overlay(csv, Names.FAILS_EVERY, Episode.replacement(forever, Names.NONE, failure.source()));

    int entries = laterEntries(phase.within(rest));
    boolean hasGaps = phase.known().not().and(csv.exists()).max(Span.before(rest.to())) > 0;
    boolean succeeded = phase.is(Names.SUCCEEDED).max(rest) > 0;
    saved += entries;
    atLeast |= hasGaps;
    return "rests here in %s; %s%s later entries are saved%s%s"
        .formatted(
            invalid.noRetryReason(),
            hasGaps ? "at least " : "",
            entries,
            hasGaps ? ", and the first failure may be earlier" : "",
            succeeded ? "; it did succeed later, which might then not have happened" : "");
  }

  private void overlay(History csv, String signal, Segment segment) {
    after = after.with(csv.subject(), signal, csv.signal(signal).overlaid(List.of(segment)));
  }

  /** OLM adds an entry to a CSV's conditions whenever the phase or the reason changes. */
  private static int laterEntries(List<Segment> phases) {
    int entries = 0;
    for (int i = 1; i < phases.size(); i++) {
      State before = phases.get(i - 1).state();
      Segment next = phases.get(i);
      if (!next.is(before.value()) || !Objects.equals(next.state().reason(), before.reason())) {
        entries++;
      }
    }
    return entries;
  }
}
