package io.holdfast.read.paste;

import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.evidence.Warning;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The table of {@code oc get --watch}, in which a row holds until the next row of its object. */
final class WatchedTable {
  /** A value whose end has not been seen yet. */
  private record Open(Subject subject, SignalValue value, @Nullable String previous, Instant at) {}

  private final EvidenceBuilder builder;
  private final Map<Subject, Map<String, Open>> open = new LinkedHashMap<>();
  private @Nullable Instant first;
  private @Nullable Instant last;

  WatchedTable(EvidenceBuilder builder) {
    this.builder = builder;
  }

  void add(Subject subject, List<SignalValue> row, Instant at) {
    first = Timestamps.earlier(first, at);
    last = Timestamps.later(last, at);
    Map<String, Open> before = open.getOrDefault(subject, new HashMap<>());
    Map<String, Open> now = new LinkedHashMap<>();
    for (SignalValue value : row) {
      Open old = before.get(value.signal());
      String previous = old == null ? null : old.value.state().value();
      if (old != null && value.state().value().equals(previous)) {
        before.remove(value.signal());
        // ClusterVersion's messages name the operators that the CVO waits on.
        boolean reworded =
            subject.is(Kind.CLUSTER_VERSION) && !old.value.state().equals(value.state());
        if (reworded) {
          close(old, at);
        }
        now.put(value.signal(), reworded ? new Open(subject, value, null, at) : old);
      } else { // The row may have been printed some time after the change, and then says how long.
        Instant changed =
            old != null && value.since() != null && value.since().isAfter(old.at)
                ? value.since()
                : at;
        Optional.ofNullable(before.remove(value.signal()))
            .ifPresent(ended -> close(ended, changed));
        now.put(value.signal(), new Open(subject, value, previous, changed));
      }
    }
    before.values().forEach(ended -> close(ended, at));
    open.put(subject, now);
  }

  void finish() {
    if (first != null && last != null) {
      Instant end = last;
      open.values().forEach(ofSubject -> ofSubject.values().forEach(change -> close(change, end)));
      builder.add(new Coverage(first, last, Extent.STREAM, false, false, builder.source(0)));
      builder.warn(
          Warning.Code.NO_TIME,
          0,
          "a watched table has the order of its changes and few times, so each lasted at least as"
              + " long as is shown");
    }
  }

  private void close(Open change, Instant until) {
    SignalValue value = change.value;
    builder.add(
        new Change(
            change.subject,
            value.signal(),
            value.state(),
            change.previous,
            change.at,
            until,
            Via.STREAM,
            builder.source(value.line())));
  }
}
