package io.holdfast.read.objects;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.Identity;
import io.holdfast.evidence.Observation.NodeStep;
import io.holdfast.evidence.Observation.UpdateEntry;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.monitor.ClusterData;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.recording.Facts;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads one Kubernetes object by its kind. Objects of other kinds are counted.
 *
 * @param listed whether the object comes from a listing of all of its kind
 */
public record Resources(EvidenceBuilder findings, boolean listed) {
  public static final String INFRASTRUCTURE = "Infrastructure";
  private static final String MACHINE_CONFIG = "machineconfiguration.openshift.io/";
  private static final String ROLE = "node-role.kubernetes.io/";

  /** Stands for an entry of Insights' list of operators, which is no Kubernetes object. */
  static final String LISTED_OPERATOR = "olm_operators";

  private static final Map<String, BiFunction<Resources, DocumentNode, List<Observation>>> READERS =
      Map.ofEntries(
          Map.entry(Kind.CLUSTER_OPERATOR.apiName(), Resources::operator),
          Map.entry(Kind.CLUSTER_VERSION.apiName(), Resources::clusterVersion),
          Map.entry(Kind.MACHINE_CONFIG_POOL.apiName(), Resources::pool),
          Map.entry(Kind.NODE.apiName(), Resources::node),
          Map.entry(Kind.CLUSTER_SERVICE_VERSION.apiName(), (in, object) -> in.olm(object).csv()),
          Map.entry(LISTED_OPERATOR, (in, object) -> in.olm(object).listedByInsights()),
          Map.entry(
              Kind.CLUSTER_EXTENSION.apiName(),
              (in, object) -> in.olm(object).extension(Kind.CLUSTER_EXTENSION)),
          Map.entry(Kind.CLUSTER_OBJECT_SET.apiName(), Resources::revision),
          Map.entry("Pod", (in, object) -> in.workload(object, Workloads::pod)),
          Map.entry("Deployment", (in, object) -> in.workload(object, Workloads::deployment)),
          Map.entry(INFRASTRUCTURE, Resources::infrastructure),
          Map.entry("ProwJob", Resources::prowJob));

  static final Set<String> KINDS =
      Stream.concat(READERS.keySet().stream(), Kind.allNames().stream())
          .collect(Collectors.toSet());

  /** A kind with no reader of its own is read by its conditions. */
  private static BiFunction<Resources, DocumentNode, List<Observation>> readerOf(Kind kind) {
    return READERS.getOrDefault(
        kind.apiName(),
        (in, object) -> new ObjectState(object, in.findings).withConditions().as(kind));
  }

  /** A kind as the API spells it, from any letter case. */
  public static String spelled(String kind) {
    return KINDS.contains(kind)
        ? kind
        : KINDS.stream().filter(kind.strip()::equalsIgnoreCase).findFirst().orElse(kind);
  }

  public List<Observation> read(String said, DocumentNode object) {
    String kind = spelled(said);
    BiFunction<Resources, DocumentNode, List<Observation>> reader =
        Kind.named(kind).map(Resources::readerOf).orElse(READERS.get(kind));
    boolean manifest = isManifest(kind, object);
    if (kind.isEmpty()) {
      new OtherKinds(findings).addUnknown(object);
      return List.of();
    }
    if (reader == null || manifest || isNodeSettings(object)) {
      new OtherKinds(findings).add(manifest ? kind + " (manifest)" : kind, object);
      return List.of();
    }
    findings.format(InputFormat.OBJECTS);
    return reader.apply(this, object);
  }

  /**
   * Whether a file's last object lacks what the API server always sends. Objects that people wrote
   * have no uid, and may lack anything.
   */
  static boolean looksCut(DocumentNode object, boolean endsInLineBreak) {
    Optional<Kind> kind =
        Kind.named(object.text("kind"))
            .filter(k -> KINDS.contains(k.apiName()) && !isNodeSettings(object));
    DocumentNode status = object.get("status");
    if (kind.isEmpty()) {
      return object.has("apiVersion") && object.fields().size() <= 2 && !endsInLineBreak;
    }
    if (!object.has("status")) {
      // OLM's objects have none until it has looked at them, and none as manifests.
      return !(kind.get().info().olm() || isManifest(object.text("kind"), object))
          || !endsInLineBreak;
    }
    if (!object.get("metadata").has("uid")) {
      return false;
    }
    return switch (kind.get().apiName()) {
      case "ClusterVersion" ->
          !status.has("history")
              || (!status.has("versionHash") && (!endsInLineBreak || status.has("capabilities")));
      case "ClusterOperator" -> !status.has("versions") && !endsInLineBreak;
      case "MachineConfigPool" ->
          !status.has("conditions") || (!status.has(DetailKeys.MACHINES) && !endsInLineBreak);
      case "ClusterServiceVersion" -> status.has("conditions") && !status.has("phase");
      default -> false;
    };
  }

  /** Whether someone wrote the object, and no API server has filled it in. */
  private static boolean isManifest(String kind, DocumentNode object) {
    DocumentNode metadata = object.get("metadata");
    boolean specOnly =
        !object.get("spec").fields().isEmpty()
            && !metadata.has("uid")
            && !metadata.has("resourceVersion");
    return !object.has("status")
        && !metadata.has("creationTimestamp")
        && Kind.named(kind)
            .filter(one -> one.info().olm() || (specOnly && !one.equals(Kind.CLUSTER_OPERATOR)))
            .isPresent();
  }

  /** The cluster's settings for all nodes have the kind Node too. */
  private static boolean isNodeSettings(DocumentNode object) {
    return object.text("kind").equals(Kind.NODE.apiName())
        && object.text("apiVersion").contains("/");
  }

