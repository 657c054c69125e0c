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

/** The marks that a test suite sets at an upgrade's start and end. */
public record Markers(DerivationContext setting) {
  List<Upgrade> upgrades(MonitorRun phase) {
    List<Upgrade> upgrades = new ArrayList<>();
    Marker start = null;
    for (Marker marker : in(phase.span())) {
      if (start != null) {
        long from = Ticks.of(start.at());
        Span span = new Span(from, Math.max(from + 1, Ticks.of(marker.at())));
        Result result =
            marker.mark() == MarkerType.COMPLETE
                ? Result.COMPLETED
                : marker.mark() == MarkerType.FAILED ? Result.FAILED : null;
        String note = result == Result.FAILED ? marker.text() : "";
        upgrades.add(
            new Upgrade(
                span,
                false,
                null,
                null,
                result,
                note,
                Basis.OBSERVED,
                result == Result.FAILED ? marker.source() : start.source()));
      }
      start =
          marker.mark() == MarkerType.STARTED || marker.mark() == MarkerType.ROLLBACK
              ? marker
              : null;
    }
    if (start != null) {
      upgrades.add(
          Upgrades.open(new Span(Ticks.of(start.at()), phase.span().to()), start.source()));
    }
    for (int i = upgrades.size() - 2; i >= 0; i--) {
      if (upgrades.get(i).result() == null) {
        upgrades.set(
            i, upgrades.get(i).ended(upgrades.get(i + 1).result(), upgrades.get(i + 1).note()));
      }
    }
    return upgrades;
  }

  /** The markers in a span, each once, in order. */
  public List<Marker> in(Span span) {
    List<Marker> distinct = new ArrayList<>();
    for (Marker marker :
        setting.dossier().all(Marker.class).sorted(Comparator.comparing(Marker::at)).toList()) {
      long at = Ticks.of(marker.at());
      if (span.contains(at)
          && distinct.stream()
              .noneMatch(
                  m -> m.mark() == marker.mark() && at - Ticks.of(m.at()) <= setting.tolerance())) {
        distinct.add(marker);
      }
    }
    return distinct;
  }
}
