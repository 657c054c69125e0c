package io.holdfast.read.monitor;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FileNames;
import io.holdfast.read.core.PodStepCollector;
import io.holdfast.read.events.PodEvent;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.source.Entry;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the items of an interval file, of any generation, and says how much the file covers. */
public final class IntervalItems {
  private static final Set<String> INSTANT_SOURCES =
      Set.of("ClusterOperatorMonitor", "KubeEvent", "NodeMonitor", "PodMonitor");

  private final EvidenceBuilder findings;
  private final MonitorRecords records;
  private @Nullable Instant first;
  private @Nullable Instant last;

  private boolean nodes;
  private long count;
  private boolean wholeRun;

  public IntervalItems(EvidenceBuilder findings) {
    this.findings = findings;
    this.records = new MonitorRecords(findings);
  }

  /** Nearly all items are about something else. Once the locator says so, only times are read. */
  public static boolean wanted(DocumentNode soFar, String field) {
    if (!(field.equals("message") || field.equals("tempStructuredMessage"))
        || !soFar.has("locator")) {
      return true;
    }
    Map<String, String> keys = locatorKeys(soFar);
    return keys.isEmpty() || Interval.isOfInterest(keys::get);
  }

  public void add(DocumentNode item) {
    Instant from = item.get("from").time(findings);
    Instant to = item.get("to").time(findings);
    Map<String, String> keys = locatorKeys(item);
    cover(from, to, keys.containsKey("node"));
    if (Interval.isOfInterest(keys::get)) {
      records.add(interval(item, keys, from, to));
    }
  }

  /** Takes note of what every item shows: that the monitor ran. */
  public void cover(@Nullable Instant from, @Nullable Instant to, boolean namesNode) {
    findings.format(InputFormat.INTERVALS);
    count++;
    first = Timestamps.earlier(first, Timestamps.earlier(from, to));
    last = Timestamps.later(last, Timestamps.later(from, to));
    nodes |= namesNode;
  }

  public PodEvent news(String reason, String cause, String text) {
    return records.podEvents.news(reason, cause, text);
  }

  public void addPod(
      PodStepCollector.Who pod,
      PodEvent news,
      Instant from,
      @Nullable Instant to,
      boolean span,
      int line) {
    records.addPod(pod, news, from, to, span, line);
  }

  public static boolean isSpan(String origin, @Nullable Instant from, @Nullable Instant to) {
    return origin.equals("OperatorState")
        || (!Objects.equals(from, to) && !INSTANT_SOURCES.contains(origin));
  }

  /** Says that the items came with the link of their run, as from Sippy's API. */
  public void areOfWholeRun() {
    wholeRun = true;
  }

  /** Adds the watch that the items amount to, if they are all of a file. */
  public void finish() {
    finish(extent(findings.entry()));
  }

  public void finish(Extent extent) {
    Entry entry = findings.entry();
    Instant firstRecord = records.firstRecord();
    if (first == null || last == null || (firstRecord == null && !FileNames.isComplete(entry))) {
      return;
    }
    // Items on long-lived objects can begin before the monitor did. The file's stamp cannot.
    Instant stamp = FileNames.stamp(entry);
    boolean stampIsStart =
        stamp != null
            && stamp.isAfter(first)
            && !stamp.isAfter(firstRecord == null ? last : firstRecord);
    Instant from = stampIsStart && stamp != null ? stamp : first;
    findings.add(
        new Coverage(
            from,
            last,
            extent,
            (nodes && extent != Extent.EXCERPT) || FileNames.isComplete(entry),
            records.hasPods()
                && (extent == Extent.COMPLETE || entry.name().contains("_everything_")),
            findings.source(0)));
  }

  private Extent extent(Entry entry) {
    if (FileNames.isComplete(entry)) {
      return records.hasInstants() || !records.hasOperators() ? Extent.COMPLETE : Extent.SPANS;
    }
    if (!records.hasOperators() || !isWholeRun(entry)) {
      return Extent.EXCERPT;
    }
    return records.hasInstants() && !FileNames.isChart(entry) ? Extent.COMPLETE : Extent.SPANS;
  }

  /** A few items may have been picked from a run, and then silence in them means nothing. */
  private boolean isWholeRun(Entry entry) {
    return FileNames.isChart(entry)
        ? FileNames.hasAllSpells(entry)
        : wholeRun
            || records.hasMarkers()
            || count - records.ofOperators() >= findings.knowledge().itemsOfWholeRun();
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
    return useText
        ? new Interval(
            origin, keys, Map.of(), item.text("message"), from, to, span, item.line(), warning)
        : new Interval(
            origin,
            keys,
            annotations,
            message.text("humanMessage"),
            from,
            to,
            span,
            item.line(),
            warning);
  }

  private static Map<String, String> locatorKeys(DocumentNode item) {
    DocumentNode structured = structuredKeys(item);
    return structured.fields().isEmpty() ? textKeys(item) : structured.texts();
  }

  private static DocumentNode structuredKeys(DocumentNode item) {
    return item.get(item.get("locator").has("keys") ? "locator" : "tempStructuredLocator")
        .get("keys");
  }

  private static Map<String, String> textKeys(DocumentNode item) {
    return Interval.leadingPairs(item.text("locator"), key -> true);
  }
}
