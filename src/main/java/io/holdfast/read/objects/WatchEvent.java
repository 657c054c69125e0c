package io.holdfast.read.objects;

import io.holdfast.evidence.Observation.Snapshot;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An object as a watch saw it. {@code at} is null if the watch kept no time. */
public record WatchEvent(Snapshot snapshot, Verb verb, @Nullable Instant at) {
  /** What the watch said had happened to the object. */
  public enum Verb {
    UNSAID,
    ADDED,
    MODIFIED,
    DELETED
  }
}
