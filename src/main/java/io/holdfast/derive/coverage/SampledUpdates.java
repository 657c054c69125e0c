package io.holdfast.derive.coverage;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.MetricNames;
import io.holdfast.evidence.Observation.Samples;
import io.holdfast.evidence.Observation.UpdateEntry;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds the entries of ClusterVersion's history that the metric {@code cluster_version} shows. */
record SampledUpdates(List<Samples> runs) {
  static SampledUpdates in(ClusterEvidence evidence) {
    return new SampledUpdates(
        evidence
            .all(Samples.class)
            .filter(
                run -> run.metric().equals(MetricNames.CLUSTER_VERSION) && Ticks.fits(time(run)))
            .sorted(Comparator.comparing(Samples::from))
            .toList());
  }

  /** The value of each series is a Unix time. */
  private static Instant time(Samples run) {
    return Instant.ofEpochMilli((long) (1000 * run.value()));
  }

  private static String version(Samples run) {
    return run.label("version");
  }

  private Stream<Samples> ofType(String type) {
    return runs.stream().filter(run -> run.label("type").equals(type));
  }

  /**
   * The updates whose start a sample gives. During the install, there is no version to come from.
   */
  Stream<UpdateEntry> started() {
    return ofType("updating")
        .map(
            run -> {
              Instant ended =
                  ofType("completed")
                      .filter(done -> version(done).equals(version(run)))
                      .map(SampledUpdates::time)
                      .filter(time(run)::isBefore)
                      .min(Comparator.naturalOrder())
                      .orElse(null);
              return new UpdateEntry(version(run), ended != null, time(run), ended, run.source());
            });
  }

  /**
   * The entries that are needed where no ClusterVersion object gives the history: the version
   * before the samples, which stands for the install, and each update that fell into a gap of the
   * samples.
   */
  Stream<UpdateEntry> implied() {
    List<UpdateEntry> started = started().toList();
    List<UpdateEntry> implied = new ArrayList<>();
    Samples before = null;
    for (Samples done : ofType("completed").toList()) {
      Instant ended = time(done);
      boolean known = started.stream().anyMatch(entry -> ended.equals(entry.ended()));
      if (!known && before == null) {
        implied.add(new UpdateEntry(version(done), true, created(ended), ended, done.source()));
      } else if (!known && before != null && time(before).isBefore(ended)) {
        implied.add(
            new UpdateEntry(
                version(done),
                true,
                requireNonNull(Timestamps.earlier(before.to(), ended.minusSeconds(1))),
                ended,
                done.source()));
      }
      before = done;
    }
    ofType("updating")
        .findFirst()
        .filter(
            first ->
                !first.label("from_version").isEmpty()
                    && implied.stream().noneMatch(entry -> entry.started().isBefore(time(first))))
        .ifPresent(
            first ->
                implied.add(
                    new UpdateEntry(
                        first.label("from_version"),
                        true,
                        created(time(first)),
                        created(time(first)),
                        first.source())));
    return implied.stream();
  }

  private Instant created(Instant before) {
    return ofType("initial")
        .map(SampledUpdates::time)
        .filter(before::isAfter)
        .findFirst()
        .orElse(before.minusSeconds(1));
  }
}
