package io.holdfast.read;

import io.holdfast.timeline.Observation.PodMove;
import io.holdfast.timeline.Observation.PodTrack;
import io.holdfast.timeline.PodLog;
import io.holdfast.timeline.Source;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what happens to pods and their workloads: from objects, from events and from monitors. */
final class PodSteps {
  /** Every match of {@link #FAULT} has one of these, and they are quicker to look for. */
  private static final List<String> FAULT_PARTS =
      List.of("BackOff", "Err", "InvalidImageName", "Unschedulable", "OOMKilled");

  private static final Pattern FAULT =
      Pattern.compile(
          "ImagePullBackOff|ErrImage\\w++|CrashLoopBackOff|CreateContainer\\w*Error|RunContainerError|InvalidImageName|Unschedulable|OOMKilled");

  /** The words of events for the same faults. */
  private static final Map<String, String> FAULT_WORDS =
      new TreeMap<>(
          Map.of(
              "Back-off pulling image",
              "ImagePullBackOff",
              "Failed to pull image",
              "ErrImagePull",
              "Back-off restarting",
              "CrashLoopBackOff",
              "failed liveness probe",
              "failing its liveness probe"));

  private static final Map<String, PodMove> BY_EVENT =
      Map.of(
          "Scheduled",
          PodMove.CREATED,
          "Started",
          PodMove.STARTED,
          "Killing",
          PodMove.LEAVING,
          "NodeNotReady",
          PodMove.UNREADY,
          "Evicted",
          PodMove.EVICTED,
          "Preempted",
          PodMove.EVICTED,
          "TaintManagerEviction",
          PodMove.EVICTED);
  private static final Map<String, PodMove> BY_MONITOR =
      Map.of(
          "Created",
          PodMove.CREATED,
          "ContainerStart",
          PodMove.STARTED,
          "Ready",
          PodMove.READY,
          "NotReady",
          PodMove.UNREADY,
          "GracefulDelete",
          PodMove.LEAVING,
          "ForceDelete",
          PodMove.LEAVING,
          "Deleted",
          PodMove.GONE,
          "DeletedBeforeScheduling",
          PodMove.GONE);
  private static final Set<String> OF_FAULTS =
      Set.of("Failed", "BackOff", "FailedScheduling", "InspectFailed");
  private static final Set<String> OF_WORKLOADS =
      Set.of("ScalingReplicaSet", "SuccessfulDelete", "SuccessfulCreate");
  private static final Pattern CREATED_POD = Pattern.compile("Created pod: (\\S++)");
  private static final Pattern ASSIGNED = Pattern.compile("Successfully assigned \\S++ to (\\S++)");

  private final Findings findings;

  /** By namespace, and then by name. */
  private final Map<String, Map<String, PodLog>> logs = new HashMap<>();

  private final Map<String, String> words = new HashMap<>();

  /** Which pod or workload a record is about. Parts that are not known are empty. */
  record Who(String namespace, String name, String node) {}

  /** What a monitor says of a pod. The parts are those of an {@link Interval}. */
  record Entry(
      String reason,
      String cause,
      String text,
      Instant from,
      @Nullable Instant to,
      boolean span,
      int line) {}

  PodSteps(Findings findings) {
    this.findings = findings;
  }

  /** A test run makes pods by the ten thousand, and they are no operator's. */
  static boolean matters(String namespace) {
    return !namespace.isEmpty() && !namespace.startsWith("e2e-");
  }

  static boolean tells(String eventReason) {
    return BY_EVENT.containsKey(eventReason)
        || OF_FAULTS.contains(eventReason)
        || OF_WORKLOADS.contains(eventReason);
  }

  /** The fault that a text names, if any. */
  static Optional<String> fault(String text) {
    for (String part : FAULT_PARTS) {
      Matcher found = text.contains(part) ? FAULT.matcher(text) : null;
      if (found != null && found.find()) {
        return Optional.of(found.group());
      }
    }
    for (Map.Entry<String, String> words : FAULT_WORDS.entrySet()) {
      if (text.contains(words.getKey())) {
        return Optional.of(words.getValue());
      }
    }
    return Optional.empty();
  }

