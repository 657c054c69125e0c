package io.holdfast.read.paste;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.EvidenceDetector;
import io.holdfast.read.core.PasteOptions;
import io.holdfast.read.objects.ObjectReader;
import io.holdfast.read.objects.OtherKinds;
import io.holdfast.read.syntax.ConditionText;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.read.syntax.ResourceNames;
import io.holdfast.recording.Facts;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the fields that a paste shows of one object, and rebuilds the API's structure. */
final class PartialObject {
  private static final List<String> TIMES =
      List.of(
          "lastTransitionTime",
          "lastUpdateTime",
          "lastHeartbeatTime",
          "startedTime",
          "completionTime",
          "time",
          "creationTimestamp");

  private final OcCommand command;
  private final Map<String, DocumentNode> metadata = new HashMap<>();
  private final Map<String, DocumentNode> spec = new HashMap<>();
  private final Map<String, DocumentNode> status = new HashMap<>();
  private final Map<String, DocumentNode> labels = new HashMap<>();
  private final List<DocumentNode> conditions = new ArrayList<>();
  private final List<DocumentNode> phases = new ArrayList<>();
  private final List<DocumentNode> versions = new ArrayList<>();
  private final List<DocumentNode> history = new ArrayList<>();
  private final List<DocumentNode> managedFields = new ArrayList<>();
  private String kind = "";

  /** The kind that the keys suggest, for a paste that does not name it. */
  private @Nullable Kind suggestedKind;

  private @Nullable Subject subject;
  private int line;
  private boolean sawStatus;

  /** The line of the first condition that lacks its type or its status; 0 if there is none. */
  private int incompleteCondition;

  PartialObject(OcCommand command) {
    this.command = command;
  }

  OcCommand command() {
    return command;
  }

  boolean isBegun() {
    return line > 0;
  }

  /** Whether the status has begun, so that a further name or apiVersion starts a new object. */
  boolean hasStatus() {
    return sawStatus || !conditions.isEmpty() || !phases.isEmpty() || !history.isEmpty();
  }

  boolean hasPhases() {
    return phases.stream().anyMatch(entry -> entry.has("lastTransitionTime"));
  }

  void heading(String key) {
    sawStatus |= key.equals("status");
    suggestKind(key);
  }

  private void suggestKind(String key) {
    for (Kind candidate : Kind.all()) {
      if (suggestedKind == null && candidate.info().uniqueKeys().contains(key)) {
        suggestedKind = candidate;
      }
    }
  }

  /** Adds a group of keys that stood together. The heading above them is empty if it is unknown. */
  void add(DocumentNode raw, String heading) {
    Map<String, DocumentNode> fields = new HashMap<>(raw.fields());
    fields.values().removeIf(value -> value.text().isBlank());
    for (String key : TIMES) {
      fields.computeIfPresent(
          key, (same, time) -> Timestamps.tryParse(time.text()) == null ? null : time);
    }
    DocumentNode group = DocumentNode.object(raw.line(), fields);
    boolean top = heading.isEmpty() || heading.equals("items");
    fields.keySet().forEach(this::suggestKind);
    if (top
        && group.has("kind")
        && !group.has("uid")
        && !group.has("group")
        && !group.text("kind").endsWith("List")
        && kind.isEmpty()) {
      kind = ObjectReader.canonical(group.text("kind"));
    }
    boolean hasType = group.has("type");
    boolean hasStatus = ConditionText.status(group.text("status")) != null;
    boolean incomplete =
        hasType
            ? !hasStatus && EvidenceDetector.showsFailure("type: " + group.text("type"))
            : hasStatus;
    if (incompleteCondition == 0 && incomplete) {
      incompleteCondition = Math.max(1, raw.line());
    }
    if (hasType && hasStatus) {
      conditions.add(group);
    } else if (Names.PHASES.contains(group.text("phase"))
        && (heading.equals("status") || top || heading.equals("conditions"))) {
      phases.add(group);
    } else if (group.text("name").equals("operator") && group.has("version")) {
      versions.add(group);
      suggestedKind = Kind.CLUSTER_OPERATOR;
    } else if (group.has("startedTime") && group.has("state")) {
      history.add(group);
      suggestedKind = Kind.CLUSTER_VERSION;
    } else if (group.has("time") && (group.has("manager") || group.has("operation"))) {
      managedFields.add(group);
      // Without indentation, the object's name looks like part of the last of these entries.
      copy(group, metadata, "name", "namespace");
    } else if (heading.equals("metadata")
        || group.has("creationTimestamp")
        || (top && looksLikeMetadata(group, raw.has("namespace")))) {
      copy(group, metadata, "name", "namespace", "resourceVersion");
      copy(group, metadata, "creationTimestamp", "deletionTimestamp");
    } else if (!group.has("olm.copiedFrom")
        && !group.has("clusterID")
        && !group.has("controlPlaneTopology")
        && !group.has(DetailKeys.MACHINES)
        && !heading.equals("spec")) {
      return;
    }
    copy(group, labels, "olm.copiedFrom");
    copy(group, spec, "clusterID", "paused", "lifecycleState", DetailKeys.DEADLINE);
    copy(group, status, "controlPlaneTopology", DetailKeys.MACHINES);
    copy(group, status, DetailKeys.UPDATED_MACHINES, DetailKeys.DEGRADED_MACHINES);
    line = isBegun() ? line : raw.line();
  }

