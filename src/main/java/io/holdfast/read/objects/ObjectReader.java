package io.holdfast.read.objects;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Fact;
import io.holdfast.evidence.Observation.Identity;
import io.holdfast.evidence.Unused;
import io.holdfast.knowledge.HealthKnowledge;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.KindFilter;
import io.holdfast.read.monitor.ClusterData;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.recording.Facts;
import io.holdfast.timeline.FieldSignal;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindInfo;
import io.holdfast.timeline.Subject;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Passes one Kubernetes object to the reader of its kind. Objects of other kinds are counted. */
public record ObjectReader(EvidenceBuilder builder) {
  public static final String INFRASTRUCTURE = "Infrastructure";

  /** A key that marks an object as rebuilt from a paste. No real object has it. */
  public static final String PASTED = "(pasted)";

  /** The pseudo-kind of an entry in Insights' list of operators, which is no Kubernetes object. */
  static final String INSIGHTS_OPERATOR = "olm_operators";

  private static final KindReader GENERAL = new GeneralReader();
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
      List.of("ProwJob", INFRASTRUCTURE, INSIGHTS_OPERATOR);

  static KindReader readerOf(Kind kind) {
    return SPECIAL.getOrDefault(kind, GENERAL);
  }

  /** Returns a known kind's name in the API's letter case, and any other name unchanged. */
  public static String canonical(String kind) {
    return Kind.named(kind.strip())
        .map(Kind::apiName)
        .or(() -> SUPPORTING.stream().filter(kind.strip()::equalsIgnoreCase).findFirst())
        .orElse(kind);
  }

  /**
   * The kind with this name in the group of an {@code apiVersion}; empty if it is no kind's name.
   */
  public static Optional<Kind> kindOf(String name, String apiVersion) {
    String group = apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    return Kind.parse(canonical(name) + (group.isEmpty() ? "" : "." + group));
  }

  /**
   * Ignores the name if the kind has only one object, and the namespace if it is cluster-scoped.
   */
  public static Subject subject(Kind kind, String namespace, String name) {
    KindInfo info = kind.info();
    return new Subject(
        kind, info.namespaced() ? namespace : "", Objects.toString(info.onlyName(), name));
  }

  /** {@code listed} is whether the object comes from a listing of all objects of its kind. */
  public List<Observation> read(String kindName, DocumentNode object, boolean listed) {
    String name = canonical(kindName);
    Kind kind = kindOf(name, object.text("apiVersion")).orElse(null);
    OtherKinds others = new OtherKinds(builder);
    if (SUPPORTING.contains(name)) {
      builder.format(InputFormat.OBJECTS);
      return readSupporting(name, object);
    }
    if (name.isEmpty()) {
      others.addUnknown(object);
    } else if (kind == null || kind.info().secret()) {
      others.add(name, object);
    } else if (kind.info().isOther()) {
      return readOther(kind, object);
    } else if (isManifest(kind, object)) {
      others.add(name + " (manifest)", object);
    } else {
      builder.format(InputFormat.OBJECTS);
      return readerOf(kind).read(kind, object, builder, listed);
    }
    return List.of();
  }

  private List<Observation> readOther(Kind kind, DocumentNode object) {
    boolean subject = builder.kinds().wants(kind, builder.entry()) && !isManifest(kind, object);
    boolean named = !object.get("metadata").text("name").isEmpty();
    if (KindFilter.isWorkload(kind) || (subject && named)) {
      builder.format(InputFormat.OBJECTS);
    }
    if (KindFilter.isWorkload(kind)) {
      new Workloads(object, builder).read(kind);
    }
    if (subject && named) {
      return GENERAL.read(kind, object, builder, false);
    }
    if (subject && !object.get("status").fields().isEmpty()) {
      builder.notUnderstood(
          Unused.Reason.NOT_JUDGED,
          object.line(),
          "a " + kind.apiName() + " has no name, and was not judged");
    } else if (!KindFilter.isWorkload(kind)) {
      new OtherKinds(builder).add(kind.apiName(), object);
    }
    return List.of();
  }

  /** Whether a part of an object has a condition, or a field of its status that is a signal. */
  public static boolean showsStatus(Kind kind, DocumentNode part, EvidenceBuilder builder) {
    StatusParts status = new StatusParts(part.get("status"), HealthKnowledge.builtIn());
    return !status.conditions().isEmpty()
        || status.fault().isPresent()
        || builder.kinds().fieldsOf(kind).stream()
            .anyMatch(
                field ->
                    new FieldValues(part)
                        .of(new FieldSignal(field.name(), field.paths(), null))
                        .isPresent());
  }

  private List<Observation> readSupporting(String kind, DocumentNode object) {
    switch (kind) {
      case INSIGHTS_OPERATOR -> {
        return ClusterServiceVersionReader.readInsightsEntry(object, builder);
      }
      case INFRASTRUCTURE -> {
        return infrastructure(object.get("status"), builder.source(object.line()));
      }
      default -> ClusterData.job(object.get("status").text("build_id"), object.line(), builder);
    }
    return List.of();
  }

  private static List<Observation> infrastructure(DocumentNode status, FileLocation source) {
    String type = status.get("platformStatus", "type").text();
    String platform = type.isEmpty() ? status.text("platform") : type;
    Stream<Fact> facts =
        Stream.of(
            new Fact(Facts.PLATFORM, platform.toLowerCase(Locale.ROOT), source),
            new Fact(Facts.TOPOLOGY, status.text("controlPlaneTopology"), source));
    Stream<Identity> names =
        Stream.of(
            new Identity(Identity.INFRASTRUCTURE_NAME, status.text("infrastructureName"), source),
            new Identity(Identity.API_SERVER, status.text("apiServerURL"), source));
    return Stream.<Observation>concat(
            facts.filter(fact -> !fact.value().isEmpty()),
            names.filter(name -> !name.id().isEmpty()))
        .toList();
  }

  /**
   * Whether a file's last object lacks what the API server always sends. Objects that people wrote
   * have no uid, and may lack anything.
   */
  static boolean looksCut(DocumentNode object, boolean endsInLineBreak) {
    Kind kind = kindOf(object.text("kind"), object.text("apiVersion")).orElse(null);
    if (kind == null || kind.info().isOther()) {
      boolean lacksStatus =
          object.get("metadata").has("uid") && object.has("spec") && !object.has("status");
      return !endsInLineBreak
          && object.has("apiVersion")
          && (object.fields().size() <= 2 || lacksStatus);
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
    if (kind.info().isOther()) {
      return object.get("status").fields().isEmpty()
          && !metadata.has("uid")
          && !metadata.has("resourceVersion")
          && metadata.text("creationTimestamp").isEmpty();
    }
    return !object.has("status")
        && !metadata.has("creationTimestamp")
        && (kind.info().olm() || (specOnly && readerOf(kind).hasManifests()));
  }
}
