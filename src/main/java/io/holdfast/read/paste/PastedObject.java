package io.holdfast.read.paste;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.knowledge.HealthKnowledge;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.objects.ObjectReader;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * An object that has been rebuilt from a paste in the API's structure, and is read as any other.
 */
record PastedObject(
    Subject subject,
    Map<String, DocumentNode> metadata,
    Map<String, DocumentNode> spec,
    Map<String, DocumentNode> status,
    int line) {
  /** How much of the object the paste shows. */
  enum Shown {
    /** Every field. */
    ALL,
    /** What decides its health. Other signals are unknown. */
    SUMMARY,
    /** A part, which can fail and cannot pass. */
    PART
  }

  /** {@code more} has the signals that the paste shows outside the API's structure. */
  void addTo(EvidenceBuilder builder, Shown shown, List<SignalValue> more) {
    EvidenceBuilder trial = builder.trial();
    for (Observation one :
        new ObjectReader(trial).read(subject.kind().apiName(), document(shown), false)) {
      trial.add(
          shown != Shown.ALL && one instanceof Snapshot snapshot
              ? partial(snapshot, shown, more)
              : one);
    }
    builder.adopt(trial);
  }

  private DocumentNode document(Shown shown) {
    Map<String, DocumentNode> named = new HashMap<>(metadata);
    named.put("name", DocumentNode.scalar(line, subject.name()));
    named.put("namespace", DocumentNode.scalar(line, subject.namespace()));
    String group = subject.kind().info().group();
    Map<String, DocumentNode> fields =
        new HashMap<>(
            Map.of(
                "apiVersion",
                DocumentNode.scalar(line, group.isEmpty() ? "v1" : group + "/v1"),
                "metadata",
                DocumentNode.object(line, named),
                "spec",
                DocumentNode.object(line, spec),
                "status",
                DocumentNode.object(line, status)));
    if (shown != Shown.ALL) {
      fields.put(ObjectReader.PASTED, DocumentNode.MISSING);
    }
    return DocumentNode.object(line, fields);
  }

  /** Someone who pastes a broken node asks about it, whether or not a rule judges nodes. */
  private static Optional<String> faultOfNode(Snapshot node) {
    String state = node.details().getOrDefault(DetailKeys.STATE, "");
    return node.readings().stream()
        .filter(
            one ->
                HealthKnowledge.builtIn().isBad(one.signal(), one.state().value())
                    || (one.signal().equals(Names.READY)
                        && one.state().value().equals(Names.UNKNOWN)))
        .map(one -> one.signal() + "=" + one.state().value())
        .findFirst()
        .or(
            () ->
                Optional.of("the state " + state)
                    .filter(any -> node.has(DetailKeys.REASON) && !state.equals("Done")));
  }

  /** A signal that it lacks is unknown, not Absent. */
  private static Snapshot partial(Snapshot full, Shown shown, List<SignalValue> more) {
    Map<String, String> details = new TreeMap<>(full.details());
    details.put(DetailKeys.PARTIAL, "true");
    if (full.subject().is(Kind.NODE)) {
      faultOfNode(full).ifPresent(fault -> details.put(DetailKeys.FRAGMENT, "it shows " + fault));
    }
    if (shown == Shown.PART) {
      details.putIfAbsent(
          DetailKeys.FRAGMENT, "only a part of it is shown, and the rest may show a failure");
    }
    List<SignalValue> values =
        Stream.concat(
                full.readings().stream()
                    .filter(value -> !value.state().value().equals(Names.ABSENT)),
                more.stream())
            .toList();
    return new Snapshot(
        full.subject(),
        values,
        full.created(),
        full.newest(),
        null,
        full.revision(),
        details,
        full.source());
  }
}
