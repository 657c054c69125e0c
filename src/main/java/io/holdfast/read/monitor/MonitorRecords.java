package io.holdfast.read.monitor;

import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.AbnormalSpan;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Lifecycle;
import io.holdfast.evidence.Observation.Marker;
import io.holdfast.evidence.Observation.MarkerType;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.Interner;
import io.holdfast.read.core.PodStepCollector.PodRef;
import io.holdfast.read.events.Events;
import io.holdfast.read.events.NodeSteps;
import io.holdfast.read.events.PodEvent;
import io.holdfast.read.events.PodEventReader;
import io.holdfast.read.syntax.ConditionText;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a monitor's intervals into observations, and remembers which sorts of them it has seen. */
public final class MonitorRecords {
  private static final Pattern OPERATOR_VERSION =
      Pattern.compile("(?:^versions: |, )operator (\\S*+) -> ([^\\s,]++)");

  private static final Map<String, MarkerType> MARKERS =
      Map.of(
          "UpgradeStarted", MarkerType.STARTED,
          "UpgradeRollback", MarkerType.ROLLBACK,
          "UpgradeComplete", MarkerType.COMPLETE,
          "UpgradeFailed", MarkerType.FAILED);

  private static final int RECENT_KEPT = 10_000;

  private final EvidenceBuilder builder;
  final PodIntervalReader pods;
  final MonitorOccurrences occurrences;
  private final Interner interner = new Interner();

  /** The latest instants that name no source, by which their copies are recognised. */
  private final Set<List<Object>> unsourced =
      Collections.newSetFromMap(
          new LinkedHashMap<>() {
            private static final long serialVersionUID = 1;

            @Override
            protected boolean removeEldestEntry(Map.Entry<List<Object>, Boolean> eldest) {
              return size() > RECENT_KEPT;
            }
          });

  private @Nullable Instant firstRecord;
  private boolean instants;
  private boolean operators;

  private boolean markers;
  private int operatorEntries;

  public MonitorRecords(EvidenceBuilder builder) {
    this.builder = builder;
    this.pods = new PodIntervalReader(builder);
    this.occurrences = new MonitorOccurrences(builder);
  }

  /** The time of the first entry on an operator, on ClusterVersion or on an upgrade, if any. */
  public @Nullable Instant firstRecord() {
    return firstRecord;
  }

  boolean hasInstants() {
    return instants;
  }

  public boolean hasOperators() {
    return operators;
  }

  boolean hasMarkers() {
    return markers;
  }

  int operatorEntries() {
    return operatorEntries;
  }

  public void add(Interval entry) {
    addItem(entry);
    occurrences.flush();
  }

  /**
   * Adds one of many items. The caller must flush or finish {@link #occurrences} after the last.
   */
  void addItem(Interval entry) {
    occurrences.add(entry);
    boolean aboutClusterVersion =
        entry.keys().containsKey("clusterversion") || entry.key("kind").equals("ClusterVersion");
    MarkerType marker = aboutClusterVersion ? MARKERS.get(entry.annotation("reason")) : null;
    if (entry.key("alert").startsWith(Alerts.NAME_PREFIX)) {
      if (new Alerts(builder).add(entry)) {
        firstRecord = Timestamps.earlier(firstRecord, entry.from());
      }
    } else if (marker != null) {
      markers = true;
      instant(entry, at -> new Marker(marker, at, entry.text(), source(entry)));
    } else if (aboutClusterVersion) {
      // origin's VersionState spans only repeat the instants, and their ends are no recoveries.
      if (!entry.origin().equals("VersionState")
          && !entry.text().contains("stayed in Progressing=")) {
        condition(Subject.CLUSTER_VERSION, entry);
      }
    } else if (!entry.key("clusteroperator").isEmpty()) {
      operatorEntries++;
      operator(Subject.operator(entry.key("clusteroperator")), entry);
    } else if (entry.from() != null) {
      other(entry, entry.from());
    }
  }

  private void other(Interval entry, Instant from) {
    String reason = entry.annotation("reason");
    boolean namedByKind = entry.key("kind").equals(Kind.CLUSTER_SERVICE_VERSION.apiName());
    String csv = entry.key(namedByKind ? "name" : "clusterserviceversion");
    if (!csv.isEmpty()) {
      firstRecord = Timestamps.earlier(firstRecord, from);
      String message =
          entry.annotations().isEmpty()
              ? entry.text().replaceFirst("^([\\w-]++/\\S*+ )*+", "")
              : entry.text();
      Subject subject = new Subject(Kind.CLUSTER_SERVICE_VERSION, entry.namespace(), csv);
      Events.Times once = new Events.Times(from, from, 1, 0);
      builder.add(once.csvEvent(subject, reason, message, entry.warning(), source(entry)));
    } else if (!entry.key("pod").isEmpty()) {
      PodRef pod = new PodRef(entry.namespace(), entry.key("pod"), entry.key("node"));
      PodEvent event = pods.parse(reason, entry.annotation("cause"), entry.text());
      pods.add(pod, event, from, entry.to(), entry.span(), entry.line());
    } else if (!entry.workload().isEmpty()) {
      PodRef who = new PodRef(entry.namespace(), entry.workload(), "");
      new PodEventReader(builder).addWorkload(who, reason, entry.text(), from, from, entry.line());
    } else if (!entry.key("node").isEmpty()) {
      NodeSteps.of(entry.key("node"), reason, entry::annotation, from, entry.to(), source(entry))
          .ifPresent(builder::add);
    }
  }

