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
import org.jspecify.annotations.Nullable;

/** Reads the objects of Operator Lifecycle Manager: CSVs, and v1's extensions and revisions. */
record OlmObjects(DocumentNode object, EvidenceBuilder findings, boolean listed) {
  /** A CSV keeps this many entries of its history, and drops the oldest. */
  private static final int CAP = 20;

  List<Observation> csv() {
    DocumentNode meta = object.get("metadata");
    DocumentNode status = object.get("status");
    if (meta.text("name").isEmpty()) {
      findings.damaged(object.line(), "a ClusterServiceVersion has no name");
      return List.of();
    }
    String home = meta.get("annotations").text("olm.operatorNamespace");
    String labelled = meta.get("labels").text("olm.copiedFrom");
    String namespace = meta.text("namespace");
    boolean copy =
        !labelled.isEmpty()
            || status.text("reason").equals("Copied")
            || (!home.isEmpty() && !namespace.isEmpty() && !home.equals(namespace));
    ObjectState state = new ObjectState(object, findings);
    state.detail(
        DetailKeys.COPIED_FROM,
        !copy ? "" : !labelled.isEmpty() ? labelled : !home.isEmpty() ? home : namespace);
    state.detail(
        DetailKeys.DEPLOYMENTS,
        object.get("spec", "install", "spec", "deployments").elements().stream()
            .map(one -> one.text("name"))
            .collect(Collectors.joining(",")));
    state.detail(DetailKeys.LISTED, listed ? "true" : "");
    state.detail(DetailKeys.TERMINATING, meta.text("deletionTimestamp"));
    state.pastTime(meta.get("deletionTimestamp"));
    // A copy has the original's phase and history, under a reason and a message of its own.
    State now =
        status.text("reason").equals("Copied") ? State.of(phaseOf(status)) : stateOf(status);
    return history(
        new Subject(Kind.CLUSTER_SERVICE_VERSION, namespace, meta.text("name")),
        state,
        status.get("conditions"),
        now);
  }

  /** An entry of Insights' list of operators, which is named for its package and namespace. */
  List<Observation> listedByInsights() {
    String name = object.text("name");
    int dot = name.lastIndexOf('.');
    if (dot <= 0 || dot == name.length() - 1 || object.get("csv_conditions").elements().isEmpty()) {
      return List.of();
    }
    ObjectState state = new ObjectState(object, findings);
    String version = object.text("version");
    state.detail(DetailKeys.PACKAGE_VERSION, version);
    Subject subject =
        new Subject(
            Kind.CLUSTER_SERVICE_VERSION,
            name.substring(dot + 1),
            name.substring(0, dot) + (version.isEmpty() ? "" : "." + version));
    return history(subject, state, object.get("csv_conditions"), State.of(""));
  }

  private List<Observation> history(
      Subject subject, ObjectState state, DocumentNode log, State now) {
    List<PhaseEntry> entries = new ArrayList<>();
    for (DocumentNode entry : log.elements()) {
      Instant at = time(entry, state);
      if (at == null || entry.text("phase").isEmpty()) {
        findings.damaged(entry.line(), "an entry of a CSV's history lacks its phase or its time");
        return List.of();
      }
      entries.add(new PhaseEntry(stateOf(entry), at, entry.line()));
    }
    boolean whole =
        !entries.isEmpty()
            && entries.size() < CAP
            && List.of("Pending", Names.FAILED).contains(entries.get(0).state().value());
    DocumentNode status = object.get("status");
    Instant updated = time(status, state);
    PhaseEntry last = entries.isEmpty() ? null : entries.get(entries.size() - 1);
    if (last != null && (now.value().isEmpty() || now.value().equals(last.state().value()))) {
      state.reading(
          new SignalValue(
              Names.PHASE,
              now.value().isEmpty() ? last.state() : now.filledFrom(last.state()),
              last.at(),
              last.line()));
    } else if (now.value().isEmpty()) {
      state.value(Names.PHASE, "", object.line());
    } else {
      Instant since =
          Timestamps.later(
              Timestamps.earlier(updated, state.pastTime(status.get("lastTransitionTime"))),
              last == null ? null : last.at());
      state.reading(new SignalValue(Names.PHASE, now, since, status.line()));
      if (since != null) {
        entries.add(new PhaseEntry(now, since, status.line()));
      }
    }
    if (whole) {
      state.createdBy(entries.get(0).at());
    }
    List<Observation> said = new ArrayList<>(state.as(subject));
    if (!entries.isEmpty()) {
      said.add(
          new PhaseHistory(subject, List.copyOf(entries), whole, findings.source(object.line())));
    }
    return said;
  }

  /** A ClusterExtension, or a revision of one. */
  List<Observation> extension(Kind kind) {
    ObjectState state = new ObjectState(object, findings).withConditions();
    DocumentNode spec = object.get("spec");
    String lifecycle =
        !object.get("metadata").text("deletionTimestamp").isEmpty()
            ? "Deleting"
            : spec.text("lifecycleState");
    state.value(Names.LIFECYCLE, lifecycle.isEmpty() ? Names.ACTIVE : lifecycle, object.line());
    if (Kind.CLUSTER_EXTENSION.equals(kind)) {
      DocumentNode version = object.get("status", "install", "bundle", "version");
      state.value(Names.VERSION, version.text(), version.line());
    } else {
      String minutes = spec.text(DetailKeys.DEADLINE);
      if (!minutes.matches("\\d{0,6}")) {
        findings.damaged(
            spec.get(DetailKeys.DEADLINE).line(),
            DetailKeys.DEADLINE + " is not a number of minutes");
      }
      state.detail(DetailKeys.DEADLINE, minutes.matches("0*+[1-9]\\d{0,5}") ? minutes : "");
    }
    return state.as(kind);
  }

  /** The transition time moves only with the phase, and the update time with each entry. */
  private static @Nullable Instant time(DocumentNode entry, ObjectState state) {
    return Timestamps.later(
        state.pastTime(entry.get("lastTransitionTime")),
        state.pastTime(entry.get("lastUpdateTime")));
  }

  private static State stateOf(DocumentNode entry) {
    return new State(phaseOf(entry), entry.text("reason"), entry.text("message"));
  }

  private static String phaseOf(DocumentNode entry) {
    String typed = entry.text("phase");
    return Names.PHASES.stream().filter(typed::equalsIgnoreCase).findFirst().orElse(typed);
  }
}
