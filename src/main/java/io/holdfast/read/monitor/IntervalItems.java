package io.holdfast.read.monitor;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FileNames;
import io.holdfast.read.core.PodStepCollector.PodRef;
import io.holdfast.read.events.PodEvent;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.source.Entry;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the items of an interval file, in any version of the format, and adds the file's coverage.
 */
public final class IntervalItems {
  private static final Set<String> INSTANT_SOURCES =
      Set.of("ClusterOperatorMonitor", "KubeEvent", "NodeMonitor", "PodMonitor");

  private final EvidenceBuilder builder;
  private final MonitorRecords records;
  private @Nullable Instant first;
  private @Nullable Instant last;

  private boolean nodes;
  private long count;
  private boolean wholeRun;

  public IntervalItems(EvidenceBuilder builder) {
    this.builder = builder;
    this.records = new MonitorRecords(builder);
  }

  /** Skips the message if the locator is of no interest, as that of nearly every item is. */
  public static boolean isWantedField(DocumentNode soFar, String field) {
    if (!(field.equals("message") || field.equals("tempStructuredMessage"))
        || !soFar.has("locator")) {
      return true;
    }
    Map<String, String> keys = locatorKeys(soFar);
    return keys.isEmpty() || Interval.isOfInterest(keys::get);
  }

  public void add(DocumentNode item) {
    Instant from = item.get("from").time(builder);
    Instant to = item.get("to").time(builder);
    Map<String, String> keys = locatorKeys(item);
    cover(from, to, keys.containsKey("node"));
    if (Interval.isOfInterest(keys::get)) {
      records.addItem(interval(item, keys, from, to));
    }
  }

  /** Extends the time in which the monitor is known to have run. Every item counts. */
  public void cover(@Nullable Instant from, @Nullable Instant to, boolean namesNode) {
    builder.format(InputFormat.INTERVALS);
    count++;
    first = Timestamps.earlier(first, Timestamps.earlier(from, to));
    last = Timestamps.later(last, Timestamps.later(from, to));
    nodes |= namesNode;
  }

  public MonitorOccurrences occurrences() {
    return records.occurrences;
  }

  public void addPod(
      PodRef pod, PodEvent event, Instant from, @Nullable Instant to, boolean span, int line) {
    records.pods.add(pod, event, from, to, span, line);
  }

  public static boolean isSpan(String origin, @Nullable Instant from, @Nullable Instant to) {
    return origin.equals("OperatorState")
        || (!Objects.equals(from, to) && !INSTANT_SOURCES.contains(origin));
  }

  /** Marks the items as a whole run. Sippy's API shows that by giving the run's link. */
  public void markAsWholeRun() {
    wholeRun = true;
  }

  /** Adds the coverage, given that the items were all that the file contains. */
  public void finish() {
    finish(extent(builder.entry()));
  }

  public void finish(Extent extent) {
    Entry entry = builder.entry();
    Instant firstRecord = records.firstRecord();
    if (first == null
        || last == null
        || (firstRecord == null && !FileNames.isCompleteIntervalFile(entry))) {
      records.occurrences.flush();
      return;
    }
    // Items on long-lived objects can begin before the monitor did. The file's stamp cannot.
    Instant stamp = FileNames.timestamp(entry);
    Instant latestStart = firstRecord == null ? last : firstRecord;
    Instant from =
        stamp != null && stamp.isAfter(first) && !stamp.isAfter(latestStart) ? stamp : first;
    boolean watchedNodes =
        (nodes && extent != Extent.EXCERPT) || FileNames.isCompleteIntervalFile(entry);
    boolean watchedPods =
        records.pods.wereMonitored()
            && (extent == Extent.COMPLETE || entry.name().contains("_everything_"));
    Coverage run = new Coverage(from, last, extent, watchedNodes, watchedPods, builder.source(0));
    builder.add(run);
    if (!FileNames.isChart(entry)
        && (extent == Extent.COMPLETE || FileNames.isCompleteIntervalFile(entry))) {
      records.occurrences.finish(run);
    } else {
      records.occurrences.flush();
    }
  }

  private Extent extent(Entry entry) {
    if (FileNames.isCompleteIntervalFile(entry)) {
      return records.hasInstants() || !records.hasOperators() ? Extent.COMPLETE : Extent.SPANS;
    }
    if (!records.hasOperators() || !isWholeRun(entry)) {
      return Extent.EXCERPT;
    }
    return records.hasInstants() && !FileNames.isChart(entry) ? Extent.COMPLETE : Extent.SPANS;
  }

  /** A few items may have been picked from a run, and then a missing item proves nothing. */
  private boolean isWholeRun(Entry entry) {
    return FileNames.isChart(entry)
        ? FileNames.hasAllSpans(entry)
        : wholeRun
            || records.hasMarkers()
            || count - records.operatorEntries() >= builder.knowledge().itemsOfWholeRun();
  }

  private static Interval interval(
      DocumentNode item, Map<String, String> keys, @Nullable Instant from, @Nullable Instant to) {
    String origin = item.text("source").isEmpty() ? item.text("tempSource") : item.text("source");
    DocumentNode message =
        item.get("message").fields().isEmpty()
            ? item.get("tempStructuredMessage")
            : item.get("message");
    Map<String, String> annotations = message.get("annotations").texts();
    if (!message.text("reason").isEmpty()) {
      annotations.putIfAbsent("reason", message.text("reason"));
    }
    // Where a file has both forms of a message, the structured one may be empty or partial.
    boolean useText = !item.text("message").isEmpty() && !annotations.containsKey("condition");
    boolean span = isSpan(origin, from, to);
    Boolean warning = item.text("level").isEmpty() ? null : !item.text("level").equals("Info");
    String text = useText ? item.text("message") : message.text("humanMessage");
    return new Interval(
        origin, keys, useText ? Map.of() : annotations, text, from, to, span, item.line(), warning);
  }

  private static Map<String, String> locatorKeys(DocumentNode item) {
    String field = item.get("locator").has("keys") ? "locator" : "tempStructuredLocator";
    DocumentNode keys = item.get(field).get("keys");
    return keys.fields().isEmpty()
        ? Interval.leadingPairs(item.text("locator"), key -> true)
        : keys.texts();
  }
}
