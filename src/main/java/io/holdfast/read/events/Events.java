package io.holdfast.read.events;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation.Channel;
import io.holdfast.evidence.Observation.PhaseEvent;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.PodStepCollector;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the events that tell of operators, CSVs, nodes and pods, in both APIs and as Insights has
 * them.
 */
public record Events(EvidenceBuilder findings) {
  /** An event's name holds its first time, in nanoseconds. */
  private static final Pattern ORDER = Pattern.compile("\\.([0-7][0-9a-f]{15})(?:\\.|$)");

  public record Times(Instant first, Instant last, int count, long order) {}

  public static boolean is(DocumentNode object) {
    return object.text("kind").equals("Event")
        || object.has("involvedObject")
        || object.has("regarding")
        || (object.has("lastTimestamp") && object.has("reason"));
  }

  /** Whether an event with this reason can be of use. */
  public static boolean tells(String reason) {
    return reason.equals(StatusText.STATUS_CHANGED)
        || reason.equals(StatusText.VERSION_CHANGED)
        || NodeSteps.tells(reason)
        || PodEventReader.tells(reason);
  }

  public void add(DocumentNode event) {
    String reason = event.text("reason");
    DocumentNode about = event.get(event.has("regarding") ? "regarding" : "involvedObject");
    boolean ofCsv =
        about.text("kind").equals(Kind.CLUSTER_SERVICE_VERSION.apiName())
            && !about.text("name").isEmpty();
    if (!tells(reason) && !ofCsv) {
      return;
    }
    Instant opened =
        time(
            event.get("firstTimestamp"),
            event.get("deprecatedFirstTimestamp"),
            event.get("eventTime"));
    Instant closed =
        time(
            event.get("series", "lastObservedTime"),
            event.get("lastTimestamp"),
            event.get("deprecatedLastTimestamp"));
    Instant first =
        opened != null
            ? opened
            : Timestamps.earlier(time(event.get("metadata", "creationTimestamp")), closed);
    if (first == null) {
      findings.damaged(event.line(), "an event has no time");
      return;
    }
    Instant last = requireNonNull(Timestamps.later(first, closed));
    String message = event.text(event.has("note") ? "note" : "message");
    // Insights keeps the last time alone, and events combined for being similar the last text.
    boolean onlyLast =
        (opened == null && !event.has("metadata")) || message.startsWith("(combined");
    int count = onlyLast ? 0 : count(event, first, last);
    Matcher name = ORDER.matcher(event.get("metadata", "name").text());
    Times times =
        new Times(
            onlyLast ? last : first,
            count == 1 ? first : last,
            count,
            !onlyLast && name.find() ? Long.parseLong(name.group(1), 16) : 0);
    String namespace =
        about.text("namespace").isEmpty()
            ? event.get("metadata").text("namespace")
            : about.text("namespace");
    PodStepCollector.Who who =
        new PodStepCollector.Who(
            namespace,
            about.text("name"),
            event.get(event.has("source") ? "source" : "deprecatedSource").text("host"));
    StatusText text = StatusText.parse(reason, message);
    findings.format(InputFormat.EVENTS);
    if (text != null) {
      notices(text, times, findings.source(event.line()));
    } else if (ofCsv) {
      Boolean warning = event.text("type").isEmpty() ? null : event.text("type").equals("Warning");
      findings.add(
          new PhaseEvent(
              new Subject(Kind.CLUSTER_SERVICE_VERSION, namespace, who.name()),
              reason,
              State.shortened(message),
              warning,
              times.first(),
              times.last(),
              count,
              times.order(),
              findings.source(event.line())));
    } else if (reason.equals(StatusText.STATUS_CHANGED) && message.contains(" changed from ")) {
      findings.notUnderstood(
          Unused.Reason.NOT_JUDGED,
          event.line(),
          "an event tells of a change of status, and names no operator");
    } else {
      switch (about.text("kind")) {
        case "Node" -> node(event, who.name(), first, last);
        case "Pod" ->
            new PodEventReader(findings)
                .add(who, PodEvent.inEvent(reason, message), first, last, event.line());
        case "Deployment", "ReplicaSet", "DaemonSet" ->
            new PodEventReader(findings)
                .ofWorkload(who, reason, message, first, last, event.line());
        default -> {}
      }
    }
  }

  public void notices(StatusText text, Times times, FileLocation source) {
    for (StatusText.Clause clause : text.clauses()) {
      if (clause.value() != null) {
        findings.add(
            new ReportedChange(
                text.subject(),
                clause.signal(),
                new State(clause.value(), null, clause.message()),
                clause.previous(),
                times.first(),
                times.last(),
                times.count(),
                times.order(),
                clause.implied() ? Channel.IMPLIED : Channel.EVENT,
                source));
      }
    }
  }

  private void node(DocumentNode event, String node, Instant first, Instant last) {
    String reason = event.text("reason");
    String sender =
        Stream.of(
                event.get("source", "component"),
                event.get("deprecatedSource", "component"),
                event.get("reportingComponent"),
                event.get("reportingController"))
            .map(DocumentNode::text)
            .filter(name -> !name.isEmpty())
            .findFirst()
            .orElse("kubelet");
    // The network's agent announces its start in the kubelet's words.
    if (!node.isEmpty() && (!reason.equals("Starting") || sender.equals("kubelet"))) {
      Stream.of(first, last)
          .distinct()
          .forEach(
              at ->
                  NodeSteps.ofEvent(node, reason, at, findings.source(event.line()))
                      .ifPresent(findings::add));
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

  /** The first of the times that is there, cut to seconds as transition times are. */
  private @Nullable Instant time(DocumentNode... choices) {
    return Stream.of(choices)
        .flatMap(choice -> Stream.ofNullable(choice.time(findings)))
        .map(time -> time.truncatedTo(ChronoUnit.SECONDS))
        .findFirst()
        .orElse(null);
  }
}