  /** An event on a pod. */
  void ofPod(Who pod, String reason, String text, Instant first, Instant last, int line) {
    Optional<String> fault =
        reason.equals("FailedScheduling") ? Optional.of("Unschedulable") : fault(text);
    PodMove move = BY_EVENT.get(reason);
    if (fault.isPresent()) {
      add(pod, PodMove.FAULT, fault.get(), first, last, line);
    } else if (move != null && !text.startsWith("Cancelling")) {
      Matcher assigned = text.contains("Successfully assigned ") ? ASSIGNED.matcher(text) : null;
      add(
          assigned != null && assigned.find()
              ? new Who(pod.namespace(), pod.name(), assigned.group(1))
              : pod,
          move,
          "",
          first,
          first,
          line);
    }
  }

  /** An event on a Deployment, a ReplicaSet or a DaemonSet. These delete no pod to replace one. */
  void ofWorkload(Who workload, String reason, String text, Instant first, Instant last, int line) {
    Matcher created = CREATED_POD.matcher(text);
    if (created.find()) {
      add(
          new Who(workload.namespace(), created.group(1), ""),
          PodMove.CREATED,
          "",
          last,
          last,
          line);
    } else if (OF_WORKLOADS.contains(reason) && !reason.equals("SuccessfulCreate")) {
      Stream.of(first, last)
          .forEach(
              at ->
                  add(
                      new Who(workload.namespace(), workload.name(), ""),
                      PodMove.ROLLOUT,
                      "",
                      at,
                      at,
                      line));
    }
  }

  /**
   * A monitor's entry on a pod or on one of its containers. Returns whether it is of a pod's life.
   */
  boolean ofMonitor(Who pod, Entry entry) {
    String reason = entry.reason();
    String said = entry.cause().isEmpty() ? entry.text() : entry.cause() + " " + entry.text();
    Instant from = entry.from();
    Instant to = Objects.requireNonNullElse(entry.to(), from);
    if (entry.text().contains("missed real") || said.contains("Created container")) {
      return false;
    }
    boolean waits =
        reason.equals("ContainerWait")
            && (said.contains("ContainerCreating") || said.contains("PodInitializing"));
    PodMove move = waits ? PodMove.CREATED : BY_MONITOR.get(reason);
    if (move == null) {
      ofPod(
          pod,
          reason,
          reason.startsWith("Container") || tells(reason) ? said.strip() : reason,
          from,
          to,
          entry.line());
      return BY_EVENT.get(reason) == PodMove.EVICTED;
    }
    add(pod, move, "", from, from, entry.line());
    if (move == PodMove.LEAVING && entry.span() && entry.to() != null) {
      add(pod, PodMove.GONE, "", to, to, entry.line());
    }
    return true;
  }

  void add(
      Who who, PodMove move, String cause, @Nullable Instant at, @Nullable Instant last, int line) {
    if (at != null && matters(who.namespace()) && !who.name().isEmpty()) {
      Source source = findings.source(line);
      if (log(who, source)
          .append(move, shared(cause), shared(who.node()), at, last, source.line())) {
        findings.budget().changes(1, source.path());
      }
    }
  }

  private PodLog log(Who who, Source first) {
    Map<String, PodLog> byName =
        logs.computeIfAbsent(who.namespace(), namespace -> new HashMap<>());
    PodLog log = byName.get(who.name());
    if (log == null) {
      log = new PodLog(first.path());
      byName.put(who.name(), log);
      findings.add(new PodTrack(shared(who.namespace()), who.name(), log, first));
    }
    return log;
  }

  private String shared(String word) {
    String known = word.isEmpty() ? "" : words.putIfAbsent(word, word);
    return known == null ? word : known;
  }
}
