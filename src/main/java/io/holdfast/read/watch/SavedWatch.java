package io.holdfast.read.watch;

import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.GatherPeriod;
import io.holdfast.evidence.Observation.WatchStop;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Warning;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.stored.WatchLines;
import io.holdfast.stored.WatchLines.LineType;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the lines of one saved watch in order, and passes each to the resource that it is about.
 */
final class SavedWatch {
  private static final Map<String, LineType> TYPES =
      Stream.of(LineType.values()).collect(Collectors.toMap(LineType::label, type -> type));

  private final EvidenceBuilder builder;
  private final Map<String, SavedResource> resources = new TreeMap<>();
  private final SavedClusterState cluster;
  private @Nullable Instant ready;

  /** The newest time so far; null before the first line. */
  private @Nullable Instant newest;

  private boolean singleLook;
  private boolean ended;

  SavedWatch(EvidenceBuilder builder) {
    this.builder = builder;
    this.cluster = new SavedClusterState(builder);
  }

  boolean hasEnded() {
    return ended;
  }

  /** Returns false if the line shows that the file is damaged, and that the rest cannot be read. */
  boolean add(DocumentNode line) {
    LineType type = TYPES.get(line.text(WatchLines.TYPE));
    Instant at = line.get(WatchLines.AT).time(builder);
    String version = line.text(WatchLines.FORMAT_VERSION);
    if (type == LineType.START && !version.equals(String.valueOf(WatchLines.VERSION))) {
      return damaged(
          line,
          "the watch was saved in version '"
              + State.truncate(version)
              + "' of the format, and this holdfast reads version "
              + WatchLines.VERSION);
    }
    if (type == null || at == null) {
      return damaged(line, "this is no line of a saved watch: it lacks a known type or a time");
    }
    if (ended || (type == LineType.START) != (newest == null)) {
      return damaged(
          line,
          newest == null
              ? "the saved watch lacks its first line"
              : "lines of another watch follow; give each watch as a file of its own");
    }
    newest = Timestamps.later(newest, at);
    switch (type) {
      case START -> singleLook = line.text(WatchLines.SINGLE_LOOK).equals("true");
      case READY -> ready = at;
      case ALIVE -> {}
      case END -> end(line);
      case LIST -> resource(line).list(line, at);
      case LOST -> resource(line).lose(line, at);
      case RESUMED -> resource(line).resume();
      case LISTED, ADDED, MODIFIED, DELETED -> {
        if (!resource(line).isListed()
            || line.get(WatchLines.OBJECT, "metadata", "name").text().isEmpty()) {
          return damaged(
              line, "this line lacks its object, or comes before the listing of its resource");
        }
        resource(line).change(type, line, at);
      }
    }
    return true;
  }

  private SavedResource resource(DocumentNode line) {
    return resources.computeIfAbsent(
        line.text(WatchLines.RESOURCE),
        name -> new SavedResource(name, line.text(WatchLines.KIND), singleLook, cluster, builder));
  }

  private void end(DocumentNode line) {
    ended = true;
    for (String key : List.of(WatchLines.FAILURE, WatchLines.UNFINISHED)) {
      if (!line.text(key).isEmpty()) {
        builder.add(
            new WatchStop(
                key.equals(WatchLines.FAILURE),
                State.truncate(line.text(key)),
                builder.source(line.line())));
      }
    }
  }

  private boolean damaged(DocumentNode line, String cause) {
    builder.damaged(line.line(), cause);
    return false;
  }

  void finish() {
    if (!ended && !builder.isDamaged()) {
      builder.add(
          new WatchStop(false, "the recorder was killed, or still runs", builder.source(0)));
      builder.notUnderstood(
          Unused.Reason.CUT_STREAM,
          0,
          "the watch has no last line, so its recorder was killed or still runs"
              + (newest == null ? "" : "; it was read up to " + newest));
    }
    Instant end = newest;
    if (end == null) {
      return;
    }
    resources.values().forEach(resource -> resource.finish(end));
    cluster.finish();
    warnOfEmptyChoices();
    if (builder.kinds().names(Kind.CONTAINER)
        && resources.values().stream()
            .anyMatch(resource -> resource.isCompleteRecordOf(Kind.POD))) {
      builder.add(
          new Observation.KindCoverage(Kind.CONTAINER.apiName(), null, null, builder.source(0)));
    }
    // The file ends with a look at the cluster, so the time of the capture is known.
    builder.add(new GatherPeriod(builder.entry().path(), end, end, builder.source(0)));
    if (!singleLook) {
      builder.add(
          new Coverage(
              Objects.requireNonNullElse(ready, end),
              end,
              Extent.STREAM,
              sawEvery(Kind.NODE),
              sawEvery(Kind.POD),
              builder.source(0)));
    }
  }

  /** A mistyped namespace or label is no error to the API server. */
  private void warnOfEmptyChoices() {
    Map<String, Boolean> found = new TreeMap<>();
    resources
        .values()
        .forEach(
            resource ->
                resource
                    .choices()
                    .forEach(
                        choice ->
                            found.merge(choice, resource.hasSeenObjects(), Boolean::logicalOr)));
    found.forEach(
        (choice, seen) -> {
          if (!seen) {
            builder.warn(Warning.Code.NO_MATCH, 0, "no object was seen " + choice);
          }
        });
  }

  /**
   * Such coverage is a sign of OpenShift, and only the windows of OpenShift's and OLM's subjects
   * need it.
   */
  private boolean sawEvery(Kind kind) {
    return resources.values().stream().anyMatch(SavedResource::hasOpenShiftSubjects)
        && resources.values().stream().anyMatch(resource -> resource.isCompleteRecordOf(kind));
  }
}
