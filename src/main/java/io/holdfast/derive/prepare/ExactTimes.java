package io.holdfast.derive.prepare;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** The transition times that objects state, which outrank the ages that tables show for them. */
final class ExactTimes {
  private record Dated(Instant since, String path) {}

  private final Map<List<Object>, Dated> byValue = new HashMap<>();

  ExactTimes(List<FileEvidence> files) {
    if (files.stream().noneMatch(file -> file.clock() == TimePrecision.RELATIVE)) {
      return;
    }
    files.stream()
        .filter(file -> file.clock() == TimePrecision.DATED)
        .flatMap(file -> file.all(Snapshot.class))
        .forEach(
            snapshot ->
                snapshot
                    .readings()
                    .forEach(
                        value -> {
                          if (value.since() != null) {
                            byValue.merge(
                                key(snapshot, value),
                                new Dated(value.since(), snapshot.source().path()),
                                BinaryOperator.maxBy(
                                    Comparator.comparing(Dated::since).thenComparing(Dated::path)));
                          }
                        }));
  }

  /**
   * When the tables were printed, if one paste has both the time and the age of a state that is not
   * at rest. A state at rest may have been left and reached again between the two.
   */
  Optional<Instant> capture(List<FileEvidence> files) {
    List<Instant> captures = new ArrayList<>();
    files.stream()
        .filter(file -> file.clock() == TimePrecision.RELATIVE)
        .flatMap(file -> file.all(Snapshot.class))
        .forEach(
            snapshot -> {
              for (SignalValue value : snapshot.readings()) {
                Dated exact = byValue.get(key(snapshot, value));
                boolean atRest =
                    value
                        .state()
                        .value()
                        .equals(value.signal().equals(Names.AVAILABLE) ? Names.TRUE : Names.FALSE);
                if (exact != null
                    && value.since() != null
                    && !atRest
                    && snapshot.taken() == null
                    && exact.path.equals(snapshot.source().path())) {
                  captures.add(
                      exact.since.plus(Duration.between(value.since(), TimePrecision.NOW)));
                }
              }
            });
    return captures.stream().filter(Ticks::fits).min(Comparator.naturalOrder());
  }

  /** Removes the ages for which a time is known. */
  FileEvidence withoutAges(FileEvidence file) {
    return byValue.isEmpty() || file.clock() != TimePrecision.RELATIVE
        ? file
        : file.withObservations(
            file.observations().stream()
                .map(
                    one ->
                        one instanceof Snapshot snapshot && snapshot.taken() == null
                            ? withoutAges(snapshot)
                            : one)
                .toList());
  }

  private Snapshot withoutAges(Snapshot old) {
    List<SignalValue> values =
        old.readings().stream()
            .map(
                value ->
                    byValue.containsKey(key(old, value))
                        ? new SignalValue(value.signal(), value.state(), null, value.line())
                        : value)
            .toList();
    return new Snapshot(
        old.subject(),
        values,
        old.created(),
        old.newest(),
        old.taken(),
        old.revision(),
        old.details(),
        old.source());
  }

  private static List<Object> key(Snapshot snapshot, SignalValue value) {
    return List.of(snapshot.subject(), value.signal(), value.state().value());
  }
}
