package io.holdfast.read.paste;

import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * What one row of a table shows of its object. A parameter {@code at} is when the row was printed.
 */
sealed interface PrintedRow permits TableRow, ObjectRow {
  Subject subject();

  int line();

  /** Whether its age counts from the same moment as that of an earlier row of the same object. */
  boolean continues(PrintedRow earlier);

  /** The least time that can have passed since an earlier row of the same object. */
  Duration since(PrintedRow earlier);

  List<SignalValue> values(Instant at);

  /** Returns a new map, which the caller may change. */
  Map<String, String> details();

  /** What the object's last row shows besides its signals. */
  default List<Observation> facts(Instant at, FileLocation source) {
    return List.of();
  }
}
