package io.holdfast.read.objects;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.KindCoverage;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.ExcerptCoverage;
import io.holdfast.read.core.OcMessages;
import io.holdfast.read.events.Events;
import io.holdfast.read.objects.WatchEvent.Verb;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sorts one file's Kubernetes objects into events, listed objects and a watch's stream. */
public final class ClusterObjects {
  /** Large fields that no reader needs. */
  private static final Set<String> BULK =
      Set.of(
          "fieldsV1",
          "relatedObjects",
          "availableUpdates",
          "conditionalUpdates",
          "images",
          "icon",
          "customresourcedefinitions",
          "dependents",
          "plan",
          "openAPIV3Schema",
          "alm-examples",
          "permissions",
          "clusterPermissions",
          "template",
          "phases",
          "containers",
          "initContainers",
          "volumes",
          "tolerations");

  /** The types of event in {@code oc get --output-watch-events} and in resource-watch. */
  private static final Map<String, Verb> VERBS =
      Map.of(
          "ADDED", Verb.ADDED,
          "add", Verb.ADDED,
          "MODIFIED", Verb.MODIFIED,
          "update", Verb.MODIFIED,
          "DELETED", Verb.DELETED,
          "delete", Verb.DELETED);

  private final EvidenceBuilder builder;
  private final ObjectReader reader;
  private final Events events;
  private final WatchStream stream;
  private boolean listsEvents;
  private boolean listsPods;
  private final Set<List<Object>> copies = new HashSet<>();

  /** The API leaves the kind out of a typed List's items, and may name it only after them. */
  private final List<DocumentNode> kindless = new ArrayList<>();

  public ClusterObjects(EvidenceBuilder builder) {
    this.builder = builder;
    this.reader = new ObjectReader(builder);
    this.events = new Events(builder);
    this.stream = new WatchStream(builder);
  }

  public static boolean isWantedField(DocumentNode soFar, String field) {
    return switch (field) {
      case "data", "stringData", "binaryData" -> !soFar.has("kind");
      case "oldObject" -> soFar.get("object").fields().isEmpty();
      default -> !isBulk(field);
    };
  }

  public static boolean isBulk(String field) {
    return BULK.contains(field);
  }

  public boolean isStream() {
    return stream.isWatch();
  }

  /** Whether the last object of a YAML file lacks something that it must have had. */
  public boolean looksCut(DocumentNode object, boolean endsInLineBreak) {
    if (ObjectReader.looksCut(object, endsInLineBreak)) {
      return true;
    }
    if (!isStream()) {
      return false;
    }
    if (object.has("object") || !object.has("kind")) {
      return !object.has("type") || !object.has("object") || !endsInLineBreak;
    }
    EvidenceBuilder trial = builder.trial();
    List<Observation> observations =
        new ObjectReader(trial).read(object.text("kind"), object, false);
    return trial.isDamaged() || !endsInLineBreak || stream.lacksVersion(observations);
  }

  public void addItem(DocumentNode object) {
    if (Events.isEvent(object) || verbOf(object) != null) {
      addDocument(object);
    } else if (object.has("kind") || object.has("csv_conditions")) {
      addListed(object.has("kind") ? object.text("kind") : ObjectReader.INSIGHTS_OPERATOR, object);
    } else if (object.has("metadata") && object.has("status")) {
      kindless.add(object);
    } else {
      new OtherKinds(builder).addUnknown(object);
    }
  }

  public void endOfList(String listKind, DocumentNode apiVersion) {
    for (DocumentNode object : kindless) {
      Map<String, DocumentNode> fields = new LinkedHashMap<>(object.fields());
      fields.putIfAbsent("apiVersion", apiVersion);
      addListed(listKind.replaceFirst("List$", ""), DocumentNode.object(object.line(), fields));
    }
    kindless.clear();
  }

  /** Adds an object that is not in a List. It may be wrapped in a watch event. */
  public void addDocument(DocumentNode document) {
    Verb verb = verbOf(document);
    DocumentNode inner =
        document.get(document.get("object").fields().isEmpty() ? "oldObject" : "object");
    if (verb != null && !inner.fields().isEmpty()) {
      addVersion(inner, verb, document.get("observationTime").time(builder));
    } else if (document.has("csv_conditions")) {
      addItem(document);
    } else if (document.text("kind").equals("Status")
        && document.text("status").equals("Failure")) {
      OcMessages.report(document.text("message"), document.line(), builder);
    } else if (!List.of("BOOKMARK", "ERROR").contains(document.text("type"))) {
      addVersion(document, Verb.UNKNOWN, null);
    }
  }

  private static @Nullable Verb verbOf(DocumentNode document) {
    return VERBS.get(document.text(document.has("observationType") ? "observationType" : "type"));
  }

  /** Adds one version of an object. {@code at} is null if the watch recorded no time. */
  public void addVersion(DocumentNode object, Verb verb, @Nullable Instant at) {
    List<Observation> observations = List.of();
    if (Events.isEvent(object)) {
      events.add(object);
      listsEvents |= object.has("metadata");
    } else if (object.has("kind")
        && (object.has("metadata") || object.has("apiVersion") || object.has("status"))) {
      boolean inDump = !builder.entry().named() && builder.entry().folder().endsWith("core/nodes/");
      observations = reader.read(object.text("kind"), object, inDump);
    } else if (object.has("metadata") && object.has("status")) {
      observations = reader.read(DumpLayout.impliedKind(builder.entry()), object, false);
    } else {
      new OtherKinds(builder).addUnknown(object);
    }
    stream.add(observations, verb, at);
  }

  public void finish() {
    endOfList("", DocumentNode.MISSING);
    if (!isStream()) {
      ExcerptCoverage.addTo(builder);
    }
    stream.finish();
    addCoverage(Kind.REPEATED_EVENT, listsEvents);
    addCoverage(Kind.STATIC_POD, listsEvents);
    addCoverage(Kind.CONTAINER, listsPods);
  }

  /** Only a dump is known to list all events and pods. Any other list may have been filtered. */
  private void addCoverage(Kind kind, boolean listed) {
    if (listed && builder.kinds().names(kind) && DumpLayout.isInDump(builder.entry())) {
      builder.add(new KindCoverage(kind.apiName(), null, null, builder.source(0)));
    }
  }

  /** A CSV can have a copy in each of a thousand namespaces. One is enough. */
  private void addListed(String kind, DocumentNode object) {
    listsPods |= kind.equals(Kind.POD.apiName());
    List<Observation> observations = reader.read(kind, object, true);
    if (observations.stream().noneMatch(this::isRepeatedCopy)) {
      observations.forEach(builder::add);
    }
  }

  private boolean isRepeatedCopy(Observation observation) {
    return observation instanceof Snapshot copy
        && copy.details().containsKey(DetailKeys.COPIED_FROM)
        && !copies.add(
            Arrays.asList(
                copy.details().get(DetailKeys.COPIED_FROM),
                copy.subject().name(),
                copy.valueOf(Names.PHASE).map(SignalValue::since)));
  }

  /** Records that the watch was running at this time, though no subject changed. */
  public void stillWatching(Instant at) {
    stream.add(List.of(), Verb.MODIFIED, at);
  }
}
