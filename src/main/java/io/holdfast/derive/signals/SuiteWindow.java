package io.holdfast.derive.signals;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.upgrade.Markers;
import io.holdfast.derive.upgrade.Upgrades;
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
record SuiteWindow(DerivationContext context, Upgrades upgrades) {
  Truth truth() {
    List<MonitorRun> runs = context.runs().monitors();
    List<Span> unsure = runs.stream().map(MonitorRun::span).filter(upgrades::isUnsure).toList();
    return Truth.during(runs.stream().flatMap(run -> spans(run).stream()).toList())
        .or(Truth.during(unsure).atMost(Truth.UNKNOWN));
  }

  /** Without markers, an upgrade that outlasts its run counts as one that the suite failed. */
  boolean failed(MonitorRun run) {
    List<Marker> markers = new Markers(context).in(run.span());
    return markers.isEmpty()
        ? within(run).anyMatch(upgrade -> upgrade.result() == Upgrade.Result.FAILED)
        : markers.stream().anyMatch(marker -> marker.mark() == MarkerType.FAILED);
  }

  /**
   * A window reaches to the next one's start, even if it was closed. The suite closes the last when
   * pools and operators have settled, just before its monitor stops: so that stop replaces a
   * missing marker.
   */
  private List<Span> spans(MonitorRun run) {
    List<Marker> markers = new Markers(context).in(run.span());
    List<Long> starts =
        markers.stream()
            .filter(m -> m.mark().opens())
            .map(marker -> Ticks.of(marker.at()))
            .toList();
    long end = run.span().to();
    if (starts.isEmpty()) {
      starts =
          within(run)
              .map(upgrade -> Math.max(upgrade.span().from(), run.span().from() + 1))
              .toList();
      end--;
    } else {
      long last = starts.get(starts.size() - 1);
      end =
          markers.stream()
              .filter(marker -> !marker.mark().opens())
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

  private Stream<Upgrade> within(MonitorRun run) {
    return upgrades.list().stream().filter(upgrade -> upgrade.span().overlaps(run.span()));
  }
}