  /**
   * Whether top-level keys are the object's own metadata, and not a reference to another object.
   */
  private boolean looksLikeMetadata(DocumentNode group, boolean hasNamespace) {
    return (group.has("apiVersion") && !group.has("uid"))
        || group.has("resourceVersion")
        || (hasNamespace && !group.has("resource"))
        || (!isBegun() && group.has("name") && !group.has("version") && !group.has("group"));
  }

  private static void copy(DocumentNode group, Map<String, DocumentNode> into, String... keys) {
    Stream.of(keys).filter(group::has).forEach(key -> into.putIfAbsent(key, group.get(key)));
  }

  /** Takes the name from the object, the command or {@code --as}, or else makes one up. */
  Subject subject(Kind known, PasteOptions hints, IntSupplier unnamed) {
    if (subject == null) {
      String name = metadata.getOrDefault("name", DocumentNode.MISSING).text();
      DocumentNode own = metadata.get("namespace");
      subject =
          !name.isEmpty() || known.info().onlyName() != null
              ? ObjectReader.subject(known, own != null ? own.text() : command.namespace(), name)
              : Stream.concat(command.subject().stream(), Stream.ofNullable(hints.subject()))
                  .filter(given -> given.is(known))
                  .findFirst()
                  .orElseGet(() -> Subject.of(known, ResourceNames.unnamed(unnamed.getAsInt())));
    }
    return subject;
  }

  void addTo(EvidenceBuilder builder, IntSupplier unnamed) {
    DocumentNode topology = status.get("controlPlaneTopology");
    if (topology != null) {
      builder.add(new Fact(Facts.TOPOLOGY, topology.text(), builder.source(line)));
    }
    if (!kind.isEmpty() && Kind.named(kind).isEmpty()) {
      if (!kind.equals(ObjectReader.INFRASTRUCTURE)) {
        new OtherKinds(builder).add(kind, asOtherKind());
      }
      return;
    }
    if (incompleteCondition > 0) {
      String message = "a condition lacks its type or its status, and was not judged";
      builder.notUnderstood(Unused.Reason.NOT_JUDGED, incompleteCondition, message);
    }
    if (conditions.isEmpty() && phases.isEmpty() && history.isEmpty()) {
      if (!kind.isEmpty() && !kind.equals(Kind.NODE.apiName())) {
        String message = "a " + kind + " shows no status that can be read";
        builder.notUnderstood(Unused.Reason.NOT_JUDGED, line, message);
      }
      return;
    }
    // A phase with no conditions is a CSV's.
    Kind suggested =
        conditions.isEmpty() && !phases.isEmpty() ? Kind.CLUSTER_SERVICE_VERSION : suggestedKind;
    Kind known =
        Kind.named(kind)
            .or(command::kind)
            .or(() -> Optional.ofNullable(suggested))
            .or(() -> Optional.ofNullable(builder.pasteOptions().subject()).map(Subject::kind))
            .orElse(null);
    if (known == null) {
      builder.notUnderstood(
          Unused.Reason.NOT_JUDGED,
          line,
          "a status was not judged, since nothing says what it is of; say so, as in --as"
              + " clusteroperator/dns");
    } else {
      ObjectReader.readPartial(
          known, asObject(subject(known, builder.pasteOptions(), unnamed)), builder);
    }
  }

  private DocumentNode asOtherKind() {
    status.clear();
    status.putAll(phases.isEmpty() ? Map.of() : phases.get(phases.size() - 1).fields());
    status.put("conditions", DocumentNode.array(line, conditions));
    return document();
  }

  private DocumentNode asObject(Subject own) {
    metadata.put("name", DocumentNode.scalar(line, own.name()));
    metadata.put("namespace", DocumentNode.scalar(line, own.namespace()));
    metadata.put("managedFields", DocumentNode.array(line, managedFields));
    metadata.put("labels", DocumentNode.object(line, labels));
    status.put("conditions", DocumentNode.array(line, conditions));
    status.put("versions", DocumentNode.array(line, versions));
    status.put("history", DocumentNode.array(line, history));
    if (own.kind().info().phaseOnly() && !phases.isEmpty()) {
      DocumentNode current = phases.get(phases.size() - 1);
      status.putAll(current.fields());
      status.put("conditions", DocumentNode.array(line, phaseHistory(current)));
    }
    return document();
  }

  /** The current phase comes last, looks like an entry of the history, and repeats the last one. */
  private List<DocumentNode> phaseHistory(DocumentNode current) {
    List<DocumentNode> entries =
        phases.stream()
            .filter(entry -> entry.has("lastTransitionTime") || entry.has("lastUpdateTime"))
            .toList();
    if (entries.size() < 2 || current != entries.get(entries.size() - 1)) {
      return entries;
    }
    DocumentNode previous = entries.get(entries.size() - 2);
    boolean repeats =
        current.text("phase").equals(previous.text("phase"))
            && current.text("lastTransitionTime").equals(previous.text("lastTransitionTime"))
            && List.of("Copied", previous.text("reason")).contains(current.text("reason"));
    return repeats ? entries.subList(0, entries.size() - 1) : entries;
  }

  private DocumentNode document() {
    return DocumentNode.object(
        line,
        Map.of(
            "metadata", DocumentNode.object(line, metadata),
            "spec", DocumentNode.object(line, spec),
            "status", DocumentNode.object(line, status)));
  }
}
