package io.holdfast.read.paste;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.EvidenceDetector;
import io.holdfast.read.core.PasteOptions;
import io.holdfast.read.objects.ObjectReader;
import io.holdfast.read.syntax.ConditionText;
import io.holdfast.read.syntax.DocumentNode;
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
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Collects the fields that a paste shows of one object, and rebuilds the API's structure. */
final class PartialObject {
  private static final Pattern REQUIREMENT =
      Pattern.compile("Present|NotPresent|PresentNotSatisfied");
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

  /** Whether the command is known to have printed this object, and did not only come before it. */
  private final boolean followsCommand;

  /** The object that an earlier block showed, of which this may be another part. */
  private final @Nullable Subject earlier;

  private final FieldTree tree = new FieldTree();
  private final List<DocumentNode> requirements = new ArrayList<>();
  private String apiVersion = "";

  /** Whether it began as a description does, and whether the events that end one have come. */
  private boolean described;

  private boolean ended;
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
    this(command, command.printsObjects(), null);
  }

  private PartialObject(OcCommand command, boolean followsCommand, @Nullable Subject earlier) {
    this.command = command;
    this.followsCommand = followsCommand;
    this.earlier = earlier;
  }

  /** The object that comes after this one, once this one has been added. */
  PartialObject next(boolean mayBeSame) {
    return new PartialObject(command.forNextObject(), false, mayBeSame ? subject : null);
  }

  FieldTree tree() {
    return tree;
  }

  /**
   * Whether it is known to be of a kind whose fields are all read, as those of a whole object are.
   */
  boolean keepsAllFields() {
    return Kind.parse(kind).filter(known -> !known.info().ownReader()).isPresent();
  }

  void markDescribed() {
    described = true;
  }

  void markEnded() {
    ended = true;
  }

  /** Whether a line that begins an object would begin another one. */
  boolean isOverAt(String key, int indent) {
    return hasStatus() || ended || (!kind.isEmpty() && tree.hasKey(key, indent));
  }

  boolean isBegun() {
    return line > 0;
  }

  /** Whether the status has begun, so that a further name or apiVersion starts a new object. */
  boolean hasStatus() {
    return sawStatus
        || !conditions.isEmpty()
        || !phases.isEmpty()
        || !history.isEmpty()
        || !requirements.isEmpty();
  }

  boolean hasPhases() {
    return phases.stream().anyMatch(entry -> entry.has("lastTransitionTime"));
  }

  void heading(String key) {
    sawStatus |= key.equals("status");
    suggestKind(key);
  }

  private void suggestKind(String key) {
    suggestedKind = suggestedKind != null ? suggestedKind : FragmentKinds.ofKey(key).orElse(null);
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
    if (group.has("poolSynchronizerType")) { // Its counts of machines are not the pool's.
      return;
    }
    boolean top = heading.isEmpty() || heading.equals("items");
    fields.keySet().forEach(this::suggestKind);
    if (top
        && group.has("kind")
        && !group.has("uid")
        && !group.has("group")
        && !REQUIREMENT.matcher(group.text("status")).matches()
        && !group.text("kind").endsWith("List")
        && kind.isEmpty()
        && !(sawStatus && followsCommand && command.kind().isPresent())) {
      kind = ObjectReader.canonical(group.text("kind"));
    }
    if (top
        && !group.has("uid")
        && !group.text("kind").endsWith("List")
        && (apiVersion.isEmpty() || group.has("kind"))) {
      apiVersion = StringUtils.defaultIfEmpty(group.text("apiVersion"), apiVersion);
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
    } else if (group.has("kind")
        && group.has("name")
        && REQUIREMENT.matcher(group.text("status")).matches()) {
      requirements.add(group);
      suggestedKind = Kind.CLUSTER_SERVICE_VERSION;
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
        && Stream.of(DetailKeys.MACHINES, DetailKeys.UPDATED_MACHINES, DetailKeys.DEGRADED_MACHINES)
            .noneMatch(group::has)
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
    if (sawStatus && followsCommand && !command.name().isEmpty()) {
      return false;
    }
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
              : earlier != null && earlier.is(known) && known.info().ownReader() && !sawStatus
                  ? earlier
                  : FragmentKinds.subject(known, command, hints, unnamed);
    }
    return subject;
  }

  void addTo(EvidenceBuilder builder, IntSupplier unnamed) {
    DocumentNode topology = status.get("controlPlaneTopology");
    if (topology != null) {
      builder.add(new Fact(Facts.TOPOLOGY, topology.text(), builder.source(line)));
    }
    if (kind.equals(ObjectReader.INFRASTRUCTURE)) {
      return;
    }
    Kind known = kind(builder.pasteOptions()).orElse(null);
    int first = isBegun() ? line : tree.firstLine();
    if (known != null && known.info().secret()) {
      if (first > 0) {
        builder.setAside(Unused.Reason.OTHER_KIND, known.apiName(), first);
      }
      return;
    }
    if (Kind.MACHINE_CONFIG_POOL.equals(known)) {
      addPoolDegraded();
    }
    boolean anyKind = known != null && !known.info().ownReader();
    if (incompleteCondition > 0 && !(anyKind && tree.whole().isPresent())) {
      String message = "a condition lacks its type or its status, and was not judged";
      builder.notUnderstood(Unused.Reason.NOT_JUDGED, incompleteCondition, message);
    }
    if (known != null && anyKind) {
      addAnyKind(known, first, builder, unnamed);
    } else if (conditions.isEmpty()
        && phases.isEmpty()
        && history.isEmpty()
        && requirements.isEmpty()) {
      if (!kind.isEmpty() && !kind.equals(Kind.NODE.apiName())) {
        String message = "a " + kind + " shows no status that can be read";
        builder.notUnderstood(Unused.Reason.NOT_JUDGED, line, message);
      }
    } else if (known == null) {
      builder.notUnderstood(Unused.Reason.NOT_JUDGED, line, FragmentKinds.UNKNOWN_KIND);
    } else {
      Subject own = subject(known, builder.pasteOptions(), unnamed);
      complete(own);
      new PastedObject(own, metadata, spec, status, line)
          .addTo(
              builder,
              known.equals(Kind.NODE) ? PastedObject.Shown.PART : PastedObject.Shown.SUMMARY,
              List.of());
    }
  }

  private Optional<Kind> kind(PasteOptions hints) {
    if (!kind.isEmpty()) {
      return ObjectReader.kindOf(kind, apiVersion);
    }
    Optional<Kind> byConditions = FragmentKinds.ofConditions(conditions);
    Optional<Kind> byKeys = Optional.ofNullable(suggestedKind);
    // Of OpenShift's own kinds, only a CSV has a phase and no conditions.
    Optional<Kind> byPhase =
        Optional.of(Kind.CLUSTER_SERVICE_VERSION)
            .filter(any -> conditions.isEmpty() && !phases.isEmpty());
    Optional<Kind> given = Optional.ofNullable(hints.subject()).map(Subject::kind);
    return command
        .kind()
        .filter(any -> followsCommand)
        .or(() -> given.filter(one -> !one.info().ownReader()))
        .or(() -> byKeys.filter(one -> byPhase.isEmpty() || !one.info().ownReader()))
        .or(() -> byConditions)
        .or(() -> command.kind().filter(one -> command.printsObjects() || !ObjectTables.reads(one)))
        .or(() -> byPhase)
        .or(
            () ->
                Optional.ofNullable(earlier)
                    .map(Subject::kind)
                    .filter(one -> one.info().ownReader() && !one.info().phaseOnly() && !sawStatus))
        .or(() -> given);
  }

  /**
   * A kind with no reader of its own may have any field as a signal, so it is read from the tree.
   */
  private void addAnyKind(Kind known, int first, EvidenceBuilder builder, IntSupplier unnamed) {
    Optional<DocumentNode> whole = tree.whole().filter(any -> !described || ended);
    Function<String, Map<String, DocumentNode>> part =
        name ->
            new HashMap<>(
                whole.map(all -> all.get(name).fields()).orElseGet(() -> tree.fieldsOf(name)));
    Map<String, Map<String, DocumentNode>> parts =
        Map.of(
            "metadata",
            part.apply("metadata"),
            "spec",
            part.apply("spec"),
            "status",
            part.apply("status"));
    Map<String, DocumentNode> shown = requireNonNull(parts.get("status"));
    if (whole.isEmpty()) {
      builder.kinds().fieldsOf(known).forEach(signal -> tree.placeUniqueKeys(signal, known, parts));
      if (!conditions.isEmpty()
          || !shown.containsKey("conditions")
          || shown.get("conditions").elements().stream().noneMatch(one -> one.has("type"))) {
        shown.put("conditions", DocumentNode.array(first, conditions));
      }
    }
    Map<String, DocumentNode> own = requireNonNull(parts.get("metadata"));
    own.forEach(
        (key, value) -> {
          if (!value.text().isEmpty()) {
            metadata.put(key, value);
          }
        });
    DocumentNode asObject =
        DocumentNode.object(first, Map.of("status", DocumentNode.object(first, shown)));
    if (whole.isPresent() || ObjectReader.showsStatus(known, asObject, builder)) {
      new PastedObject(
              subject(known, builder.pasteOptions(), unnamed),
              own,
              requireNonNull(parts.get("spec")),
              shown,
              first)
          .addTo(
              builder,
              whole.isPresent() ? PastedObject.Shown.ALL : PastedObject.Shown.PART,
              List.of());
    } else if (!kind.isEmpty()) {
      builder.setAside(Unused.Reason.OTHER_KIND, known.apiName(), first);
    }
  }

  private void complete(Subject own) {

    status.put("requirementStatus", DocumentNode.array(line, requirements));
    metadata.put("managedFields", DocumentNode.array(line, managedFields));
    metadata.put("labels", DocumentNode.object(line, labels));
    status.put("conditions", DocumentNode.array(line, conditions));
    status.put("versions", DocumentNode.array(line, versions));
    status.put("history", DocumentNode.array(line, history));
    if (own.kind().info().phaseOnly() && !phases.isEmpty()) {
      DocumentNode current = phases.get(phases.size() - 1);
      status.putAll(current.fields());
      status.put("conditions", DocumentNode.array(line, phaseHistory(current)));
    } else if (requirements.stream()
        .anyMatch(
            one ->
                !one.text("status")
                    .equals(
                        "Present"))) { // OLM keeps a CSV in this phase until its requirements are
      // met.
      status.put("phase", DocumentNode.scalar(line, "Pending"));
      status.put("reason", DocumentNode.scalar(line, "RequirementsNotMet"));
    }
  }

  /** A pool is Degraded whenever a node is, and only the condition NodeDegraded may say so. */
  private void addPoolDegraded() {
    DocumentNode count = status.getOrDefault(DetailKeys.DEGRADED_MACHINES, DocumentNode.MISSING);
    Stream<DocumentNode> parts =
        conditions.stream()
            .filter(
                one ->
                    one.text("type").endsWith(Names.DEGRADED)
                        && one.text("status").equalsIgnoreCase(Names.TRUE));
    DocumentNode cause =
        Stream.concat(parts, Stream.of(count).filter(any -> count.text().matches("[1-9]\\d*+,?")))
            .findFirst()
            .orElse(null);
    if (cause != null
        && conditions.stream().noneMatch(one -> one.text("type").equals(Names.DEGRADED))) {
      Map<String, DocumentNode> fields = new HashMap<>(cause.fields());
      fields.put("type", DocumentNode.scalar(cause.line(), Names.DEGRADED));
      fields.put("status", DocumentNode.scalar(cause.line(), Names.TRUE));
      conditions.add(DocumentNode.object(cause.line(), fields));
    }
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
}
