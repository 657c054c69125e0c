package io.holdfast.read;

import io.holdfast.timeline.Facts;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Observation.Fact;
import io.holdfast.timeline.Observation.Identity;
import io.holdfast.timeline.Observation.Update;
import io.holdfast.timeline.Source;
import io.holdfast.timeline.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Reads Kubernetes objects, each by its kind. Objects of other kinds are passed over. */
final class ClusterObjects {
  private static final String INFRASTRUCTURE = "Infrastructure";

  private static final Map<String, BiConsumer<Tree, Findings>> READERS =
      Map.of(
          Kind.CLUSTER_OPERATOR.apiName(),
          ClusterObjects::operator,
          Kind.CLUSTER_VERSION.apiName(),
          ClusterObjects::clusterVersion,
          INFRASTRUCTURE,
          ClusterObjects::infrastructure,
          "ProwJob",
          (job, findings) ->
              ClusterData.job(job.get("status", "build_id").text(), job.line(), findings));

  /** A kind as the value of a key that is too little indented to be an owner's or a reference's. */
  private static final Pattern KIND =
      Pattern.compile(
          "(?m)(^[- ]{0,4}kind: *+[\"']?|(^ {0,12}|[{,] ?)\"kind\": ?\")("
              + String.join("|", READERS.keySet())
              + ")(List)?\\b");

  private static final Set<String> BULK =
      Set.of("fieldsV1", "relatedObjects", "availableUpdates", "conditionalUpdates");

  private final Findings findings;

  /** The API leaves the kind out of a typed List's items, and may name it only after them. */
  private final List<Tree> kindless = new ArrayList<>();

  ClusterObjects(Findings findings) {
    this.findings = findings;
  }

  /** Whether the start of a file names a kind that is read. */
  static boolean areIn(String head) {
    return KIND.matcher(head).find();
  }

  static boolean wanted(Tree soFar, String field) {
    if (field.equals("spec") || field.equals("status") || field.equals("data")) {
      return !soFar.has("kind") || READERS.containsKey(soFar.text("kind"));
    }
    return !BULK.contains(field);
  }

  /**
   * Whether a file's last object lacks what the API server always sends. Objects that people wrote
   * have no uid, and may lack anything.
   */
  static boolean looksCut(Tree object, boolean endsInLineBreak) {
    Optional<Kind> kind =
        Kind.named(object.text("kind")).filter(k -> READERS.containsKey(k.apiName()));
    Tree status = object.get("status");
    if (kind.isEmpty()) {
      return object.has("apiVersion") && object.fields().size() <= 2 && !endsInLineBreak;
    }
    if (!object.has("status")) {
      return true;
    }
    if (!object.get("metadata").has("uid")) {
      return false;
    }
    return switch (kind.get()) {
      case CLUSTER_VERSION ->
          !status.has("history")
              || (!status.has("versionHash") && (!endsInLineBreak || status.has("capabilities")));
      case CLUSTER_OPERATOR -> !status.has("versions") && !endsInLineBreak;
      default -> false;
    };
  }

  void add(Tree object) {
    if (object.has("kind")) {
      read(object.text("kind"), object);
    } else if (object.has("metadata") && object.has("status")) {
      kindless.add(object);
    }
  }

  void endOfList(String listKind) {
    kindless.forEach(object -> read(listKind.replaceFirst("List$", ""), object));
    kindless.clear();
  }

  private void read(String kind, Tree object) {
    BiConsumer<Tree, Findings> reader = READERS.get(kind);
    if (reader != null) {
      findings.format("objects");
      reader.accept(object, findings);
    }
  }

  private static void operator(Tree object, Findings findings) {
    ObjectState state = new ObjectState(object, findings);
    Optional<Tree> own =
        object.get("status", "versions").elements().stream()
            .filter(v -> v.text("name").equals("operator"))
            .findFirst();
    state.value(
        Names.VERSION, own.map(v -> v.text("version")).orElse(""), own.orElse(object).line());
    state.addAs(Kind.CLUSTER_OPERATOR);
  }

  private static void clusterVersion(Tree object, Findings findings) {
    ObjectState state = new ObjectState(object, findings);
    for (Tree entry : object.get("status", "history").elements()) {
      Instant started = state.pastTime(entry.get("startedTime"));
      Instant ended = state.pastTime(entry.get("completionTime"));
      if (started == null) {
        findings.damaged(entry.line(), "an entry of the history has no startedTime");
      } else {
        boolean completed = entry.text("state").equals("Completed");
        findings.add(
            new Update(
                entry.text("version"), completed, started, ended, findings.source(entry.line())));
      }
    }
    Tree id = object.get("spec", "clusterID");
    if (!id.text().isEmpty()) {
      findings.add(new Identity("cluster id", id.text(), findings.source(id.line())));
    }
    state.addAs(Subject.CLUSTER_VERSION);
  }

  private static void infrastructure(Tree object, Findings findings) {
    Tree status = object.get("status");
    Source source = findings.source(object.line());
    String type = status.get("platformStatus", "type").text();
    String platform = type.isEmpty() ? status.text("platform") : type;
    if (!platform.isEmpty()) {
      findings.add(new Fact(Facts.PLATFORM, platform.toLowerCase(Locale.ROOT), source));
    }
    if (!status.text("controlPlaneTopology").isEmpty()) {
      findings.add(new Fact(Facts.TOPOLOGY, status.text("controlPlaneTopology"), source));
    }
  }
}
