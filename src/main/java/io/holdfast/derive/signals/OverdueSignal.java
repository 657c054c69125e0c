package io.holdfast.derive.signals;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The derived signal {@code overdue} of an OLM v1 revision. */
public final class OverdueSignal {
  private OverdueSignal() {}

  /**
   * The deadline counts from the creation. It is off once the revision has succeeded or is retired.
   */
  public static Signal overdue(Snapshot revision) {
    String minutes = revision.details().getOrDefault(DetailKeys.DEADLINE, "");
    Segment never =
        new Segment(Span.ALWAYS, State.of(Names.FALSE), Basis.OBSERVED, revision.source());
    boolean active =
        revision
            .valueOf(Names.LIFECYCLE)
            .filter(reading -> reading.state().value().equals(Names.ACTIVE))
            .isPresent();
    Optional<SignalValue> latch =
        revision
            .valueOf(Names.SUCCEEDED)
            .filter(reading -> reading.state().value().equals(Names.TRUE));
    if (!minutes.matches("\\d{1,6}")
        || !active
        || latch.filter(reading -> reading.since() == null).isPresent()) {
      return new Signal(List.of(never));
    }
    if (revision.created() == null) {
      return latch.isPresent() ? new Signal(List.of(never)) : Signal.UNKNOWN;
    }
    Span late =
        new Span(
            Ticks.of(revision.created().plus(Duration.ofMinutes(Long.parseLong(minutes)))),
            latch.map(SignalValue::since).map(Ticks::of).orElse(Ticks.FOREVER));
    return new Signal(
            late.isEmpty()
                ? List.of()
                : List.of(
                    new Segment(late, State.of(Names.TRUE), Basis.OBSERVED, revision.source())))
        .orElse(new Signal(List.of(never)));
  }
}
