package io.holdfast.read.events;

import io.holdfast.evidence.Observation.PodTransition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an event or a monitor's entry says of a pod.
 *
 * @param move null if it says nothing that matters
 * @param cause of a fault
 * @param node where the pod was sent, or empty
 * @param ofMonitor whether it shows that pods' lives were watched
 */
public record PodEvent(@Nullable PodTransition move, String cause, String node, boolean ofMonitor) {
  private static final PodEvent NOTHING = new PodEvent(null, "", "", false);

  private static final Pattern FAULT =
      Pattern.compile(
          "ImagePullBackOff|ErrImage\\w++|CrashLoopBackOff|CreateContainer\\w*Error|RunContainerError|InvalidImageName|Unschedulable|OOMKilled");

  /** Every match of {@link #FAULT} has one of these, and they are quicker to look for. */
  private static final List<String> FAULT_PARTS =
      List.of("BackOff", "Err", "InvalidImageName", "Unschedulable", "OOMKilled");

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

  private static final Map<String, PodTransition> BY_EVENT =
      Map.of(
          "Scheduled",
          PodTransition.CREATED,
          "Started",
          PodTransition.STARTED,
          "Killing",
          PodTransition.LEAVING,
          "NodeNotReady",
          PodTransition.UNREADY,
          "Evicted",
          PodTransition.EVICTED,
          "Preempted",
          PodTransition.EVICTED,
          "TaintManagerEviction",
          PodTransition.EVICTED);
  private static final Map<String, PodTransition> BY_MONITOR =
      Map.of(
          "Created",
          PodTransition.CREATED,
          "ContainerStart",
          PodTransition.STARTED,
          "Ready",
          PodTransition.READY,
          "NotReady",
          PodTransition.UNREADY,
          "GracefulDelete",
          PodTransition.LEAVING,
          "ForceDelete",
          PodTransition.LEAVING,
          "Deleted",
          PodTransition.GONE,
          "DeletedBeforeScheduling",
          PodTransition.GONE);
  private static final Set<String> OF_FAULTS =
      Set.of("Failed", "BackOff", "FailedScheduling", "InspectFailed");
  private static final Pattern ASSIGNED = Pattern.compile("Successfully assigned \\S++ to (\\S++)");

  static boolean tells(String eventReason) {
    return BY_EVENT.containsKey(eventReason) || OF_FAULTS.contains(eventReason);
  }

  /** The fault that a text names, if any. */
  public static Optional<String> fault(String text) {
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

  static PodEvent inEvent(String reason, String text) {
    Optional<String> fault =
        reason.equals("FailedScheduling") ? Optional.of("Unschedulable") : fault(text);
    PodTransition move = BY_EVENT.get(reason);
    if (fault.isPresent()) {
      return new PodEvent(PodTransition.FAULT, fault.get(), "", false);
    }
    if (move == null || text.startsWith("Cancelling")) {
      return NOTHING;
    }
    Matcher assigned = text.contains("Successfully") ? ASSIGNED.matcher(text) : null;
    return new PodEvent(
        move, "", assigned != null && assigned.find() ? assigned.group(1) : "", false);
  }

  /** A monitor's entry is its own, or an event that it passes on. */
  static PodEvent inEntry(String reason, String cause, String text) {
    String said = cause.isEmpty() ? text : cause + " " + text;
    if (text.contains("missed real") || said.contains("Created container")) {
      return NOTHING;
    }
    boolean waits =
        reason.equals("ContainerWait")
            && (said.contains("ContainerCreating") || said.contains("PodInitializing"));
    PodTransition move = waits ? PodTransition.CREATED : BY_MONITOR.get(reason);
    if (move != null) {
      return new PodEvent(move, "", "", true);
    }
    PodEvent event =
        inEvent(
            reason,
            reason.startsWith("Container") || PodEventReader.tells(reason) ? said.strip() : reason);
    return event.move == PodTransition.EVICTED
        ? new PodEvent(event.move, "", event.node, true)
        : event;
  }
}
