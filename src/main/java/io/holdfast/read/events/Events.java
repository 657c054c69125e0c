package io.holdfast.read.events;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation.PhaseEvent;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.PodStepCollector.PodRef;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads events about operators, CSVs, nodes and pods: core/v1, events.k8s.io, and the shortened
 * form in Insights archives.
 */
public record Events(EvidenceBuilder builder) {
  /** An event's name holds its first time, in nanoseconds. */
  private static final Pattern ORDER = Pattern.compile("\\.([0-7][0-9a-f]{15})(?:\\.|$)");

  /** How often an event occurred and when, as in {@link ReportedChange}. */
  public record Times(Instant first, Instant last, int count, long order) {
    public PhaseEvent csvEvent(
        Subject csv,
        String reason,
        String message,
        @Nullable Boolean warning,
        FileLocation source) {
      return new PhaseEvent(
          csv, reason, State.truncate(message), warning, first, last, count, order, source);
    }
  }

  public static boolean isEvent(DocumentNode object) {
    return object.text("kind").equals("Event")
        || object.has("involvedObject")
        || object.has("regarding")
        || (object.has("lastTimestamp") && object.has("reason"));
  }

  /** Whether an event with this reason can be of use. */
  public static boolean isRelevantReason(String reason) {
    return reason.equals(StatusText.STATUS_CHANGED)
        || reason.equals(StatusText.VERSION_CHANGED)
        || NodeSteps.reads(reason)
        || PodEventReader.reads(reason);
  }

  public void add(DocumentNode event) {
    String reason = event.text("reason");
    DocumentNode involved = event.get(event.has("regarding") ? "regarding" : "involvedObject");
    String kind = involved.text("kind");
    boolean aboutCsv =
        kind.equals(Kind.CLUSTER_SERVICE_VERSION.apiName()) && !involved.text("name").isEmpty();
    EventOccurrences occurrences = new EventOccurrences(builder);
    boolean ofNode =
        kind.equals(Kind.NODE.apiName()) && EventOccurrences.showsNodeCondition(reason);
    boolean relevant = isRelevantReason(reason) || aboutCsv || ofNode;
    if (!relevant && !occurrences.wantsAll()) {
      return;
    }
    Instant opened = time(event, "firstTimestamp", "deprecatedFirstTimestamp", "eventTime");
    Instant observed = time(event.get("series"), "lastObservedTime");
    Instant closed =
        observed != null ? observed : time(event, "lastTimestamp", "deprecatedLastTimestamp");
    Instant first =
        opened != null
            ? opened
            : Timestamps.earlier(time(event.get("metadata"), "creationTimestamp"), closed);
    if (first == null) {
      if (relevant) {
        builder.damaged(event.line(), "an event has no time");
      }
      return;
    }
    Instant last = requireNonNull(Timestamps.later(first, closed));
    String message = event.text(event.has("note") ? "note" : "message");
    // Insights keeps only the last time, and a combined event only the last message.
    boolean onlyLast =
        (opened == null && !event.has("metadata")) || message.startsWith("(combined");
    int count = onlyLast ? 0 : count(event, first, last);
    Matcher name = ORDER.matcher(event.get("metadata", "name").text());
    long order = !onlyLast && name.find() ? Long.parseLong(name.group(1), 16) : 0;
    Times times = new Times(onlyLast ? last : first, count == 1 ? first : last, count, order);
    String namespace =
        (involved.text("namespace").isEmpty() ? event.get("metadata") : involved).text("namespace");
    String host = event.get(event.has("source") ? "source" : "deprecatedSource").text("host");
    PodRef who = new PodRef(namespace, involved.text("name"), host);
    builder.format(InputFormat.EVENTS);
    occurrences.add(
        new EventOccurrences.Seen(
            namespace,
            kind.toLowerCase(Locale.ROOT),
            who.name(),
            reason,
            message,
            count(event, first, last),
            first,
            last,
            event.line()));
    if (!relevant) {
      return;
    }
    StatusText text = StatusText.parse(reason, message);
    if (text != null) {
      text.addTo(builder, times, builder.source(event.line()));
    } else if (aboutCsv) {
      Boolean warning = event.text("type").isEmpty() ? null : event.text("type").equals("Warning");
      Subject csv = new Subject(Kind.CLUSTER_SERVICE_VERSION, namespace, who.name());
      builder.add(times.csvEvent(csv, reason, message, warning, builder.source(event.line())));
    } else if (reason.equals(StatusText.STATUS_CHANGED) && message.contains(" changed from ")) {
      builder.notUnderstood(
          Unused.Reason.NOT_JUDGED,
          event.line(),
          "an event tells of a change of status, and names no operator");
    } else {
      PodEventReader pods = new PodEventReader(builder);
      switch (kind) {
        case "Node" -> node(event, who.name(), first, last);
        case "Pod" -> pods.add(who, PodEvent.inEvent(reason, message), first, last, event.line());
        case "Deployment", "ReplicaSet", "DaemonSet" ->
            pods.addWorkload(who, reason, message, first, last, event.line());
        default -> {}
      }
    }
  }

  private void node(DocumentNode event, String node, Instant first, Instant last) {
    String reason = event.text("reason");
    String sender =
        StringUtils.firstNonEmpty(
            event.get("source").text("component"),
            event.get("deprecatedSource").text("component"),
            event.text("reportingComponent"),
            event.text("reportingController"),
            "kubelet");
    // The network agent reports its start with the same reason as the kubelet.
    if (!node.isEmpty() && (!reason.equals("Starting") || "kubelet".equals(sender))) {
      for (Instant at : first.equals(last) ? List.of(first) : List.of(first, last)) {
        NodeSteps.ofEvent(node, reason, at, builder.source(event.line())).ifPresent(builder::add);
        new EventOccurrences(builder).addNodeCondition(node, reason, at, at, event.line());
      }
    }
  }

  private static int count(DocumentNode event, Instant first, Instant last) {
    return Stream.of(event.get("series", "count"), event.get("count"), event.get("deprecatedCount"))
        .map(DocumentNode::text)
        .filter(text -> text.matches("[1-9]\\d{0,8}"))
        .map(Integer::valueOf)
        .findFirst()
        .orElse(first.equals(last) ? 1 : 2);
  }

  /** The first of the fields that has a time, truncated to seconds as transition times are. */
  private @Nullable Instant time(DocumentNode object, String... fields) {
    return Stream.of(fields)
        .flatMap(field -> Stream.ofNullable(object.get(field).time(builder)))
        .map(time -> time.truncatedTo(ChronoUnit.SECONDS))
        .findFirst()
        .orElse(null);
  }
}
