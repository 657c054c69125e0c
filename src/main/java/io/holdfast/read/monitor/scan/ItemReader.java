package io.holdfast.read.monitor.scan;

import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.read.core.PodStepCollector;
import io.holdfast.read.events.PodEvent;
import io.holdfast.read.monitor.Alerts;
import io.holdfast.read.monitor.BackendOutages;
import io.holdfast.read.monitor.IntervalItems;
import io.holdfast.read.monitor.MonitorAlerts;
import io.holdfast.read.monitor.MonitorOccurrences;
import io.holdfast.read.monitor.PodEventCache;
import io.holdfast.read.monitor.scan.ItemScan.Part;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads an item that was just scanned, if it has the usual shape and is about a pod, an alert or a
 * backend, or of no interest.
 */
final class ItemReader {
  private final ItemScan item;

  /** Only asked what the rules need, which never changes. */
  private final MonitorOccurrences occurrences;

  private final PodEventCache podEvents = new PodEventCache();
  private boolean sawAlert;
  private boolean sawEvent;

  ItemReader(ItemScan item, MonitorOccurrences occurrences) {
    this.item = item;
    this.occurrences = occurrences;
  }

  /** Passes on which kinds the items showed to be watched. Call it once the scan has ended. */
  void finish() {
    occurrences.noteWatched(sawAlert, sawEvent);
  }

  /** Null if the item must be parsed. */
  @Nullable ScannedItem read(int line) {
    boolean pod = item.has(Part.KEYS, ItemKey.POD);
    boolean node = item.has(Part.KEYS, ItemKey.NODE);
    if (!item.hasUsualShape()
        || item.keyCount(Part.KEYS) == 0
        || item.has(Part.KEYS, ItemKey.TELLING)
        || (pod ? item.isEmpty(Part.KEYS, ItemKey.POD) : node)) {
      return null;
    }
    if (isOccurrence()) {
      return alert(line);
    }
    if (item.has(Part.KEYS, ItemKey.BACKEND)) {
      return pod ? null : backend(line);
    }
    Instant from = item.from();
    Instant to = item.to();
    ItemKey namespaceKey = item.has(Part.KEYS, ItemKey.NAMESPACE) ? ItemKey.NAMESPACE : ItemKey.NS;
    String namespace = pod ? item.text(Part.KEYS, namespaceKey) : "";
    if (from != null && PodStepCollector.isTrackedNamespace(namespace)) {
      String reason = reason();
      if (reason.isEmpty() && item.keyCount(Part.ANNOTATIONS) == 0) {
        return null;
      }
      PodEvent event =
          podEvents.parse(reason, item.text(Part.ANNOTATIONS, ItemKey.CAUSE), message());
      if (event.transition() != null) {
        boolean span =
            event.transition() == PodTransition.LEAVING
                && IntervalItems.isSpan(item.text(Part.ITEM, ItemKey.SOURCE), from, to);
        PodStepCollector.PodRef who =
            new PodStepCollector.PodRef(
                namespace, item.text(Part.KEYS, ItemKey.POD), item.text(Part.KEYS, ItemKey.NODE));
        return new ScannedItem.OfPod(who, event, from, to, span, node, line);
      }
    }
    return new ScannedItem.Times(from, to, node);
  }

  /** Whether the item is an alert, an exit or an event that is kept. */
  private boolean isOccurrence() {
    if (item.has(Part.KEYS, ItemKey.ALERT)) {
      String alert = item.text(Part.KEYS, ItemKey.ALERT);
      if (alert.isEmpty() || alert.startsWith(Alerts.NAME_PREFIX) || item.from() == null) {
        return true;
      }
      sawAlert = true;
      return occurrences.needsAlert(item.text(Part.ANNOTATIONS, ItemKey.ALERT_STATE));
    }
    if (item.has(Part.ANNOTATIONS, ItemKey.CODE)) {
      return !item.text(Part.ANNOTATIONS, ItemKey.CODE).equals("0");
    }
    if (item.has(Part.KEYS, ItemKey.OLD_BACKEND) && !item.has(Part.KEYS, ItemKey.BACKEND)) {
      return true;
    }
    if (!occurrences.wantsEvents() || !item.text(Part.ITEM, ItemKey.SOURCE).equals("KubeEvent")) {
      return false;
    }
    sawEvent = true;
    return MonitorOccurrences.isRepeated(item.text(Part.ANNOTATIONS, ItemKey.COUNT));
  }

  /** Reads an alert that is not one of the CVO's, if its locator has only a namespace beside it. */
  private @Nullable ScannedItem alert(int line) {
    Instant from = item.from();
    String alert = item.text(Part.KEYS, ItemKey.ALERT);
    String namespace = item.text(Part.KEYS, ItemKey.NAMESPACE);
    if (item.keyCount(Part.KEYS) != 2
        || item.keyCount(Part.ANNOTATIONS) == 0
        || from == null
        || alert.isEmpty()
        || alert.startsWith(Alerts.NAME_PREFIX)
        || namespace.isEmpty()) {
      return null;
    }
    MonitorAlerts.Item read =
        new MonitorAlerts.Item(
            alert,
            namespace,
            Map.of(),
            item.text(Part.ANNOTATIONS, ItemKey.ALERT_STATE),
            item.text(Part.ANNOTATIONS, ItemKey.SEVERITY),
            message());
    return new ScannedItem.OfAlert(read, from, item.to(), line);
  }

  private @Nullable ScannedItem backend(int line) {
    Instant from = item.from();
    String backend = item.text(Part.KEYS, ItemKey.BACKEND);
    String reason = reason();
    return from == null || backend.isEmpty() || reason.isEmpty()
        ? null
        : new ScannedItem.OfBackend(
            backend, BackendOutages.isOutage(reason) ? message() : null, from, item.to(), line);
  }

  private String reason() {
    return item.text(
        item.has(Part.ANNOTATIONS, ItemKey.REASON) ? Part.ANNOTATIONS : Part.MESSAGE,
        ItemKey.REASON);
  }

  private String message() {
    return item.text(Part.MESSAGE, ItemKey.HUMAN_MESSAGE);
  }
}
