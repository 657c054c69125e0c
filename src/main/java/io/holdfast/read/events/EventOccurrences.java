package io.holdfast.read.events;

import io.holdfast.evidence.Observation.Occurrence;
import io.holdfast.knowledge.ClusterKnowledge;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.PodStepCollector;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.time.Instant;
import java.util.Map;

/** Reads what events show beside operators' changes: repeats, static pods and nodes' conditions. */
public record EventOccurrences(EvidenceBuilder builder) {
  /**
   * One event, from an object, a monitor or a JUnit text.
   *
   * @param kind the kind of the object that it is about, in lower case; empty if it is not known
   */
  public record Seen(
      String namespace,
      String kind,
      String object,
      String reason,
      String message,
      int count,
      Instant first,
      Instant last,
      int line) {}

  /** Whether the rules need more of the events than nodes' conditions. */
  public boolean wantsAll() {
    return builder.kinds().names(Kind.REPEATED_EVENT) || builder.kinds().names(Kind.STATIC_POD);
  }

  /** Adds the event if it is a repeated one, or is about a static pod. */
  public void add(Seen event) {
    FileLocation source = builder.source(event.line());
    if (builder.kinds().names(Kind.REPEATED_EVENT)
        && event.count() >= ClusterKnowledge.builtIn().repeatedFrom()
        && (event.namespace().isEmpty()
            || PodStepCollector.isTrackedNamespace(event.namespace()))) {
      String reason = event.reason().replaceFirst("(?s)[:/ ].*", "");
      String name =
          (reason.isEmpty() ? "Event" : reason)
              + (event.object().isEmpty() ? "" : ":" + event.object().replace('/', '_'));
      State state = new State(String.valueOf(event.count()), reason, event.message());
      Map<String, String> labels =
          Map.of("reason", reason, "kind", event.kind(), "object", event.object());
      builder.add(
          new Occurrence(
              new Subject(Kind.REPEATED_EVENT, event.namespace(), name),
              Names.REPEATS,
              state,
              event.first(),
              event.last(),
              labels,
              false,
              source));
    }
    // An operator's status repeats the text of the failure for as long as it is Degraded.
    if (builder.kinds().names(Kind.STATIC_POD)
        && !event.reason().equals(StatusText.STATUS_CHANGED)
        && StaticPodEvents.isIn(event.message())) {
      StaticPodEvents.parse(event.namespace(), event.message(), event.first(), source)
          .ifPresent(builder::add);
    }
  }

  /** Whether a record of a node with this reason shows one of its conditions. */
  public static boolean showsNodeCondition(String reason) {
    return ClusterKnowledge.builtIn().nodeReasons().containsKey(reason);
  }

  /** Adds the condition that a reason shows, if any. */
  public void addNodeCondition(String node, String reason, Instant from, Instant to, int line) {
    ClusterKnowledge.NodeReason shown = ClusterKnowledge.builtIn().nodeReasons().get(reason);
    if (shown != null) {
      builder.add(
          new Occurrence(
              Subject.of(Kind.NODE, node),
              shown.type(),
              new State(shown.status(), reason, null),
              from,
              to,
              Map.of(),
              false,
              builder.source(line)));
    }
  }
}
