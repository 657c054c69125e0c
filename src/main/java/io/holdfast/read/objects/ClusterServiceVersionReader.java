package io.holdfast.read.objects;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.PhaseEntry;
import io.holdfast.evidence.Observation.PhaseHistory;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads a CSV's phase and the history of its phases, which it has in place of conditions. */
final class ClusterServiceVersionReader implements KindReader {
  /** A CSV keeps this many entries of its history, and drops the oldest. */
  private static final int MAX_HISTORY = 20;

  @Override
  public List<Observation> read(
      Kind kind, DocumentNode object, EvidenceBuilder builder, boolean listed) {
    DocumentNode metadata = object.get("metadata");
    DocumentNode status = object.get("status");
    if (metadata.text("name").isEmpty()) {
      builder.damaged(object.line(), "a ClusterServiceVersion has no name");
      return List.of();
    }
    boolean copied = status.text("reason").equals("Copied");
    SnapshotBuilder state = new SnapshotBuilder(object, builder);
    state.detail(DetailKeys.COPIED_FROM, originalNamespace(metadata, copied));
    state.detail(
        DetailKeys.DEPLOYMENTS,
        object.get("spec", "install", "spec", "deployments").elements().stream()
            .map(deployment -> deployment.text("name"))
            .collect(Collectors.joining(",")));
    state.flag(DetailKeys.LISTED, listed);
    state.detail(DetailKeys.MISSING, missing(status));
    state.detail(DetailKeys.TERMINATING, metadata.text("deletionTimestamp"));
    state.pastTime(metadata.get("deletionTimestamp"));
    // A copy has the original's phase and history, under a reason and a message of its own.
    State current = copied ? State.of(phaseOf(status)) : stateOf(status);
    Subject subject = new Subject(kind, metadata.text("namespace"), metadata.text("name"));
    return withHistory(subject, state, status.get("conditions"), current);
  }

  @Override
  public boolean isStatusCut(DocumentNode status, boolean endsInLineBreak) {
    return status.has("conditions") && !status.has("phase");
  }

  @Override
  public boolean isDeletedIfUnlisted() {
    return true;
  }

  /**
   * The requirements that are not met, as in "ServiceAccount x (Service account does not exist)".
   */
  private static String missing(DocumentNode status) {
    return status.get("requirementStatus").elements().stream()
        .filter(one -> !List.of("", "Present").contains(one.text("status")))
        .map(
            one ->
                (one.text("kind") + " " + one.text("name")).strip()
                    + " ("
                    + StringUtils.defaultIfEmpty(one.text("message"), one.text("status"))
                    + ")")
        .distinct()
        .collect(Collectors.joining(", "));
  }

  /** The namespace that a copy was made from; empty if the CSV is an original. */
  private static String originalNamespace(DocumentNode metadata, boolean copied) {
    String label = metadata.get("labels").text("olm.copiedFrom");
    String annotation = metadata.get("annotations").text("olm.operatorNamespace");
    String own = metadata.text("namespace");
    String original = StringUtils.defaultIfEmpty(annotation, own);
    return !label.isEmpty()
        ? label
        : copied || (!own.isEmpty() && !original.equals(own)) ? original : "";
  }

  /** Reads an entry of Insights' list of operators, whose name is {@code package.namespace}. */
  static List<Observation> readInsightsEntry(DocumentNode object, EvidenceBuilder builder) {
    String name = object.text("name");
    int dot = name.lastIndexOf('.');
    if (dot <= 0 || dot == name.length() - 1 || object.get("csv_conditions").elements().isEmpty()) {
      return List.of();
    }
    SnapshotBuilder state = new SnapshotBuilder(object, builder);
    String version = object.text("version");
    state.detail(DetailKeys.PACKAGE_VERSION, version);
    String csvName = name.substring(0, dot) + (version.isEmpty() ? "" : "." + version);
    Subject subject = new Subject(Kind.CLUSTER_SERVICE_VERSION, name.substring(dot + 1), csvName);
    return withHistory(subject, state, object.get("csv_conditions"), State.of(""));
  }

  private static List<Observation> withHistory(
      Subject subject, SnapshotBuilder state, DocumentNode history, State current) {
    List<PhaseEntry> entries = new ArrayList<>();
    for (DocumentNode entry : history.elements()) {
      Instant at = time(entry, state);
      if (at == null || entry.text("phase").isEmpty()) {
        state.builder.damaged(
            entry.line(), "an entry of a CSV's history lacks its phase or its time");
        return List.of();
      }
      entries.add(new PhaseEntry(stateOf(entry), at, entry.line()));
    }
    boolean complete =
        !entries.isEmpty()
            && entries.size() < MAX_HISTORY
            && List.of("Pending", Names.FAILED).contains(entries.get(0).state().value());
    DocumentNode status = state.object.get("status");
    Instant updated = time(status, state);
    PhaseEntry last = entries.isEmpty() ? null : entries.get(entries.size() - 1);
    if (last != null
        && (current.value().isEmpty() || current.value().equals(last.state().value()))) {
      State phase = current.value().isEmpty() ? last.state() : current.filledFrom(last.state());
      state.add(new SignalValue(Names.PHASE, phase, last.at(), last.line()));
    } else if (current.value().isEmpty()) {
      state.value(Names.PHASE, "", state.object.line());
    } else {
      Instant moved = Timestamps.earlier(updated, state.pastTime(status.get("lastTransitionTime")));
      Instant since = Timestamps.later(moved, last == null ? null : last.at());
      state.add(new SignalValue(Names.PHASE, current, since, status.line()));
      if (since != null) {
        entries.add(new PhaseEntry(current, since, status.line()));
      }
    }
    if (complete) {
      state.createdNoLaterThan(entries.get(0).at());
    }
    List<Observation> observations = new ArrayList<>(state.build(subject));
    if (!entries.isEmpty()) {
      observations.add(new PhaseHistory(subject, List.copyOf(entries), complete, state.source()));
    }
    return observations;
  }

  /** The transition time moves only with the phase, and the update time with each entry. */
  private static @Nullable Instant time(DocumentNode entry, SnapshotBuilder state) {
    return Timestamps.later(
        state.pastTime(entry.get("lastTransitionTime")),
        state.pastTime(entry.get("lastUpdateTime")));
  }

  private static State stateOf(DocumentNode entry) {
    return new State(phaseOf(entry), entry.text("reason"), entry.text("message"));
  }

  private static String phaseOf(DocumentNode entry) {
    String phase = entry.text("phase");
    return Names.PHASES.stream().filter(phase::equalsIgnoreCase).findFirst().orElse(phase);
  }
}
