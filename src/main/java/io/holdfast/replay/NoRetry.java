package io.holdfast.replay;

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
import java.util.stream.IntStream;

/** A CSV with a component that the API refuses as invalid rests at its first such failure. */
final class NoRetry {
  private static final String REASON = "InstallComponentFailed";

  private NoRetry() {}

  static ReplayResult apply(Recording recording) {
    Recording after = recording;
    List<Episode> episodes = new ArrayList<>();
    int saved = 0;
    boolean atLeast = false;
    for (History csv : recording.subjects().values()) {
      Signal phase = csv.signal(Names.PHASE);
      Optional<Segment> first =
          phase.segments().stream()
              .filter(
                  step ->
                      step.is(Names.FAILED)
                          && REASON.equals(step.state().reason())
                          && Objects.toString(step.state().message(), "").contains(" is invalid"))
              .findFirst();
      long from = first.map(step -> step.span().from()).orElse(Ticks.FOREVER);
      String note = "";
      if (first.isPresent()) {
        Span rest = new Span(from, phase.last().orElseThrow().span().to());
        int later = steps(phase.within(rest)) - 1;
        boolean cut =
            phase.known().not().and(csv.alive()).max(new Span(Ticks.BEGINNING, rest.to())) > 0;
        saved += later;
        atLeast |= cut;
        note =
            "rests here in "
                + REASON
                + "NoRetry; "
                + (cut ? "at least " : "")
                + later
                + " later entries are saved"
                + (cut ? ", and the first failure may be earlier" : "")
                + (phase.is(Names.SUCCEEDED).max(rest) > 0
                    ? "; it did succeed later, which might then not have happened"
                    : "");
        Signal every = csv.signal(Names.FAILS_EVERY);
        after =
            after
                .with(
                    csv.subject(),
                    Names.PHASE,
                    phase.overlaid(
                        List.of(
                            new Segment(
                                rest,
                                new State(
                                    Names.FAILED,
                                    REASON + "NoRetry",
                                    first.get().state().message()),
                                Basis.INFERRED,
                                first.get().source()))))
                .with(
                    csv.subject(),
                    Names.FAILS_EVERY,
                    every.overlaid(
                        List.of(
                            Episode.instead(
                                new Span(Ticks.of(Ticks.instant(from)), Ticks.FOREVER),
                                Names.NONE,
                                first.get().source()))));
      }
      Truth failed = phase.is(Names.FAILED);
      for (Span span : failed.spans(Truth.SURE)) {
        episodes.add(
            new Episode(
                WhatIf.NO_RETRY,
                csv.subject(),
                Names.PHASE,
                span,
                Episode.isOpen(failed, span, recording),
                span.from() > from ? Episode.Answer.REMOVED : Episode.Answer.KEPT,
                span.from() > from ? span.length() : Duration.ZERO,
                span.contains(from) ? note : ""));
      }
    }
    return new ReplayResult(after, episodes, Duration.ZERO, saved, atLeast);
  }

  /** OLM adds an entry when the phase or the reason changes. */
  private static int steps(List<Segment> segments) {
    return 1
        + (int)
            IntStream.range(1, segments.size())
                .filter(
                    i ->
                        !segments.get(i).is(segments.get(i - 1).value())
                            || !Objects.equals(
                                segments.get(i).state().reason(),
                                segments.get(i - 1).state().reason()))
                .count();
  }
}
