package io.holdfast.read.monitor.scan;

import io.holdfast.read.core.PodStepCollector.PodRef;
import io.holdfast.read.events.PodEvent;
import io.holdfast.read.monitor.MonitorAlerts;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What the scan made of one item. It refers to no buffer, so another thread can add it. */
sealed interface ScannedItem {
  /** An item that only the JSON parser can read. */
  record Unparsed(String json, int line) implements ScannedItem {}

  /** An item that shows only that the monitor was running. */
  record Times(@Nullable Instant from, @Nullable Instant to, boolean namesNode)
      implements ScannedItem {}

  record OfPod(
      PodRef pod,
      PodEvent event,
      Instant from,
      @Nullable Instant to,
      boolean span,
      boolean namesNode,
      int line)
      implements ScannedItem {}

  record OfAlert(MonitorAlerts.Item alert, Instant from, @Nullable Instant to, int line)
      implements ScannedItem {}

  /** {@code outage} is the message of an outage, or null if the backend had none. */
  record OfBackend(
      String backend, @Nullable String outage, Instant from, @Nullable Instant to, int line)
      implements ScannedItem {}
}
