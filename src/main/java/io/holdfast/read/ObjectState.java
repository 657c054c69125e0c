package io.holdfast.read;

import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Observation.Reading;
import io.holdfast.timeline.Observation.Snapshot;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the snapshot of one object: its conditions, its other values and its times. */
final class ObjectState {
  private final Tree object;
  private final Findings findings;
  private final List<Reading> readings = new ArrayList<>();
  private final @Nullable Instant created;
  private @Nullable Instant newest;
  private boolean whole = true;

  ObjectState(Tree object, Findings findings) {
    this.object = object;
    this.findings = findings;
    this.created = object.get("metadata", "creationTimestamp").time(findings);
    this.newest = created;
    object
        .get("metadata", "managedFields")
        .elements()
        .forEach(entry -> pastTime(entry.get("time")));
    object.get("status", "conditions").elements().forEach(this::condition);
  }

  /** Reads a time that had passed when the object was taken. */
  @Nullable Instant pastTime(Tree scalar) {
    Instant time = scalar.time(findings);
    newest = Timestamps.later(newest, time);
    return time;
  }

  /** Adds a value that has no time. An empty one is absent. */
  void value(String signal, String value, int line) {
    readings.add(new Reading(signal, State.of(value.isEmpty() ? Names.ABSENT : value), null, line));
  }

  void addAs(Kind kind) {
    String name = object.get("metadata", "name").text();
    if (name.isEmpty()) {
      findings.damaged(object.line(), "a " + kind.apiName() + " has no name");
    } else {
      addAs(Subject.of(kind, name));
    }
  }

  void addAs(Subject subject) {
    if (whole) {
      findings.add(
          new Snapshot(
              subject, List.copyOf(readings), created, newest, findings.source(object.line())));
    }
  }

  private void condition(Tree condition) {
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
        new Reading(type, state, pastTime(condition.get("lastTransitionTime")), condition.line()));
  }
}
