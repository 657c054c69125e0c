package io.holdfast.read.monitor;

import static java.util.Objects.requireNonNull;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.KindCoverage;
import io.holdfast.evidence.Observation.Occurrence;
import io.holdfast.knowledge.ClusterKnowledge;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.PodStepCollector;
import io.holdfast.read.events.EventOccurrences;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Reads what a monitor records beside operators: alerts, outages, nodes' conditions, events and
 * containers' exits.
 */
public final class MonitorOccurrences {
  /** The reason of an item that has a container's exit code. */
  public static final String CONTAINER_EXIT = "ContainerExit";

  /** How the oldest monitors give an event's count. */
  private static final Pattern TIMES = Pattern.compile(" \\((\\d{1,9}) times\\)\\s*+$");

  private static final Pattern LEADING_PAIRS =
      Pattern.compile("^(?:- )?(?:[\\w-]++/\\S*+ ){0,20}+");
  private static final List<String> NO_OBJECT =
      List.of("namespace", "ns", "hmsg", "uid", "container", "node", "kind");

  private final EvidenceBuilder builder;
  private final EventOccurrences events;
  private final BackendOutages outages;
  private final MonitorAlerts alerts;
  private final boolean wantsEvents;
  private final boolean wantsPendingAlerts;
  private final Set<String> withRoles = new HashSet<>();
  private boolean sawAlert;
  private boolean sawEvent;
  private boolean sawNodeWatcher;

  MonitorOccurrences(EvidenceBuilder builder) {
    this.builder = builder;
    this.events = new EventOccurrences(builder);
    this.outages = new BackendOutages(builder);
    this.alerts = new MonitorAlerts(builder);
    this.wantsEvents = events.wantsAll();
    this.wantsPendingAlerts = builder.kinds().names(Kind.ALERT);
  }

  public MonitorAlerts alerts() {
    return alerts;
  }

  public BackendOutages outages() {
    return outages;
  }

  /** Notes that items which were read elsewhere showed alerts, or events, to be watched. */
  public void noteWatched(boolean alerts, boolean events) {
    sawAlert |= alerts;
    sawEvent |= events;
  }

  /** Whether an item on an alert in this state is kept. */
  public boolean needsAlert(String state) {
    return wantsPendingAlerts || !state.equals("pending");
  }

  /** Whether the rules need the events that repeat, and those on static pods. */
  public boolean wantsEvents() {
    return wantsEvents;
  }

  /** Whether an event with this count is a RepeatedEvent. */
  public static boolean isRepeated(String count) {
    return NumberUtils.toInt(count) >= ClusterKnowledge.builtIn().repeatedFrom();
  }

  void add(Interval entry) {
    Instant from = entry.from();
    if (from == null) {
      return;
    }
    String backend = BackendOutages.backendOf(entry);
    if (!entry.key("alert").isEmpty()) {
      alert(entry, from);
    } else if (!backend.isEmpty()) {
      outage(backend, entry, from);
    } else if (!entry.key("container").isEmpty()
        && entry.annotation("reason").equals(CONTAINER_EXIT)) {
      exit(entry, from);
    } else {
      if (!entry.key("machine").isEmpty()
          || (!entry.key("node").isEmpty() && entry.key("pod").isEmpty())) {
        node(entry, from);
      }
      if (wantsEvents) {
        event(entry, from);
      }
    }
  }

  private void alert(Interval entry, Instant from) {
    sawAlert = true;
    if (needsAlert(entry.annotation("alertstate"))) {
      alerts.add(
          new MonitorAlerts.Item(
              entry.key("alert"),
              entry.namespace(),
              entry.keys(),
              entry.annotation("alertstate"),
              entry.annotation(Names.SEVERITY),
              entry.text()),
          from,
          entry.to(),
          entry.line());
    }
  }

  private void outage(String backend, Interval entry, Instant from) {
    String reason = entry.annotation("reason");
    if (BackendOutages.isOutage(reason)
        || (reason.isEmpty() && entry.text().contains(" stopped responding"))) {
      outages.add(backend, words(entry), from, entry.to(), entry.line());
    } else {
      outages.polled(backend, from);
    }
  }

  private void exit(Interval entry, Instant at) {
    String code = entry.annotation("code");
    if (!code.isEmpty()
        && !code.equals("0")
        && PodStepCollector.isTrackedNamespace(entry.namespace())) {
      builder.add(
          exit(entry.keys(), entry.annotation("cause"), code, at, builder.source(entry.line())));
    }
  }

  /** One exit of the container that a locator names. */
  static Occurrence exit(
      Map<String, String> keys, String cause, String code, Instant at, FileLocation source) {
    Map<String, String> labels = new TreeMap<>(keys);
    labels.keySet().retainAll(List.of("pod", "container", "uid"));
    String name = keys.getOrDefault("container", "") + ":" + keys.getOrDefault("pod", "");
    Subject subject =
        new Subject(
            Kind.CONTAINER, keys.getOrDefault("namespace", keys.getOrDefault("ns", "")), name);
    return new Occurrence(
        subject,
        Names.EXITS,
        new State("1", cause, "exit code " + code),
        at,
        at,
        labels,
        false,
        source);
  }

