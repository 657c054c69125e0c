package io.holdfast.read.paste;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.EvidenceDetector;
import io.holdfast.read.core.PasteOptions;
import io.holdfast.read.objects.OtherKinds;
import io.holdfast.read.objects.Resources;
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
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a paste shows of one object, put back into the shape that the API gives it. */
final class PartialObject {
  /** The keys that show a line to be of an object, and not prose. */
  static final Set<String> KEYS =
      Set.of(
          "apiVersion",
          "kind",
          "name",
          "metadata",
          "spec",
          "status",
          "conditions",
          "lastTransitionTime",
          "phase",
          "type",
          "reason",
          "version",
          "versions",
          "history");

  /** The keys that only one kind has. */
  private static final Map<String, Kind> SIGNS =
      Map.of(
          "relatedObjects",
          Kind.CLUSTER_OPERATOR,
          "desired",
          Kind.CLUSTER_VERSION,
          "activeRevisions",
          Kind.CLUSTER_EXTENSION,
          "bundle",
          Kind.CLUSTER_EXTENSION,
          DetailKeys.MACHINES,
          Kind.MACHINE_CONFIG_POOL,
          "requirementStatus",
          Kind.CLUSTER_SERVICE_VERSION);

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
  private final List<DocumentNode> writes = new ArrayList<>();
  private String kind = "";
  private @Nullable Kind shape;
  private @Nullable Subject subject;
  private int line;
  private boolean body;

  /** The line of the first condition that lacks its type or its status; 0 if there is none. */
  private int halfCondition;

  PartialObject(OcCommand command) {
    this.command = command;
  }

  OcCommand command() {
    return command;
  }

  boolean isBegun() {
    return line > 0;
  }

  /** Whether it has come far enough for a name or a version of the API to be another object's. */
  boolean hasStatus() {
    return body || !conditions.isEmpty() || !phases.isEmpty() || !history.isEmpty();
  }

  boolean hasPhases() {
    return phases.stream().anyMatch(entry -> entry.has("lastTransitionTime"));
  }

  void heading(String key) {
    body |= key.equals("status");
    hint(key);
  }

  private void hint(String key) {
    shape = shape != null ? shape : SIGNS.get(key);
  }

  /** Adds a run of keys that stood together under a heading, which is empty if it is not known. */
  void add(DocumentNode raw, String under) {
    Map<String, DocumentNode> fields = new HashMap<>(raw.fields());
    fields
        .entrySet()
        .removeIf(
            field ->
                field.getValue().text().isBlank()
                    || (TIMES.contains(field.getKey())
                        && Timestamps.tryParse(field.getValue().text()) == null));
    DocumentNode run = DocumentNode.object(raw.line(), fields);
    boolean top = under.isEmpty() || under.equals("items");
    fields.keySet().forEach(this::hint);
    if (top
        && run.has("kind")
        && !run.has("uid")
        && !run.has("group")
        && !run.text("kind").endsWith("List")
        && kind.isEmpty()) {
      kind = Resources.spelled(run.text("kind"));
    }
    boolean typed = run.has("type");
    boolean stated = ConditionText.status(run.text("status")) != null;
    if (halfCondition == 0
        && (typed ? !stated && EvidenceDetector.ofTrouble("type: " + run.text("type")) : stated)) {
      halfCondition = Math.max(1, raw.line());
    }
    if (typed && stated) {
      conditions.add(run);
    } else if (Names.PHASES.contains(run.text("phase"))
        && (under.equals("status") || top || under.equals("conditions"))) {
      phases.add(run);
    } else if (run.text("name").equals("operator") && run.has("version")) {
      versions.add(run);
      shape = Kind.CLUSTER_OPERATOR;
    } else if (run.has("startedTime") && run.has("state")) {
      history.add(run);
      shape = Kind.CLUSTER_VERSION;
    } else if (run.has("time") && (run.has("manager") || run.has("operation"))) {
      writes.add(run);
      // With no indentation left, the name that follows the last of these seems a part of it.
      copy(run, metadata, "name", "namespace");
    } else if (under.equals("metadata")
        || run.has("creationTimestamp")
        || (top
            && ((run.has("apiVersion") && !run.has("uid"))
                || run.has("resourceVersion")
                || (raw.has("namespace") && !run.has("resource"))))
        || (top && !isBegun() && run.has("name") && !run.has("version") && !run.has("group"))) {
      copy(
          run,
          metadata,
          "name",
          "namespace",
          "creationTimestamp",
          "resourceVersion",
          "deletionTimestamp");
    } else if (!run.has("olm.copiedFrom")
        && !run.has("clusterID")
        && !run.has("controlPlaneTopology")
        && !run.has(DetailKeys.MACHINES)
        && !under.equals("spec")) {
      return;
    }
    copy(run, labels, "olm.copiedFrom");
    copy(run, spec, "clusterID", "paused", "lifecycleState", DetailKeys.DEADLINE);
    copy(
        run,
        status,
        "controlPlaneTopology",
        DetailKeys.MACHINES,
        DetailKeys.UPDATED_MACHINES,
        DetailKeys.DEGRADED_MACHINES);
    line = isBegun() ? line : raw.line();
  }

  private static void copy(DocumentNode run, Map<String, DocumentNode> into, String... keys) {
    Stream.of(keys).filter(run::has).forEach(key -> into.putIfAbsent(key, run.get(key)));
  }

