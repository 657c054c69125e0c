package io.holdfast.read.monitor;

import io.holdfast.read.events.PodEvent;
import io.holdfast.timeline.State;
import org.jspecify.annotations.Nullable;

/** Monitors repeat a few messages on pods many times, so each is parsed once. */
public final class PodEventCache {
  private static final int SIZE = 1 << 10;

  private record Parsed(String reason, String cause, String text, PodEvent event) {}

  private final @Nullable Parsed[] cache = new Parsed[SIZE];

  public PodEvent parse(String reason, String cause, String text) {
    int slot = (31 * reason.hashCode() + text.hashCode()) & (SIZE - 1);
    Parsed hit = cache[slot];
    if (hit == null
        || !hit.text.equals(text)
        || !hit.reason.equals(reason)
        || !hit.cause.equals(cause)) {
      hit =
          new Parsed(reason, cause, State.truncate(text), PodEvent.inInterval(reason, cause, text));
      cache[slot] = hit.text.length() == text.length() ? hit : null;
    }
    return hit.event;
  }
}
