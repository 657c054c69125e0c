package io.holdfast.read.monitor;

import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.AbnormalSpan;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Lifecycle;
import io.holdfast.evidence.Observation.Marker;
import io.holdfast.evidence.Observation.MarkerType;
import io.holdfast.evidence.Observation.PhaseEvent;
import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.Interner;
import io.holdfast.read.core.PodStepCollector;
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

/** Turns a monitor's entries into observations, and keeps count of what they held. */
public final class MonitorRecords {
  private static final Pattern OWN_VERSION =
      Pattern.compile("(?:^versions: |, )operator (\\S*+) -> ([^\\s,]++)");
  private static final Pattern EXCUSE = Pattern.compile(" \\(exception: [^\\n]*\\)\\s*$");

  private static final Map<String, MarkerType> MARKS =
      Map.of(
          "UpgradeStarted",
          MarkerType.STARTED,
          "UpgradeRollback",
          MarkerType.ROLLBACK,
          "UpgradeComplete",
          MarkerType.COMPLETE,
          "UpgradeFailed",
          MarkerType.FAILED);

  private final EvidenceBuilder findings;
  final PodEventReader podEvents;
  private final Interner interner = new Interner();
  private static final int NEIGHBOURS = 10_000;

  private final Set<List<Object>> unsourced =
      Collections.newSetFromMap(
          new LinkedHashMap<>() {
            private static final long serialVersionUID = 1;

            @Override
            protected boolean removeEldestEntry(Map.Entry<List<Object>, Boolean> eldest) {
              return size() > NEIGHBOURS;
            }
          });
  private @Nullable Instant firstRecord;
  private boolean instants;
  private boolean operators;
  private boolean pods;
  private boolean markers;
  private int ofOperators;

