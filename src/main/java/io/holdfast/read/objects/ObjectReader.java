package io.holdfast.read.objects;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.monitor.ClusterData;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.recording.Facts;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Passes one Kubernetes object to the reader of its kind. Objects of other kinds are counted. */
public record ObjectReader(EvidenceBuilder builder) {
  public static final String INFRASTRUCTURE = "Infrastructure";

  /** The pseudo-kind of an entry in Insights' list of operators, which is no Kubernetes object. */
  static final String INSIGHTS_OPERATOR = "olm_operators";

  private static final KindReader GENERAL = new KindReader() {};
  private static final Map<Kind, KindReader> SPECIAL =
      Map.of(
          Kind.CLUSTER_VERSION, new ClusterVersionReader(),
          Kind.CLUSTER_OPERATOR, new ClusterOperatorReader(),
          Kind.MACHINE_CONFIG_POOL, new MachineConfigPoolReader(),
          Kind.NODE, new NodeReader(),
          Kind.CLUSTER_SERVICE_VERSION, new ClusterServiceVersionReader(),
          Kind.CLUSTER_EXTENSION, new ExtensionReader(),
          Kind.CLUSTER_OBJECT_SET, new ExtensionReader());

  /** The kinds that are not subjects, but are read for evidence on the subjects or the cluster. */
  private static final List<String> SUPPORTING =
      List.of("Pod", "Deployment", "ProwJob", INFRASTRUCTURE, INSIGHTS_OPERATOR);

  static final Set<String> KINDS =
      Stream.concat(SUPPORTING.stream(), Kind.allNames().stream()).collect(Collectors.toSet());

  static KindReader readerOf(Kind kind) {
    return SPECIAL.getOrDefault(kind, GENERAL);
  }

  /** Returns a known kind's name in the API's letter case, and any other name unchanged. */
  public static String canonical(String kind) {
    return KINDS.contains(kind)
        ? kind
        : KINDS.stream().filter(kind.strip()::equalsIgnoreCase).findFirst().orElse(kind);
  }

  /**
   * Ignores the name if the kind has only one object, and the namespace if it is cluster-scoped.
   */
  public static Subject subject(Kind kind, String namespace, String name) {
    Kind.Info info = kind.info();
    return new Subject(
        kind, info.namespaced() ? namespace : "", Objects.toString(info.onlyName(), name));
  }

  /** {@code listed} is whether the object comes from a listing of all objects of its kind. */
  public List<Observation> read(String kindName, DocumentNode object, boolean listed) {
    String name = canonical(kindName);
    Kind kind = Kind.named(name).orElse(null);
    OtherKinds others = new OtherKinds(builder);
    if (name.isEmpty()) {
      others.addUnknown(object);
    } else if (kind != null && isManifest(kind, object)) {
      others.add(name + " (manifest)", object);
    } else if (kind != null ? !readerOf(kind).accepts(object) : !SUPPORTING.contains(name)) {
      others.add(name, object);
    } else {
      builder.format(InputFormat.OBJECTS);
      return kind != null
          ? readerOf(kind).read(kind, object, builder, listed)
          : readSupporting(name, object);
    }
    return List.of();
  }

  /**
   * Adds an object that was rebuilt from a paste. A signal that it lacks is unknown, not Absent.
   */
  public static void readPartial(Kind kind, DocumentNode object, EvidenceBuilder builder) {
    EvidenceBuilder trial = builder.trial();
    for (Observation observation : new ObjectReader(trial).read(kind.apiName(), object, false)) {
      trial.add(observation instanceof Snapshot snapshot ? partial(snapshot) : observation);
    }
    builder.adopt(trial);
  }

  private static Snapshot partial(Snapshot full) {
    Map<String, String> details = new TreeMap<>(full.details());
    details.put(DetailKeys.PARTIAL, "true");
    List<SignalValue> shown =
        full.readings().stream()
            .filter(value -> !value.state().value().equals(Names.ABSENT))
            .toList();
    return new Snapshot(
        full.subject(),
        shown,
        full.created(),
        full.newest(),
        null,
        full.revision(),
        details,
        full.source());
  }

  private List<Observation> readSupporting(String kind, DocumentNode object) {
    switch (kind) {
      case INSIGHTS_OPERATOR -> {
        return ClusterServiceVersionReader.readInsightsEntry(object, builder);
      }
      case INFRASTRUCTURE -> {
        return infrastructure(object.get("status"), builder.source(object.line()));
      }
      case "ProwJob" ->
          ClusterData.job(object.get("status").text("build_id"), object.line(), builder);
      default -> new Workloads(object, builder).read(kind);
    }
    return List.of();
  }

  private static List<Observation> infrastructure(DocumentNode status, FileLocation source) {
    String type = status.get("platformStatus", "type").text();
    String platform = type.isEmpty() ? status.text("platform") : type;
    return Stream.of(
            new Fact(Facts.PLATFORM, platform.toLowerCase(Locale.ROOT), source),
            new Fact(Facts.TOPOLOGY, status.text("controlPlaneTopology"), source))
        .filter(fact -> !fact.value().isEmpty())
        .map(Observation.class::cast)
        .toList();
  }

  /**
   * Whether a file's last object lacks what the API server always sends. Objects that people wrote
   * have no uid, and may lack anything.
   */
  static boolean looksCut(DocumentNode object, boolean endsInLineBreak) {
    Kind kind = Kind.named(object.text("kind")).orElse(null);
    if (kind == null || !readerOf(kind).accepts(object)) {
      return object.has("apiVersion") && object.fields().size() <= 2 && !endsInLineBreak;
    }
    if (!object.has("status")) {
      // OLM's objects have no status until OLM has reconciled them.
      return !(kind.info().olm() || isManifest(kind, object)) || !endsInLineBreak;
    }
    return object.get("metadata").has("uid")
        && readerOf(kind).isStatusCut(object.get("status"), endsInLineBreak);
  }

  /** Whether someone wrote the object, and no API server has filled it in. */
  private static boolean isManifest(Kind kind, DocumentNode object) {
    DocumentNode metadata = object.get("metadata");
    boolean specOnly =
        !object.get("spec").fields().isEmpty()
            && !metadata.has("uid")
            && !metadata.has("resourceVersion");
    return !object.has("status")
        && !metadata.has("creationTimestamp")
        && (kind.info().olm() || (specOnly && readerOf(kind).hasManifests()));
  }
}