  private void operator(Subject subject, Interval entry) {
    String text = entry.text().strip();
    if (text.equals("created") || text.equals("deleted")) {
      operators = true;
      instant(entry, at -> new Lifecycle(subject, text.equals("created"), at, source(entry)));
    } else if (!text.startsWith("versions: ")) {
      condition(subject, entry);
    } else {
      version(subject, text, entry);
    }
  }

  private void version(Subject subject, String text, Interval entry) {
    Matcher version = OPERATOR_VERSION.matcher(text);
    if (version.find()) {
      operators = true;
      String previous = version.group(1).isEmpty() ? Names.ABSENT : version.group(1);
      State state = State.of(version.group(2));
      instant(
          entry,
          at ->
              new Change(
                  subject, Names.VERSION, state, previous, at, null, Via.MONITOR, source(entry)));
    }
  }

  private void condition(Subject subject, Interval entry) {
    ConditionText condition = entry.condition();
    if (condition == null) {
      if (entry.annotations().containsKey("condition") || entry.text().startsWith("condition/")) {
        builder.damaged(
            entry.line(), "a condition of " + subject + " has no status of True, False or Unknown");
      }
      return;
    }
    operators |= subject.isOperator();
    if (entry.span() || condition.spanOnly()) {
      abnormalSpan(subject, condition, entry);
    } else if (!isUnmarkedCopy(subject, condition, entry)) {
      // ClusterVersion's Progressing is recorded again whenever its message changes.
      boolean restated =
          !subject.isOperator()
              && condition.annotated()
              && condition.type().equals(Names.PROGRESSING);
      Via via = restated ? Via.RESTATEMENT : Via.MONITOR;
      Subject shared = interner.intern(subject, Subject.class);
      String type = interner.intern(condition.type(), String.class);
      State state = interner.intern(condition.state(), State.class);
      instant(entry, at -> new Change(shared, type, state, null, at, null, via, source(entry)));
    }
  }

  /** In files that name no source, a span of under a second looks like a copy of its instant. */
  private boolean isUnmarkedCopy(Subject subject, ConditionText condition, Interval entry) {
    return entry.origin().isEmpty()
        && entry.from() != null
        && !unsourced.add(List.of(subject, condition, entry.from()));
  }

  /**
   * origin guesses in two cases, and flags neither. A span whose start it missed has the reason and
   * message "Unknown". A span that was still open when it stopped has its message twice.
   */
  private void abnormalSpan(Subject subject, ConditionText condition, Interval entry) {
    State state = condition.state();
    String message = Objects.toString(state.message(), "");
    boolean guessed =
        message.equals(Names.UNKNOWN)
            && (state.reason() == null || state.reason().equals(Names.UNKNOWN));
    String half = repeatedHalf(message);
    boolean open = !half.isEmpty() || entry.text().equals(" ");
    State actual =
        guessed
            ? State.of(state.value())
            : open ? new State(state.value(), state.reason(), half) : state;
    firstRecord = Timestamps.earlier(firstRecord, Timestamps.earlier(entry.from(), entry.to()));
    Instant from = guessed ? null : entry.from();
    Instant to = open ? null : entry.to();
    builder.add(new AbnormalSpan(subject, condition.type(), actual, from, to, source(entry)));
  }

  /** The text that a message has twice, with white space between; empty if there is none. */
  private static String repeatedHalf(String message) {
    String whole = message.strip();
    String half = whole.substring(0, whole.length() / 2).strip();
    boolean twice =
        whole.length() > 2 * half.length()
            && whole.endsWith(half)
            && whole.substring(half.length(), whole.length() - half.length()).isBlank();
    return twice ? half : "";
  }

  private void instant(Interval entry, Function<Instant, Observation> observation) {
    Instant at = Timestamps.earlier(entry.from(), entry.to());
    if (at == null) {
      builder.damaged(entry.line(), "a record has no time");
      return;
    }
    instants = true;
    firstRecord = Timestamps.earlier(firstRecord, at);
    builder.add(observation.apply(at));
  }

  private FileLocation source(Interval entry) {
    return builder.source(entry.line());
  }
}
