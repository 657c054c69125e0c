package io.holdfast.read.watch;

import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.PhaseHistory;
import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Observation.WatchGap;
import io.holdfast.evidence.Warning;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.Interner;
import io.holdfast.read.core.PodStepCollector.PodRef;
import io.holdfast.read.objects.ObjectReader;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.stored.WatchLines;
import io.holdfast.stored.WatchLines.LineType;
import io.holdfast.timeline.FieldSignal;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a saved watch on one resource, such as {@code deployments.apps}: its objects, and
 * its gaps.
 */
final class SavedResource {
  private static final String UNDATED =
      "a change was made while the connection was lost, and nothing shows when";

  private static final int GONE_NAMED = 5;

  private final String name;
  private final String kindName;
  private final @Nullable Kind kind;
  private final boolean singleLook;
  private final SavedClusterState cluster;
  private final EvidenceBuilder builder;
  private final Interner interner = new Interner();
  private final Map<String, SavedObject> objects = new TreeMap<>();
  private final List<WatchGap> gaps = new ArrayList<>();

  /** The signals that the rules declare, and whose fields the recorder did not keep. */
  private final Set<String> unsaved = new TreeSet<>();

  private @Nullable WatchGap lost;
  private List<String> choices = List.of();
  private Instant firstListed = Instant.MAX;
  private boolean seenObjects;
  private boolean listed;
  private boolean contextOnly;
  private boolean wholeCluster;

  SavedResource(
      String name,
      String kindName,
      boolean singleLook,
      SavedClusterState cluster,
      EvidenceBuilder builder) {
    this.name = State.truncate(name);
    this.kindName = kindName;
    this.kind = Kind.parse(kindName).orElse(null);
    this.singleLook = singleLook;
    this.cluster = cluster;
    this.builder = builder;
  }

  boolean isListed() {
    return listed;
  }

  /** How the user has narrowed it, such as "in the namespace app". */
  List<String> choices() {
    return choices;
  }

  boolean hasSeenObjects() {
    return seenObjects;
  }

  boolean hasOpenShiftSubjects() {
    return !objects.isEmpty() && kind != null && kind.info().ownReader() && !kind.equals(Kind.NODE);
  }

  boolean isCompleteRecordOf(Kind wanted) {
    return wanted.equals(kind) && wholeCluster && gaps.isEmpty();
  }

  void list(DocumentNode line, Instant at) {
    Instant since = line.get(WatchLines.SINCE).time(builder);
    if (since != null || listed || lost != null) {
      Instant from = since != null ? since : lost != null ? lost.from() : at;
      gaps.add(gap(from, at, line.text(WatchLines.CAUSE), false, line));
      objects.values().forEach(object -> object.interrupt(from));
    }
    lost = null;
    listed = true;
    firstListed = Collections.min(List.of(firstListed, at));
    choices =
        Stream.of(
                Map.entry("in the namespace ", WatchLines.NAMESPACE),
                Map.entry("with the labels ", WatchLines.LABEL_SELECTOR))
            .filter(choice -> line.has(choice.getValue()))
            .map(choice -> choice.getKey() + State.truncate(line.text(choice.getValue())))
            .toList();
    contextOnly = line.text(WatchLines.CONTEXT_ONLY).equals("true");
    wholeCluster = line.text(WatchLines.WHOLE_CLUSTER).equals("true");
    List<List<String>> saved =
        line.get(WatchLines.FIELDS).elements().stream()
            .map(path -> path.elements().stream().map(DocumentNode::text).toList())
            .toList();
    for (FieldSignal signal :
        kind == null || contextOnly ? List.<FieldSignal>of() : builder.kinds().fieldsOf(kind)) {
      if (!signal.paths().stream().allMatch(path -> isAmong(path, saved))
          && unsaved.add(signal.name())) {
        builder.warn(
            Warning.Code.WATCH_GAP,
            line.line(),
            "the field of the signal "
                + signal.name()
                + " was not saved for "
                + name
                + "; give its rule file to 'holdfast watch'");
      }
    }
  }

  private static boolean isAmong(List<FieldSignal.Step> path, List<List<String>> saved) {
    List<String> keys =
        path.stream()
            .flatMap(
                step -> step instanceof FieldSignal.Key key ? Stream.of(key.key()) : Stream.empty())
            .toList();
    return saved.stream()
        .anyMatch(kept -> kept.size() <= keys.size() && kept.equals(keys.subList(0, kept.size())));
  }

  void lose(DocumentNode line, Instant at) {
    Instant since = Objects.requireNonNullElse(line.get(WatchLines.SINCE).time(builder), at);
    lost = gap(lost == null ? since : lost.from(), at, line.text(WatchLines.CAUSE), true, line);
  }

