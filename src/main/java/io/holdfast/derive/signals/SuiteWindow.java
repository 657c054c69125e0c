package io.holdfast.derive.signals;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.upgrade.Markers;
import io.holdfast.derive.upgrade.Upgrades;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Marker;
import io.holdfast.evidence.Observation.MarkerType;
import io.holdfast.recording.Upgrade;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The upgrade as openshift/origin's tests see it: from its opening marker to its closing one. */
record SuiteWindow(DerivationContext setting, Upgrades upgrades) {
  List<MonitorRun> phases() {
    return setting.phases().list().stream()
        .filter(phase -> phase.extent() != Extent.STREAM)
        .toList();
  }

  Truth truth() {
    List<Span> unsure = phases().stream().map(MonitorRun::span).filter(upgrades::isUnsure).toList();
    return Truth.during(phases().stream().flatMap(phase -> spans(phase).stream()).toList())
        .or(Truth.during(unsure).atMost(Truth.UNKNOWN));
  }

  /**
   * With no markers, an upgrade that outlasts its phase is one that the suite would have marked.
   */
  boolean failed(MonitorRun phase) {
    List<Marker> markers = new Markers(setting).in(phase.span());
    return markers.isEmpty()
        ? within(phase).anyMatch(upgrade -> upgrade.result() == Upgrade.Result.FAILED)
        : markers.stream().anyMatch(marker -> marker.mark() == MarkerType.FAILED);
  }

  /**
   * A window reaches to the next one's start, even if it was closed. The suite closes the last when
   * pools and operators have settled, just before its monitor stops: that stands in for the marker.
   */
  private List<Span> spans(MonitorRun phase) {
    List<Marker> markers = new Markers(setting).in(phase.span());
    List<Long> starts =
        markers.stream().filter(SuiteWindow::opens).map(marker -> Ticks.of(marker.at())).toList();
    long end = phase.span().to();
    if (starts.isEmpty()) {
      starts =
          within(phase)
              .map(upgrade -> Math.max(upgrade.span().from(), phase.span().from() + 1))
              .toList();
      end--;
    } else {
      long last = starts.get(starts.size() - 1);
      end =
          markers.stream()
              .filter(marker -> !opens(marker))
              .map(marker -> Ticks.of(marker.at()))
              .filter(at -> at >= last)
              .findFirst()
              .orElse(end);
    }
    List<Span> spans = new ArrayList<>();
    for (int i = 0; i < starts.size(); i++) {
      spans.add(new Span(starts.get(i), i + 1 < starts.size() ? starts.get(i + 1) - 1 : end));
    }
    return spans;
  }

  private Stream<Upgrade> within(MonitorRun phase) {
    return upgrades.list().stream().filter(upgrade -> upgrade.span().overlaps(phase.span()));
  }

  private static boolean opens(Marker marker) {
    return marker.mark() == MarkerType.STARTED || marker.mark() == MarkerType.ROLLBACK;
  }
}