  private List<Observation> operator(DocumentNode object) {
    ObjectState state = new ObjectState(object, findings).withConditions();
    Optional<DocumentNode> own =
        object.get("status", "versions").elements().stream()
            .filter(v -> v.text("name").equals("operator"))
            .findFirst();
    state.value(
        Names.VERSION, own.map(v -> v.text("version")).orElse(""), own.orElse(object).line());
    object
        .get("status", "extension")
        .texts()
        .forEach((key, text) -> state.detail(DetailKeys.EXTENSION + key, text));
    return state.as(Kind.CLUSTER_OPERATOR);
  }

  private List<Observation> clusterVersion(DocumentNode object) {
    ObjectState state = new ObjectState(object, findings).withConditions();
    List<Observation> said = new ArrayList<>();
    for (DocumentNode entry : object.get("status", "history").elements()) {
      Instant started = state.pastTime(entry.get("startedTime"));
      Instant ended = state.pastTime(entry.get("completionTime"));
      if (started == null) {
        findings.damaged(entry.line(), "an entry of the history has no startedTime");
      } else {
        boolean completed = entry.text("state").equals("Completed");
        said.add(
            new UpdateEntry(
                entry.text("version"), completed, started, ended, findings.source(entry.line())));
      }
    }
    DocumentNode id = object.get("spec", "clusterID");
    if (!id.text().isEmpty()) {
      said.add(new Identity(Identity.CLUSTER, id.text(), findings.source(id.line())));
    }
    said.addAll(state.as(Subject.CLUSTER_VERSION));
    return said;
  }

  private List<Observation> pool(DocumentNode object) {
    ObjectState state = new ObjectState(object, findings).withConditions();
    for (String count :
        List.of(DetailKeys.MACHINES, DetailKeys.UPDATED_MACHINES, DetailKeys.DEGRADED_MACHINES)) {
      state.detail(count, object.get("status").text(count));
    }
    state.detail(
        DetailKeys.PAUSED,
        object.get("spec").text("paused").equalsIgnoreCase("true") ? "true" : "");
    state.explain(Names.DEGRADED, List.of("NodeDegraded", "RenderDegraded"));
    return state.as(Kind.MACHINE_CONFIG_POOL);
  }

  private List<Observation> node(DocumentNode object) {
    ObjectState state = new ObjectState(object, findings).withConditions();
    object
        .get("status", "conditions")
        .elements()
        .forEach(condition -> state.pastTime(condition.get("lastHeartbeatTime")));
    DocumentNode notes = object.get("metadata", "annotations");
    for (String key :
        List.of(
            DetailKeys.STATE,
            DetailKeys.REASON,
            DetailKeys.CURRENT_CONFIG,
            DetailKeys.DESIRED_CONFIG,
            DetailKeys.TOPOLOGY)) {
      state.detail(key, notes.text(MACHINE_CONFIG + key));
    }
    state.detail(
        DetailKeys.ROLES,
        object.get("metadata", "labels").fields().keySet().stream()
            .filter(label -> label.startsWith(ROLE))
            .map(label -> label.substring(ROLE.length()))
            .sorted()
            .collect(Collectors.joining(",")));
    state.detail(DetailKeys.LISTED, listed ? "true" : "");
    String current = notes.text(MACHINE_CONFIG + DetailKeys.CURRENT_CONFIG);
    String desired = notes.text(MACHINE_CONFIG + DetailKeys.DESIRED_CONFIG);
    String drain = notes.text(MACHINE_CONFIG + "desiredDrain");
    // A layered node also updates for a new image, with the same config.
    boolean sameImage =
        notes
            .text(MACHINE_CONFIG + "currentImage")
            .equals(notes.text(MACHINE_CONFIG + "desiredImage"));
    if (!current.isEmpty() && !desired.isEmpty()) {
      boolean draining =
          drain.startsWith("drain-")
              && !drain.equals(notes.text(MACHINE_CONFIG + "lastAppliedDrain"));
      state.value(
          Names.UPDATE,
          draining
              ? NodeStep.DRAIN
              : current.equals(desired) && sameImage ? Names.NONE : NodeStep.UPDATING,
          notes.line());
    }
    return state.as(Kind.NODE);
  }

  private List<Observation> infrastructure(DocumentNode object) {
    DocumentNode status = object.get("status");
    FileLocation source = findings.source(object.line());
    String type = status.get("platformStatus", "type").text();
    String platform = type.isEmpty() ? status.text("platform") : type;
    return Stream.of(
            new Fact(Facts.PLATFORM, platform.toLowerCase(Locale.ROOT), source),
            new Fact(Facts.TOPOLOGY, status.text("controlPlaneTopology"), source))
        .filter(fact -> !fact.value().isEmpty())
        .map(Observation.class::cast)
        .toList();
  }

  private OlmObjects olm(DocumentNode object) {
    return new OlmObjects(object, findings, listed);
  }

  private List<Observation> revision(DocumentNode object) {
    return olm(object).extension(Kind.CLUSTER_OBJECT_SET);
  }

  private List<Observation> workload(DocumentNode object, Consumer<Workloads> reader) {
    reader.accept(new Workloads(object, findings));
    if (!DumpLayout.isInDump(findings.entry())) {
      new OtherKinds(findings).requireNoFailure(object.text("kind"), object);
    }
    return List.of();
  }

  private List<Observation> prowJob(DocumentNode job) {
    ClusterData.job(job.get("status", "build_id").text(), job.line(), findings);
    return List.of();
  }
}
