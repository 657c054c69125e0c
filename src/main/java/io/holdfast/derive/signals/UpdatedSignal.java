package io.holdfast.derive.signals;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.signals.Derivation.Addition;
import io.holdfast.recording.Facts;
import io.holdfast.recording.History;
import io.holdfast.recording.Upgrade;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The signal {@code updated} of an operator: whether it reports the upgrade's target version. */
final class UpdatedSignal extends DerivationStep {
  UpdatedSignal() {
    super(Set.of(Names.VERSION, Names.UPGRADE, FACTS, EXPECTED_OPERATORS), Set.of(Names.UPDATED));
  }

  @Override
  Stream<Addition> derive(Derivation soFar) {
    return soFar
        .histories(Kind.CLUSTER_OPERATOR)
        .map(co -> Addition.signal(co.subject(), Names.UPDATED, of(co, soFar).during(co.exists())));
  }

  /** Each upgrade's target counts from its start to the start of the next. */
  private static Signal of(History operator, Derivation soFar) {
    DerivationContext context = soFar.context();
    List<Upgrade> upgrades = soFar.upgrades().list();
    Signal version = operator.signal(Names.VERSION);
    String current = soFar.facts().overall().get(Facts.TO_VERSION);
    if (upgrades.isEmpty()) {
      return current == null ? Signal.UNKNOWN : compared(version, Span.ALWAYS, current);
    }
    Signal updated = Signal.UNKNOWN;
    for (int i = 0; i < upgrades.size(); i++) {
      Upgrade upgrade = upgrades.get(i);
      boolean last = i == upgrades.size() - 1;
      Span span =
          new Span(upgrade.span().from(), last ? context.end() : upgrades.get(i + 1).span().from());
      String target = upgrade.toVersion() == null && last ? current : upgrade.toVersion();
      Signal known = target == null ? Signal.UNKNOWN : compared(version, span, target);
      updated =
          updated
              .orElse(known)
              .orElse(monotonic(known, span))
              .orElse(notReached(operator, upgrade, context.runs().at(upgrade.span().from())));
    }
    return updated.merged();
  }

  private static Signal compared(Signal version, Span span, String target) {
    List<Segment> segments = new ArrayList<>();
    for (Segment one : version.within(span)) {
      State state = State.of(one.is(target) ? Names.TRUE : Names.FALSE);
      segments.add(new Segment(one.span().intersect(span), state, one.basis(), one.source()));
    }
    return new Signal(segments);
  }

  /** An operator reaches the target once: it was behind before, and it stays there after. */
  private static Signal monotonic(Signal known, Span span) {
    List<Segment> segments = new ArrayList<>();
    Segment first = known.segments().stream().findFirst().orElse(null);
    if (first != null && first.is(Names.FALSE)) {
      Span before = new Span(span.from(), first.span().to());
      segments.add(new Segment(before, first.state(), Basis.INFERRED, first.source()));
    }
    Segment last = known.last().orElse(null);
    if (last != null && last.is(Names.TRUE)) {
      Span after = new Span(last.span().from(), span.to());
      segments.add(new Segment(after, last.state(), Basis.INFERRED, last.source()));
    }
    return new Signal(segments);
  }

  /** A complete watch of an upgrade that never ended would have seen the operator's new version. */
  private static Signal notReached(History operator, Upgrade upgrade, @Nullable MonitorRun run) {
    boolean sameVersion =
        upgrade.toVersion() != null && upgrade.toVersion().equals(upgrade.fromVersion());
    if (run == null
        || !run.covers(operator.subject(), Names.VERSION)
        || upgrade.result() != Upgrade.Result.FAILED
        || sameVersion
        || operator.exists().min(run.span()) < 0
        || !operator.signal(Names.VERSION).within(run.span()).isEmpty()) {
      return Signal.UNKNOWN;
    }
    Basis basis = operator.seen() ? Basis.INFERRED : Basis.ASSUMED;
    FileLocation file = FileLocation.of(run.source().path());
    return constant(upgrade.span().intersect(run.span()), State.of(Names.FALSE), basis, file);
  }
}
