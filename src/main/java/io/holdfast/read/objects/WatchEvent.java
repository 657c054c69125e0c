package io.holdfast.read.objects;

import io.holdfast.evidence.Observation.Snapshot;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One version of a watched object. {@code at} is null if the watch recorded no time. */
public record WatchEvent(Snapshot snapshot, Verb verb, @Nullable Instant at) {
  /** The type of the watch event. It is UNKNOWN for a bare object. */
  public enum Verb {
    UNKNOWN,
    ADDED,
    MODIFIED,
    DELETED
  }
}
