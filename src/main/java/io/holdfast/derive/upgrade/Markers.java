package io.holdfast.derive.upgrade;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.evidence.Observation.Marker;
import io.holdfast.evidence.Observation.MarkerType;
import io.holdfast.recording.Upgrade;
import io.holdfast.recording.Upgrade.Result;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** The markers that a test suite records at an upgrade's start and end. */
public record Markers(DerivationContext context) {
  List<Upgrade> upgrades(MonitorRun run) {
    List<Upgrade> upgrades = new ArrayList<>();
    Marker start = null;
    for (Marker marker : in(run.span())) {
      if (start != null) {
        long from = Ticks.of(start.at());
        Span span = new Span(from, Math.max(from + 1, Ticks.of(marker.at())));
        Result result =
            marker.mark() == MarkerType.COMPLETE
                ? Result.COMPLETED
                : marker.mark() == MarkerType.FAILED ? Result.FAILED : null;
        boolean failed = result == Result.FAILED;
        Upgrade upgrade =
            Upgrades.of(span, false, Basis.OBSERVED, (failed ? marker : start).source());
        upgrades.add(upgrade.withResult(result, failed ? marker.text() : ""));
      }
      start = marker.mark().opens() ? marker : null;
    }
    if (start != null) {
      upgrades.add(Upgrades.open(new Span(Ticks.of(start.at()), run.span().to()), start.source()));
    }
    for (int i = upgrades.size() - 2; i >= 0; i--) {
      if (upgrades.get(i).result() == null) {
        upgrades.set(
            i,
            upgrades.get(i).withResult(upgrades.get(i + 1).result(), upgrades.get(i + 1).note()));
      }
    }
    return upgrades;
  }

  /** The markers in a span, each once, in order. */
  public List<Marker> in(Span span) {
    List<Marker> distinct = new ArrayList<>();
    for (Marker marker :
        context.all(Marker.class).sorted(Comparator.comparing(Marker::at)).toList()) {
      long at = Ticks.of(marker.at());
      Predicate<Marker> same =
          m -> m.mark() == marker.mark() && at - Ticks.of(m.at()) <= context.tolerance();
      if (span.contains(at) && distinct.stream().noneMatch(same)) {
        distinct.add(marker);
      }
    }
    return distinct;
  }
}
