package io.holdfast.read.objects;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Labels;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.ConditionText;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the snapshot of one object: its conditions, its other values and its times. */
public final class SnapshotBuilder {
  final DocumentNode object;
  final EvidenceBuilder builder;
  private final List<SignalValue> signalValues = new ArrayList<>();
  private final Map<String, String> details = new TreeMap<>();
  private @Nullable Instant created;
  private @Nullable Instant newest;
  private boolean intact = true;

  public SnapshotBuilder(DocumentNode object, EvidenceBuilder builder) {
    this.object = object;
    this.builder = builder;
    this.created = object.get("metadata", "creationTimestamp").time(builder);
    this.newest = created;
    for (DocumentNode entry : object.get("metadata", "managedFields").elements()) {
      pastTime(entry.get("time"));
    }
  }

  /** Adds the conditions, for the kinds whose conditions have a type and a status. */
  public SnapshotBuilder withConditions() {
    object.get("status", "conditions").elements().forEach(this::condition);
    return this;
  }

  void createdNoLaterThan(Instant time) {
    created = Timestamps.earlier(created, time);
  }

  void add(SignalValue value) {
    signalValues.add(value);
  }

  FileLocation source() {
    return builder.source(object.line());
  }

  /**
   * Parses a time that was in the past when the object was read, and keeps the newest such time.
   */
  @Nullable Instant pastTime(DocumentNode scalar) {
    Instant time = scalar.time(builder);
    newest = Timestamps.later(newest, time);
    return time;
  }

  /** The same for a time that an operator wrote, which is ignored if it has another format. */
  @Nullable Instant pastTimeIfValid(DocumentNode scalar) {
    Instant time = scalar.text().isEmpty() ? null : Timestamps.tryParse(scalar.text());
    newest = Timestamps.later(newest, time);
    return time;
  }

  /** For a kind that other distributions of Kubernetes have too. */
  void markIfOpenShift() {
    DocumentNode metadata = object.get("metadata");
    Stream<String> names =
        Stream.of(
                List.of(object.text("apiVersion"), metadata.text("namespace")),
                metadata.get("labels").fields().keySet(),
                metadata.get("annotations").fields().keySet())
            .flatMap(Collection::stream);
    flag(DetailKeys.OPENSHIFT, names.anyMatch(builder.knowledge().openShiftNames().asPredicate()));
  }

  /** Adds a signal that has no transition time. An empty value means Absent. */
  void value(String signal, String value, int line) {
    signalValues.add(
        new SignalValue(signal, State.of(value.isEmpty() ? Names.ABSENT : value), null, line));
  }

  /** Adds a detail, unless it is empty. */
  void detail(String key, String text) {
    if (!text.isEmpty()) {
      details.put(key, State.truncate(text));
    }
  }

  void flag(String key, boolean set) {
    detail(key, set ? "true" : "");
  }

  /** If a summary condition is True with no message, copies the state of its first True part. */
  void inheritMessage(String summary, List<String> parts) {
    for (SignalValue part : signalValues) {
      if (parts.contains(part.signal()) && part.state().value().equals(Names.TRUE)) {
        signalValues.replaceAll(
            old ->
                old.signal().equals(summary)
                        && old.state().equals(new State(Names.TRUE, old.state().reason(), ""))
                    ? new SignalValue(summary, part.state(), old.since(), old.line())
                    : old);
        return;
      }
    }
  }

  public List<SignalValue> signalValues() {
    return intact ? List.copyOf(signalValues) : List.of();
  }

  /** The snapshot, or nothing if the object is damaged. */
  List<Observation> build(Kind kind) {
    String name = object.get("metadata", "name").text();
    if (name.isEmpty()) {
      builder.damaged(object.line(), "a " + kind.apiName() + " has no name");
      return List.of();
    }
    return build(ObjectReader.subject(kind, object.get("metadata").text("namespace"), name));
  }

  List<Observation> build(Subject subject) {
    builder
        .kinds()
        .fieldsOf(subject.kind())
        .forEach(field -> new FieldValues(object).of(field).ifPresent(signalValues::add));
    // Every node has labels, so one that shows none was trimmed.
    boolean trimmed = subject.is(Kind.NODE) && !object.get("metadata").has("labels");
    if (object.has("metadata") && !object.has(ObjectReader.PASTED) && !trimmed) {
      Map<String, String> labels = new HashMap<>();
      object
          .get("metadata", "labels")
          .fields()
          .forEach((key, value) -> labels.put(key, value.text()));
      details.put(Labels.DETAIL, Labels.text(labels));
    }
    String version = object.get("metadata", "resourceVersion").text();
    Long revision = version.matches("\\d{1,18}") ? Long.valueOf(version) : null;
    return intact
        ? List.of(
            new Snapshot(
                subject, signalValues(), created, newest, null, revision, details, source()))
        : List.of();
  }

  private void condition(DocumentNode condition) {
    String type = condition.text("type");
    String status = ConditionText.status(condition.text("status"));
    if (type.isEmpty() || status == null) {
      builder.damaged(
          condition.line(), "a condition lacks its type, or a status of True, False or Unknown");
      intact = false;
      return;
    }
    State state = new State(status, condition.text("reason"), condition.text("message"));
    signalValues.add(
        new SignalValue(
            type, state, pastTime(condition.get("lastTransitionTime")), condition.line()));
  }
}