  void resume() {
    lost = null;
  }

  void change(LineType type, DocumentNode line, Instant at) {
    DocumentNode object = line.get(WatchLines.OBJECT);
    String namespace = object.get("metadata").text("namespace");
    String objectName = object.get("metadata").text("name");
    String key = namespace + "/" + objectName;
    if (type == LineType.DELETED) {
      if (Kind.POD.equals(kind)) {
        builder
            .podSteps()
            .add(
                new PodRef(namespace, objectName, ""), PodTransition.GONE, "", at, at, line.line());
      }
      Optional.ofNullable(objects.get(key))
          .ifPresent(known -> known.delete(at, builder.source(line.line())));
      return;
    }
    seenObjects = true;
    Instant created =
        contextOnly && !singleLook
            ? object.get("metadata", "creationTimestamp").time(builder)
            : null;
    if (created != null && created.plusSeconds(1).isBefore(firstListed)) {
      // A pod that started before the watch would put a move of pods, and with it a rule's scope,
      // in unwatched time.
      object.get("metadata").fields().remove("creationTimestamp");
    }
    // Reading a pod also records its steps, which are all that is wanted of one that is only
    // context.
    List<Observation> observations =
        new ObjectReader(builder).read(object.text("kind"), object, singleLook);
    PhaseHistory phases =
        observations.stream()
            .filter(PhaseHistory.class::isInstance)
            .map(PhaseHistory.class::cast)
            .findFirst()
            .orElse(null);
    for (Observation observation : contextOnly ? List.<Observation>of() : observations) {
      if (observation instanceof Snapshot snapshot) {
        addVersion(key, type, withoutUnsaved(snapshot), phases, line, at);
      } else if (singleLook) {
        builder.add(observation);
      } else if (!(observation instanceof PhaseHistory)) {
        cluster.add(observation, type == LineType.LISTED && gaps.isEmpty());
      }
    }
  }

  private void addVersion(
      String key,
      LineType type,
      Snapshot version,
      @Nullable PhaseHistory phases,
      DocumentNode line,
      Instant at) {
    if (singleLook) {
      builder.add(version);
      return;
    }
    SavedObject object =
        objects.computeIfAbsent(key, same -> new SavedObject(builder, cluster, interner));
    Instant since = line.get(WatchLines.SINCE).time(builder);
    boolean changed = true;
    if (object.isFollowed()) {
      changed = object.next(version, since, at);
    } else if (type == LineType.LISTED) {
      object.beginListed(version, phases, at, gaps.isEmpty());
    } else {
      object.beginCreated(version, at);
    }
    if (changed
        && since != null
        && (gaps.isEmpty() || !gaps.get(gaps.size() - 1).from().equals(since))) {
      gaps.add(gap(since, at, UNDATED, false, line));
    }
  }

  private Snapshot withoutUnsaved(Snapshot full) {
    return unsaved.isEmpty()
        ? full
        : new Snapshot(
            full.subject(),
            full.readings().stream().filter(value -> !unsaved.contains(value.signal())).toList(),
            full.created(),
            full.newest(),
            full.taken(),
            full.revision(),
            full.details(),
            full.source());
  }

  private WatchGap gap(Instant from, Instant to, String cause, boolean open, DocumentNode line) {
    return new WatchGap(
        name,
        kindName,
        from,
        to.isBefore(from) ? from : to,
        open,
        State.truncate(cause),
        builder.source(line.line()));
  }

  void finish(Instant end) {
    WatchGap open = lost;
    if (open != null) {
      gaps.add(new WatchGap(name, kindName, open.from(), end, true, open.cause(), open.source()));
      objects.values().forEach(object -> object.interrupt(open.from()));
    }
    objects.values().forEach(object -> object.finish(end));
    List<String> gone =
        objects.entrySet().stream()
            .filter(one -> one.getValue().isGoneSinceStart())
            .map(one -> StringUtils.stripStart(one.getKey(), "/"))
            .toList();
    if (!gone.isEmpty()) {
      String names =
          gone.stream().limit(GONE_NAMED).collect(Collectors.joining(", "))
              + (gone.size() > GONE_NAMED ? " and " + (gone.size() - GONE_NAMED) + " more" : "");
      builder.warn(
          Warning.Code.REMARK,
          0,
          "deleted during the watch, and judged only until then: " + name + " " + names);
    }
    for (WatchGap gap : gaps) {
      builder.add(gap);
      String when = !listed ? "" : " from " + gap.from() + (gap.open() ? " on" : " to " + gap.to());
      builder.warn(
          Warning.Code.WATCH_GAP,
          gap.source().line(),
          "no record of " + name + when + ": " + gap.cause());
    }
  }
}