  /** Its own name, or the one in the command, or the user's; or else none. */
  Subject subject(Kind known, PasteOptions hints, IntSupplier unnamed) {
    if (subject == null) {
      String name = metadata.getOrDefault("name", DocumentNode.MISSING).text();
      String namespace =
          metadata.containsKey("namespace")
              ? metadata.get("namespace").text()
              : command.namespace();
      subject =
          known.equals(Kind.CLUSTER_VERSION)
              ? Subject.CLUSTER_VERSION
              : !name.isEmpty()
                  ? new Subject(
                      known, known.equals(Kind.CLUSTER_SERVICE_VERSION) ? namespace : "", name)
                  : Stream.concat(command.subject().stream(), Stream.ofNullable(hints.subject()))
                      .filter(one -> one.is(known))
                      .findFirst()
                      .orElseGet(
                          () -> Subject.of(known, ResourceNames.unnamed(unnamed.getAsInt())));
    }
    return subject;
  }

  void addTo(EvidenceBuilder findings, IntSupplier unnamed) {
    if (status.containsKey("controlPlaneTopology")) {
      findings.add(
          new Fact(
              Facts.TOPOLOGY, status.get("controlPlaneTopology").text(), findings.source(line)));
    }
    boolean otherKind = !kind.isEmpty() && Kind.named(kind).isEmpty();
    if (halfCondition > 0 && !otherKind) {
      findings.notUnderstood(
          Unused.Reason.NOT_JUDGED,
          halfCondition,
          "a condition lacks its type or its status, and was not judged");
    }
    if (otherKind) {
      if (!kind.equals(Resources.INFRASTRUCTURE)) {
        new OtherKinds(findings).add(kind, asOtherKind());
      }
      return;
    }
    if (conditions.isEmpty() && phases.isEmpty() && history.isEmpty()) {
      if (!kind.isEmpty() && !kind.equals(Kind.NODE.apiName())) {
        findings.notUnderstood(
            Unused.Reason.NOT_JUDGED, line, "a " + kind + " shows no status that can be read");
      }
      return;
    }
    Optional<Kind> known =
        !kind.isEmpty()
            ? Kind.named(kind)
            : command
                .kind()
                .or(
                    () ->
                        Optional.ofNullable(
                            conditions.isEmpty() && !phases.isEmpty()
                                ? Kind.CLUSTER_SERVICE_VERSION
                                : shape))
                .or(() -> Optional.ofNullable(findings.hints().subject()).map(Subject::kind));
    if (known.isEmpty()) {
      findings.notUnderstood(
          Unused.Reason.NOT_JUDGED,
          line,
          "a status was not judged, since nothing says what it is of; say so, as in --as"
              + " clusteroperator/dns");
      return;
    }
    EvidenceBuilder trial = findings.trial();
    for (Observation said :
        new Resources(trial, false)
            .read(known.get().apiName(), tree(subject(known.get(), findings.hints(), unnamed)))) {
      trial.add(said instanceof Snapshot snapshot ? partial(snapshot) : said);
    }
    findings.adopt(trial);
  }

  private DocumentNode asOtherKind() {
    Map<String, DocumentNode> shown =
        new HashMap<>(phases.isEmpty() ? Map.of() : phases.get(phases.size() - 1).fields());
    shown.put("conditions", DocumentNode.array(line, conditions));
    return DocumentNode.object(
        line,
        Map.of(
            "metadata",
            DocumentNode.object(line, metadata),
            "status",
            DocumentNode.object(line, shown)));
  }

  private DocumentNode tree(Subject own) {
    metadata.putAll(
        Map.of(
            "name",
            DocumentNode.scalar(line, own.name()),
            "namespace",
            DocumentNode.scalar(line, own.namespace()),
            "managedFields",
            DocumentNode.array(line, writes),
            "labels",
            DocumentNode.object(line, labels)));
    status.putAll(
        Map.of(
            "conditions",
            DocumentNode.array(line, conditions),
            "versions",
            DocumentNode.array(line, versions),
            "history",
            DocumentNode.array(line, history)));
    if (own.is(Kind.CLUSTER_SERVICE_VERSION) && !phases.isEmpty()) {
      // The CSV's present phase comes last, with the keys of an entry, and repeats the last one.
      List<DocumentNode> entries =
          phases.stream()
              .filter(entry -> entry.has("lastTransitionTime") || entry.has("lastUpdateTime"))
              .toList();
      DocumentNode now = phases.get(phases.size() - 1);
      boolean repeats =
          entries.size() > 1
              && now == entries.get(entries.size() - 1)
              && Stream.of("phase", "lastTransitionTime")
                  .allMatch(key -> now.text(key).equals(entries.get(entries.size() - 2).text(key)))
              && List.of("Copied", entries.get(entries.size() - 2).text("reason"))
                  .contains(now.text("reason"));
      status.putAll(now.fields());
      status.put(
          "conditions",
          DocumentNode.array(line, entries.subList(0, entries.size() - (repeats ? 1 : 0))));
    }
    return DocumentNode.object(
        line,
        Map.of(
            "metadata",
            DocumentNode.object(line, metadata),
            "spec",
            DocumentNode.object(line, spec),
            "status",
            DocumentNode.object(line, status)));
  }

  private static Snapshot partial(Snapshot whole) {
    Map<String, String> details = new TreeMap<>(whole.details());
    details.put(DetailKeys.PARTIAL, "true");
    return new Snapshot(
        whole.subject(),
        whole.readings().stream()
            .filter(reading -> !reading.state().value().equals(Names.ABSENT))
            .toList(),
        whole.created(),
        whole.newest(),
        null,
        whole.revision(),
        details,
        whole.source());
  }
}