  public MonitorRecords(EvidenceBuilder findings) {
    this.findings = findings;
    this.podEvents = new PodEventReader(findings);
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

  /** How many entries were about an operator. */
  int ofOperators() {
    return ofOperators;
  }

  boolean hasPods() {
    return pods;
  }

  public void add(Interval entry) {
    boolean ofClusterVersion =
        entry.keys().containsKey("clusterversion") || entry.key("kind").equals("ClusterVersion");
    MarkerType mark = ofClusterVersion ? MARKS.get(entry.annotation("reason")) : null;
    if (entry.key("alert").startsWith(Alerts.NAME_START)) {
      if (new Alerts(findings).add(entry)) {
        firstRecord = Timestamps.earlier(firstRecord, entry.from());
      }
    } else if (mark != null) {
      markers = true;
      instant(entry, at -> new Marker(mark, at, entry.text(), source(entry)));
    } else if (ofClusterVersion) {
      // origin's VersionState spans only repeat the instants, and their ends are no recoveries.
      if (!entry.origin().equals("VersionState")
          && !entry.text().contains("stayed in Progressing=")) {
        condition(Subject.CLUSTER_VERSION, entry);
      }
    } else if (!entry.key("clusteroperator").isEmpty()) {
      ofOperators++;
      operator(Subject.operator(entry.key("clusteroperator")), entry);
    } else if (entry.from() != null) {
      other(entry, entry.from());
    }
  }

  /** An entry on a pod or on one of its containers. The rest is as in an {@link Interval}. */
  void addPod(
      PodStepCollector.Who pod,
      PodEvent news,
      Instant from,
      @Nullable Instant to,
      boolean span,
      int line) {
    podEvents.add(pod, news, from, Objects.requireNonNullElse(to, from), line);
    if (news.ofMonitor() && news.move() == PodTransition.LEAVING && span) {
      findings.pods().add(pod, PodTransition.GONE, "", to, to, line);
    }
    pods |= news.ofMonitor();
  }

  private void other(Interval entry, Instant from) {
    String reason = entry.annotation("reason");
    String kind = entry.key("kind");
    String csv =
        kind.equals(Kind.CLUSTER_SERVICE_VERSION.apiName())
            ? entry.key("name")
            : entry.key("clusterserviceversion");
    if (!csv.isEmpty()) {
      firstRecord = Timestamps.earlier(firstRecord, from);
      String message =
          entry.annotations().isEmpty()
              ? entry.text().replaceFirst("^([\\w-]++/\\S*+ )*+", "")
              : entry.text();
      findings.add(
          new PhaseEvent(
              new Subject(Kind.CLUSTER_SERVICE_VERSION, entry.namespace(), csv),
              reason,
              State.shortened(message),
              entry.warning(),
              from,
              from,
              1,
              0,
              source(entry)));
    } else if (!entry.key("pod").isEmpty()) {
      addPod(
          new PodStepCollector.Who(entry.namespace(), entry.key("pod"), entry.key("node")),
          podEvents.news(reason, entry.annotation("cause"), entry.text()),
          from,
          entry.to(),
          entry.span(),
          entry.line());
    } else if (!entry.workload().isEmpty()) {
      podEvents.ofWorkload(
          new PodStepCollector.Who(entry.namespace(), entry.workload(), ""),
          reason,
          entry.text(),
          from,
          from,
          entry.line());
    } else if (!entry.key("node").isEmpty()) {
      NodeSteps.of(entry.key("node"), reason, entry::annotation, from, entry.to(), source(entry))
          .ifPresent(findings::add);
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
    Matcher version = OWN_VERSION.matcher(text);
    if (version.find()) {
      operators = true;
      String previous = version.group(1).isEmpty() ? Names.ABSENT : version.group(1);
      instant(
          entry,
          at ->
              new Change(
                  subject,
                  Names.VERSION,
                  State.of(version.group(2)),
                  previous,
                  at,
                  null,
                  Via.MONITOR,
                  source(entry)));
    }
  }

  private void condition(Subject subject, Interval entry) {
    ConditionText condition = conditionOf(entry);
    if (condition == null) {
      if (entry.annotations().containsKey("condition") || entry.text().startsWith("condition/")) {
        findings.damaged(
            entry.line(), "a condition of " + subject + " has no status of True, False or Unknown");
      }
      return;
    }
    operators |= subject.isOperator();
    if (entry.span() || condition.spellOnly()) {
      spell(subject, condition, entry);
    } else if (!isUnmarkedCopy(subject, condition, entry)) {
      // ClusterVersion's Progressing is recorded again whenever its message changes.
      boolean restated =
          !subject.isOperator()
              && condition.annotated()
              && condition.type().equals(Names.PROGRESSING);
      Via via = restated ? Via.RESTATEMENT : Via.MONITOR;
      instant(
          entry,
          at ->
              new Change(
                  interner.intern(subject, Subject.class),
                  interner.intern(condition.type(), String.class),
                  interner.intern(condition.state(), State.class),
                  null,
                  at,
                  null,
                  via,
                  source(entry)));
    }
  }

  /** With no source to tell them apart, a span of under a second looks like its instant again. */
  private boolean isUnmarkedCopy(Subject subject, ConditionText condition, Interval entry) {
    return entry.origin().isEmpty()
        && entry.from() != null
        && !unsourced.add(List.of(subject, condition, entry.from()));
  }

  private static @Nullable ConditionText conditionOf(Interval entry) {
    String text =
        entry.text().contains(" (exception: ")
            ? EXCUSE.matcher(entry.text()).replaceFirst("")
            : entry.text();
    String type = entry.annotations().getOrDefault("condition", "");
    String status = ConditionText.status(entry.annotations().getOrDefault("status", ""));
    if (type.isEmpty() || status == null) {
      return ConditionText.parse(text, entry.span());
    }
    return ConditionText.annotated(type, new State(status, entry.annotation("reason"), text));
  }

  /**
   * origin marks neither of its guesses. A span whose start it missed has the reason and message
   * "Unknown". One that was open when it stopped has its message twice.
   */
  private void spell(Subject subject, ConditionText condition, Interval entry) {
    State state = condition.state();
    String message = Objects.toString(state.message(), "");
    boolean guessed =
        message.equals(Names.UNKNOWN)
            && (state.reason() == null || state.reason().equals(Names.UNKNOWN));
    String half = repeatedHalf(message);
    boolean open = !half.isEmpty() || entry.text().equals(" ");
    State told =
        guessed
            ? State.of(state.value())
            : open ? new State(state.value(), state.reason(), half) : state;
    firstRecord = Timestamps.earlier(firstRecord, Timestamps.earlier(entry.from(), entry.to()));
    findings.add(
        new AbnormalSpan(
            subject,
            condition.type(),
            told,
            guessed ? null : entry.from(),
            open ? null : entry.to(),
            source(entry)));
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
      findings.damaged(entry.line(), "a record has no time");
      return;
    }
    instants = true;
    firstRecord = Timestamps.earlier(firstRecord, at);
    findings.add(observation.apply(at));
  }

  private FileLocation source(Interval entry) {
    return findings.source(entry.line());
  }
}
