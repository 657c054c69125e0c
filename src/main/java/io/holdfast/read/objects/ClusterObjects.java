package io.holdfast.read.objects;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.ExcerptCoverage;
import io.holdfast.read.core.OcMessages;
import io.holdfast.read.events.Events;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Names;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sorts one file's Kubernetes objects into events, listed objects and a watch's stream. */
public final class ClusterObjects {

  private static final Set<String> BULK =
      Set.of(
          "fieldsV1",
          "relatedObjects",
          "availableUpdates",
          "conditionalUpdates",
          "images",
          "icon",
          "customresourcedefinitions",
          "requirementStatus",
          "alm-examples",
          "permissions",
          "clusterPermissions",
          "template",
          "phases",
          "containers",
          "initContainers",
          "volumes",
          "tolerations");

  /** The words of {@code oc get --output-watch-events} and of resource-watch. */
  private static final Map<String, WatchEvent.Verb> VERBS =
      Map.of(
          "ADDED",
          WatchEvent.Verb.ADDED,
          "add",
          WatchEvent.Verb.ADDED,
          "MODIFIED",
          WatchEvent.Verb.MODIFIED,
          "update",
          WatchEvent.Verb.MODIFIED,
          "DELETED",
          WatchEvent.Verb.DELETED,
          "delete",
          WatchEvent.Verb.DELETED);

  private final EvidenceBuilder findings;
  private final Events events;
  private final WatchStream stream;
  private final Set<List<Object>> copies = new HashSet<>();

  /** The API leaves the kind out of a typed List's items, and may name it only after them. */
  private final List<DocumentNode> kindless = new ArrayList<>();

  public ClusterObjects(EvidenceBuilder findings) {
    this.findings = findings;
    this.events = new Events(findings);
    this.stream = new WatchStream(findings);
  }

  public static boolean wanted(DocumentNode soFar, String field) {
    return switch (field) {
      case "spec", "data" ->
          !soFar.has("kind") || Resources.KINDS.contains(Resources.spelled(soFar.text("kind")));
      case "oldObject" -> soFar.get("object").fields().isEmpty();
      default -> !isBulk(field);
    };
  }

  public static boolean isBulk(String field) {
    return BULK.contains(field);
  }

  public boolean isStream() {
    return stream.isProven();
  }

  /** Whether the last object of a YAML file lacks something that it must have had. */
  public boolean looksCut(DocumentNode object, boolean endsInLineBreak) {
    if (Resources.looksCut(object, endsInLineBreak)) {
      return true;
    }
    if (!isStream()) {
      return false;
    }
    if (object.has("object") || !object.has("kind")) {
      return !object.has("type") || !object.has("object") || !endsInLineBreak;
    }
    EvidenceBuilder trial = findings.trial();
    List<Observation> said = new Resources(trial, false).read(object.text("kind"), object);
    return trial.isDamaged() || !endsInLineBreak || stream.lacksVersion(said);
  }

  /** An item of a List. */
  public void addItem(DocumentNode object) {
    if (Events.is(object) || verbOf(object) != null) {
      addDocument(object);
    } else if (object.has("kind") || object.has("csv_conditions")) {
      addListed(object.has("kind") ? object.text("kind") : Resources.LISTED_OPERATOR, object);
    } else if (object.has("metadata") && object.has("status")) {
      kindless.add(object);
    } else {
      new OtherKinds(findings).addUnknown(object);
    }
  }

  public void endOfList(String listKind) {
    kindless.forEach(object -> addListed(listKind.replaceFirst("List$", ""), object));
    kindless.clear();
  }

  /** An object that stands by itself, bare or in a watch's wrapper. */
  public void addDocument(DocumentNode document) {
    WatchEvent.Verb verb = verbOf(document);
    DocumentNode inner =
        document.get(document.get("object").fields().isEmpty() ? "oldObject" : "object");
    if (verb != null && !inner.fields().isEmpty()) {
      addSighting(inner, verb, document.get("observationTime").time(findings));
    } else if (document.has("csv_conditions")) {
      addItem(document);
    } else if (document.text("kind").equals("Status")
        && document.text("status").equals("Failure")) {
      OcMessages.report(document.text("message"), document.line(), findings);
    } else if (!List.of("BOOKMARK", "ERROR").contains(document.text("type"))) {
      addSighting(document, WatchEvent.Verb.UNSAID, null);
    }
  }

  private static WatchEvent.@Nullable Verb verbOf(DocumentNode document) {
    return VERBS.get(document.text(document.has("observationType") ? "observationType" : "type"));
  }

  /** An object as a watch saw it; {@code at} is null if the watch kept no time. */
  public void addSighting(DocumentNode object, WatchEvent.Verb verb, @Nullable Instant at) {
    List<Observation> said = List.of();
    if (Events.is(object)) {
      events.add(object);
    } else if (object.has("kind")
        && (object.has("metadata") || object.has("apiVersion") || object.has("status"))) {
      boolean ofDump =
          !findings.entry().named() && findings.entry().folder().endsWith("core/nodes/");
      said = read(object.text("kind"), object, ofDump);
    } else if (object.has("metadata") && object.has("status")) {
      said = read(DumpLayout.impliedKind(findings.entry()), object, false);
    } else {
      new OtherKinds(findings).addUnknown(object);
    }
    stream.add(said, verb, at);
  }

  public void finish() {
    endOfList("");
    if (!isStream()) {
      ExcerptCoverage.addTo(findings);
    }
    stream.finish();
  }

  /** A CSV can have a copy in each of a thousand namespaces. One is enough. */
  private void addListed(String kind, DocumentNode object) {
    List<Observation> said = read(kind, object, true);
    boolean again =
        said.stream()
            .anyMatch(
                o ->
                    o instanceof Snapshot copy
                        && copy.details().containsKey(DetailKeys.COPIED_FROM)
                        && !copies.add(
                            Arrays.asList(
                                copy.details().get(DetailKeys.COPIED_FROM),
                                copy.subject().name(),
                                copy.valueOf(Names.PHASE).map(SignalValue::since))));
    if (!again) {
      said.forEach(findings::add);
    }
  }

  private List<Observation> read(String kind, DocumentNode object, boolean listed) {
    return new Resources(findings, listed).read(kind, object);
  }

  /** A watch ran at this time, and saw nothing of interest. */
  public void stillWatching(Instant at) {
    stream.add(List.of(), WatchEvent.Verb.MODIFIED, at);
  }
}
