package io.holdfast.derive.signals;

import io.holdfast.derive.merge.CsvEvents;
import io.holdfast.derive.signals.Derivation.Addition;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.History;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Truth;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The signal {@code failsEvery} of a CSV: the mean seconds between the failures of a loop that only
 * aggregated events show, and None at all other times.
 */
final class FailsEverySignal extends DerivationStep {
  FailsEverySignal() {
    super(Set.of(Names.PHASE), Set.of(Names.FAILS_EVERY));
  }

  @Override
  Stream<Addition> derive(Derivation soFar) {
    CsvEvents events = new CsvEvents(soFar.context());
    OpenShiftKnowledge.Olm olm = soFar.context().knowledge().csvs();
    return soFar
        .histories(Kind.CLUSTER_SERVICE_VERSION)
        .map(csv -> Addition.signal(csv.subject(), Names.FAILS_EVERY, of(csv, events, olm)));
  }

  private static Signal of(History csv, CsvEvents events, OpenShiftKnowledge.Olm olm) {
    Signal phase = csv.signal(Names.PHASE);
    Signal loops = Signal.UNKNOWN;
    for (ReportedChange event : events.of(csv.subject())) {
      int repeats = events.repeats(event);
      Span span = Span.closed(event.first(), event.last());
      if (event.state().value().equals(Names.FAILED)
          && repeats >= olm.loopRepeats()
          && phase.is(Names.FAILED).spans(Truth.SURE, span).size() <= olm.loopFailuresOnRecord()) {
        long seconds = span.length().dividedBy(repeats - 1L).plusMillis(999).toSeconds();
        State state = State.of(String.valueOf(seconds)).filledFrom(event.state());
        loops = loops.orElse(constant(span, state, Basis.INFERRED, event.source()));
      }
    }
    FileLocation source = phase.last().map(Segment::source).orElse(FileLocation.of(""));
    return loops.orElse(constant(Span.ALWAYS, State.of(Names.NONE), Basis.OBSERVED, source));
  }
}
