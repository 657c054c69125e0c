package io.holdfast.derive.signals;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.SnapshotTimes.PlacedSnapshot;
import io.holdfast.derive.signals.Derivation.Addition;
import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.recording.History;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The derived signal {@code overdue} of an OLM v1 revision. */
final class OverdueSignal extends DerivationStep {
  OverdueSignal() {
    super(Set.of(Names.STREAMED), Set.of(Names.OVERDUE));
  }

  @Override
  Stream<Addition> derive(Derivation soFar) {
    return soFar
        .histories(Kind.CLUSTER_OBJECT_SET)
        .map(one -> Addition.signal(one.subject(), Names.OVERDUE, of(one, soFar.context())));
  }

  /** The last snapshot decides, up to the time for which the revision's state is known. */
  private static Signal of(History revision, DerivationContext context) {
    List<PlacedSnapshot> snapshots = context.snapshots().of(revision.subject());
    if (snapshots.isEmpty()) {
      return Signal.UNKNOWN;
    }
    PlacedSnapshot last = snapshots.get(snapshots.size() - 1);
    boolean streamed = Objects.requireNonNull(revision.windows().get(Names.STREAMED)).max() > 0;
    Span known =
        new Span(Ticks.BEGINNING, last.current() || streamed ? context.end() : last.read() + 1);
    return overdue(last.snapshot()).during(revision.exists().and(Truth.during(known)));
  }

  /** The deadline counts from the creation, until the revision has succeeded or is retired. */
  private static Signal overdue(Snapshot revision) {
    String minutes = revision.details().getOrDefault(DetailKeys.DEADLINE, "");
    Signal never = constant(Span.ALWAYS, State.of(Names.FALSE), Basis.OBSERVED, revision.source());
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
      return never;
    }
    if (revision.created() == null) {
      return latch.isPresent() ? never : Signal.UNKNOWN;
    }
    Span late =
        new Span(
            Ticks.of(revision.created().plus(Duration.ofMinutes(Long.parseLong(minutes)))),
            latch.map(SignalValue::since).map(Ticks::of).orElse(Ticks.FOREVER));
    Signal overdue = constant(late, State.of(Names.TRUE), Basis.OBSERVED, revision.source());
    return late.isEmpty() ? never : overdue.orElse(never);
  }
}
