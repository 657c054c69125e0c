package io.holdfast.evidence;

import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.timeline.FileLocation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The observations of one file, in the file's order.
 *
 * @param clock how complete its times are. A file gives one of these records for each precision
 */
public record FileEvidence(
    Input input,
    TimePrecision clock,
    List<Observation> observations,
    List<Warning> warnings,
    List<Unused> unused) {
  /** The year of times that have none. It is a leap year, so every date exists in it. */
  public static final int NO_YEAR = 2000;

  public FileEvidence {
    clock = clock == null ? TimePrecision.DATED : clock;
    unused = unused == null ? fromWarnings(warnings) : unused;
  }

  /** Evidence of which nothing was left unused. */
  public FileEvidence(
      Input input, TimePrecision clock, List<Observation> observations, List<Warning> warnings) {
    this(input, clock, observations, warnings, List.of());
  }

  /** The first saved timelines have only a warning for each thing that stops a pass. */
  private static List<Unused> fromWarnings(@Nullable List<Warning> warnings) {
    List<Unused> found = new ArrayList<>();
    for (Warning warning : warnings == null ? List.<Warning>of() : warnings) {
      for (Unused.Reason reason :
          List.of(Unused.Reason.DAMAGED, Unused.Reason.CUT_LOG, Unused.Reason.LOST_ROW)) {
        if (warning != null && reason.code() == warning.code()) {
          FileLocation source = Objects.requireNonNullElse(warning.source(), FileLocation.of(""));
          found.add(new Unused(reason, warning.message(), 1, source));
        }
      }
    }
    return found;
  }

  public FileEvidence withObservations(List<Observation> others) {
    return new FileEvidence(input, clock, others, warnings, unused);
  }

  public FileEvidence plus(Observation observation) {
    return withObservations(Stream.concat(observations.stream(), Stream.of(observation)).toList());
  }

  public FileEvidence plus(Warning warning) {
    List<Warning> more = Stream.concat(warnings.stream(), Stream.of(warning)).toList();
    return new FileEvidence(input, clock, observations, more, unused);
  }

  /** Returns a copy with its times moved. */
  public FileEvidence retimed(UnaryOperator<Instant> move) {
    return withObservations(observations.stream().map(one -> one.retimed(move)).toList());
  }

  public Stream<Instant> observedTimes() {
    return observations.stream().flatMap(Observation::observedTimes);
  }

  public boolean hasCoverage(Extent extent) {
    return all(Coverage.class).anyMatch(coverage -> coverage.extent() == extent);
  }

  public <T extends Observation> Stream<T> all(Class<T> type) {
    return observations.stream().filter(type::isInstance).map(type::cast);
  }
}