  private void node(Interval entry, Instant from) {
    String roles = entry.annotation(DetailKeys.ROLES);
    if (!roles.isEmpty() && !entry.key("node").isEmpty() && withRoles.add(entry.key("node"))) {
      builder.add(
          new Occurrence(
              Subject.of(Kind.NODE, entry.key("node")),
              DetailKeys.ROLES,
              State.of(roles),
              from,
              from,
              Map.of(DetailKeys.ROLES, roles),
              false,
              builder.source(entry.line())));
    }
    String reason = entry.annotation("reason");
    if (!entry.key("machine").isEmpty()) {
      if (entry.annotation("phase").equals("Deleting") && !entry.annotation("node").isEmpty()) {
        membership(entry.annotation("node"), Names.LEAVING, from, entry);
      }
    } else if (reason.isEmpty() && words(entry).strip().equals("deleted")) {
      membership(entry.key("node"), Names.ABSENT, from, entry);
    } else if (!reason.isEmpty()) {
      sawNodeWatcher |=
          entry.origin().equals("NodeMonitor")
              || reason.equals(Names.READY)
              || reason.startsWith("MachineConfig");
      Instant to =
          entry.span() && reason.equals("NotReady")
              ? Objects.requireNonNullElse(entry.to(), from)
              : from;
      events.addNodeCondition(entry.key("node"), reason, from, to, entry.line());
    }
  }

  private void membership(String node, String value, Instant at, Interval entry) {
    builder.add(
        new Occurrence(
            Subject.of(Kind.NODE, node),
            Names.MEMBERSHIP,
            State.of(value),
            at,
            at,
            Map.of(),
            false,
            builder.source(entry.line())));
  }

  private void event(Interval entry, Instant at) {
    Matcher times = TIMES.matcher(entry.text());
    boolean suffixed = entry.text().endsWith(" times)") && times.find();
    int count = NumberUtils.toInt(suffixed ? times.group(1) : entry.annotation("count"), 1);
    // Other sources count other things, such as equal lines of etcd's log.
    if (!List.of("KubeEvent", "", "text").contains(entry.origin())) {
      return;
    }
    sawEvent |= entry.origin().equals("KubeEvent") || count > 1;
    Instant first =
        requireNonNull(
            Timestamps.earlier(Timestamps.tryParse(entry.annotation("firstTimestamp")), at));
    String message = suffixed ? TIMES.matcher(words(entry)).replaceFirst("") : words(entry);
    events.add(
        seen(entry.keys(), entry.annotation("reason"), message, count, first, at, entry.line()));
  }

  /** An event on the object that a locator names. A pod's locator names its node too. */
  static EventOccurrences.Seen seen(
      Map<String, String> keys,
      String reason,
      String message,
      int count,
      Instant first,
      Instant last,
      int line) {
    String key =
        keys.keySet().stream()
            .filter(one -> !NO_OBJECT.contains(one))
            .sorted()
            .findFirst()
            .orElse("node");
    String kind = key.equals("name") ? keys.getOrDefault("kind", "").toLowerCase(Locale.ROOT) : key;
    return new EventOccurrences.Seen(
        keys.getOrDefault("namespace", keys.getOrDefault("ns", "")),
        kind,
        keys.getOrDefault(key, ""),
        reason,
        message,
        count,
        first,
        last,
        line);
  }

  /** The message, without the annotations that lead it in text. */
  private static String words(Interval entry) {
    return entry.annotations().isEmpty()
        ? LEADING_PAIRS.matcher(entry.text()).replaceFirst("")
        : entry.text();
  }

  /** Adds what is still held back. */
  void flush() {
    alerts.flush();
    alerts.endAll(null);
    outages.flush(null);
  }

  /**
   * Ends a file that has a whole run. A kind is covered only if some item shows that it was
   * watched.
   */
  void finish(Coverage run) {
    Map<Kind, Boolean> watched =
        Map.of(
            Kind.ALERT,
            sawAlert,
            Kind.BACKEND,
            !outages.isEmpty(),
            Kind.NODE,
            sawNodeWatcher,
            Kind.REPEATED_EVENT,
            sawEvent,
            Kind.STATIC_POD,
            sawEvent,
            Kind.CONTAINER,
            run.pods());
    alerts.flush();
    alerts.endAll(run.to());
    outages.endAll(run.to());
    outages.flush(run.from());
    for (Kind kind : new TreeSet<>(watched.keySet())) {
      if (watched.getOrDefault(kind, false)
          && (kind.equals(Kind.NODE) || builder.kinds().names(kind))) {
        builder.add(new KindCoverage(kind.apiName(), run.from(), run.to(), run.source()));
      }
    }
  }
}
