package io.holdfast.read.objects;

import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.ConditionText;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Builds the snapshot of one object: its conditions, its other values and its times. */
public final class ObjectState {
  private final DocumentNode object;
  private final EvidenceBuilder findings;
  private final List<SignalValue> readings = new ArrayList<>();
  private final Map<String, String> details = new TreeMap<>();
  private @Nullable Instant created;
  private @Nullable Instant newest;
  private boolean whole = true;

  public ObjectState(DocumentNode object, EvidenceBuilder findings) {
    this.object = object;
    this.findings = findings;
    this.created = object.get("metadata", "creationTimestamp").time(findings);
    this.newest = created;
    object
        .get("metadata", "managedFields")
        .elements()
        .forEach(entry -> pastTime(entry.get("time")));
  }

  /** Adds the conditions, for the kinds whose conditions have a type and a status. */
  public ObjectState withConditions() {
    object.get("status", "conditions").elements().forEach(this::condition);
    return this;
  }

  /** Says that the object's life began no later than this. */
  void createdBy(Instant time) {
    created = Timestamps.earlier(created, time);
  }

  void reading(SignalValue reading) {
    readings.add(reading);
  }

  /** Reads a time that had passed when the object was taken. */
  @Nullable Instant pastTime(DocumentNode scalar) {
    Instant time = scalar.time(findings);
    newest = Timestamps.later(newest, time);
    return time;
  }

  /** Adds a value that has no time. An empty one is absent. */
  void value(String signal, String value, int line) {
    readings.add(
        new SignalValue(signal, State.of(value.isEmpty() ? Names.ABSENT : value), null, line));
  }

  /** Adds a detail, unless it is empty. */
  void detail(String key, String text) {
    if (!text.isEmpty()) {
      details.put(key, State.shortened(text));
    }
  }

  /** Gives a summary that is True, and says nothing, the words of the first part that is True. */
  void explain(String summary, List<String> parts) {
    readings.stream()
        .filter(r -> parts.contains(r.signal()) && r.state().value().equals(Names.TRUE))
        .findFirst()
        .ifPresent(
            part ->
                readings.replaceAll(
                    r ->
                        r.signal().equals(summary)
                                && r.state().equals(new State(Names.TRUE, r.state().reason(), ""))
                            ? new SignalValue(summary, part.state(), r.since(), r.line())
                            : r));
  }

  public List<SignalValue> readings() {
    return whole ? List.copyOf(readings) : List.of();
  }

  /** The snapshot, or nothing if the object is damaged. */
  List<Observation> as(Kind kind) {
    String name = object.get("metadata", "name").text();
    if (name.isEmpty()) {
      findings.damaged(object.line(), "a " + kind.apiName() + " has no name");
      return List.of();
    }
    return as(Subject.of(kind, name));
  }

  List<Observation> as(Subject subject) {
    String version = object.get("metadata", "resourceVersion").text();
    Long revision = version.matches("\\d{1,18}") ? Long.valueOf(version) : null;
    return whole
        ? List.of(
            new Snapshot(
                subject,
                readings(),
                created,
                newest,
                null,
                revision,
                details,
                findings.source(object.line())))
        : List.of();
  }

  private void condition(DocumentNode condition) {
    String type = condition.text("type");
    String status = ConditionText.status(condition.text("status"));
    if (type.isEmpty() || status == null) {
      findings.damaged(
          condition.line(), "a condition lacks its type, or a status of True, False or Unknown");
      whole = false;
      return;
    }
    State state = new State(status, condition.text("reason"), condition.text("message"));
    readings.add(
        new SignalValue(
            type, state, pastTime(condition.get("lastTransitionTime")), condition.line()));
  }
}
