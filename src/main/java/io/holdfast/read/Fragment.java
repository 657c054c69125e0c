package io.holdfast.read;

import io.holdfast.timeline.Details;
import io.holdfast.timeline.Facts;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Observation;
import io.holdfast.timeline.Observation.Fact;
import io.holdfast.timeline.Observation.Snapshot;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Unused;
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
final class Fragment {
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
          Details.MACHINES,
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
  private final Map<String, Tree> metadata = new HashMap<>();
  private final Map<String, Tree> spec = new HashMap<>();
  private final Map<String, Tree> status = new HashMap<>();
  private final Map<String, Tree> labels = new HashMap<>();
  private final List<Tree> conditions = new ArrayList<>();
  private final List<Tree> phases = new ArrayList<>();
  private final List<Tree> versions = new ArrayList<>();
  private final List<Tree> history = new ArrayList<>();
  private final List<Tree> writes = new ArrayList<>();
  private String kind = "";
  private @Nullable Kind shape;
  private @Nullable Subject subject;
  private int line;
  private boolean body;

  /** The line of the first condition that lacks its type or its status; 0 if there is none. */
  private int halfCondition;

  Fragment(OcCommand command) {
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
  void add(Tree raw, String under) {
    Map<String, Tree> fields = new HashMap<>(raw.fields());
    fields
        .entrySet()
        .removeIf(
            field ->
                field.getValue().text().isBlank()
                    || (TIMES.contains(field.getKey())
                        && Timestamps.tryParse(field.getValue().text()) == null));
    Tree run = Tree.object(raw.line(), fields);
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
        && (typed ? !stated && Signs.ofTrouble("type: " + run.text("type")) : stated)) {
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
        && !run.has(Details.MACHINES)
        && !under.equals("spec")) {
      return;
    }
    copy(run, labels, "olm.copiedFrom");
    copy(run, spec, "clusterID", "paused", "lifecycleState", Details.DEADLINE);
    copy(
        run,
        status,
        "controlPlaneTopology",
        Details.MACHINES,
        Details.UPDATED_MACHINES,
        Details.DEGRADED_MACHINES);
    line = isBegun() ? line : raw.line();
  }

  private static void copy(Tree run, Map<String, Tree> into, String... keys) {
    Stream.of(keys).filter(run::has).forEach(key -> into.putIfAbsent(key, run.get(key)));
  }

  /** Its own name, or the one in the command, or the user's; or else none. */
  Subject subject(Kind known, Hints hints, IntSupplier unnamed) {
    if (subject == null) {
      String name = metadata.getOrDefault("name", Tree.MISSING).text();
      String namespace =
          metadata.containsKey("namespace")
              ? metadata.get("namespace").text()
              : command.namespace();
      subject =
          known == Kind.CLUSTER_VERSION
              ? Subject.CLUSTER_VERSION
              : !name.isEmpty()
                  ? new Subject(known, known == Kind.CLUSTER_SERVICE_VERSION ? namespace : "", name)
                  : Stream.concat(command.subject().stream(), Stream.ofNullable(hints.subject()))
                      .filter(one -> one.kind() == known)
                      .findFirst()
                      .orElseGet(
                          () -> Subject.of(known, ResourceNames.unnamed(unnamed.getAsInt())));
    }
    return subject;
  }

  void addTo(Findings findings, IntSupplier unnamed) {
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
    Findings trial = findings.trial();
    for (Observation said :
        new Resources(trial, false)
            .read(known.get().apiName(), tree(subject(known.get(), findings.hints(), unnamed)))) {
      trial.add(said instanceof Snapshot snapshot ? partial(snapshot) : said);
    }
    findings.adopt(trial);
  }

  private Tree asOtherKind() {
    Map<String, Tree> shown =
        new HashMap<>(phases.isEmpty() ? Map.of() : phases.get(phases.size() - 1).fields());
    shown.put("conditions", Tree.array(line, conditions));
    return Tree.object(
        line, Map.of("metadata", Tree.object(line, metadata), "status", Tree.object(line, shown)));
  }

  private Tree tree(Subject own) {
    metadata.putAll(
        Map.of(
            "name",
            Tree.scalar(line, own.name()),
            "namespace",
            Tree.scalar(line, own.namespace()),
            "managedFields",
            Tree.array(line, writes),
            "labels",
            Tree.object(line, labels)));
    status.putAll(
        Map.of(
            "conditions",
            Tree.array(line, conditions),
            "versions",
            Tree.array(line, versions),
            "history",
            Tree.array(line, history)));
    if (own.kind() == Kind.CLUSTER_SERVICE_VERSION && !phases.isEmpty()) {
      // The CSV's present phase comes last, with the keys of an entry, and repeats the last one.
      List<Tree> entries =
          phases.stream()
              .filter(entry -> entry.has("lastTransitionTime") || entry.has("lastUpdateTime"))
              .toList();
      Tree now = phases.get(phases.size() - 1);
      boolean repeats =
          entries.size() > 1
              && now == entries.get(entries.size() - 1)
              && Stream.of("phase", "lastTransitionTime")
                  .allMatch(key -> now.text(key).equals(entries.get(entries.size() - 2).text(key)))
              && List.of("Copied", entries.get(entries.size() - 2).text("reason"))
                  .contains(now.text("reason"));
      status.putAll(now.fields());
      status.put(
          "conditions", Tree.array(line, entries.subList(0, entries.size() - (repeats ? 1 : 0))));
    }
    return Tree.object(
        line,
        Map.of(
            "metadata",
            Tree.object(line, metadata),
            "spec",
            Tree.object(line, spec),
            "status",
            Tree.object(line, status)));
  }

  private static Snapshot partial(Snapshot whole) {
    Map<String, String> details = new TreeMap<>(whole.details());
    details.put(Details.PARTIAL, "true");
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
