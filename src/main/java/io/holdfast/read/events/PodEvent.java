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
 * What an event or a monitor's interval reports about a pod.
 *
 * @param transition null if it reports nothing of use
 * @param cause the cause of a fault, or empty
 * @param node the node that the pod was scheduled to, or empty
 * @param fromPodMonitor whether it proves that a monitor was watching pods
 */
public record PodEvent(
    @Nullable PodTransition transition, String cause, String node, boolean fromPodMonitor) {
  private static final PodEvent NOTHING = new PodEvent(null, "", "", false);

  private static final Pattern FAULT =
      Pattern.compile(
          "ImagePullBackOff|ErrImage\\w++|CrashLoopBackOff|CreateContainer\\w*Error|RunContainerError|InvalidImageName|Unschedulable|OOMKilled");

  /** Every match of {@link #FAULT} has one of these, and they are quicker to look for. */
  private static final List<String> FAULT_PARTS =
      List.of("BackOff", "Err", "InvalidImageName", "Unschedulable", "OOMKilled");

  /** How the messages of events phrase the same faults. */
  private static final Map<String, String> FAULT_BY_PHRASE =
      new TreeMap<>(
          Map.of(
              "Back-off pulling image", "ImagePullBackOff",
              "Failed to pull image", "ErrImagePull",
              "Back-off restarting", "CrashLoopBackOff",
              "failed liveness probe", "failing its liveness probe"));

  private static final Map<String, PodTransition> BY_EVENT =
      Map.of(
          "Scheduled", PodTransition.CREATED,
          "Started", PodTransition.STARTED,
          "Killing", PodTransition.LEAVING,
          "NodeNotReady", PodTransition.UNREADY,
          "Evicted", PodTransition.EVICTED,
          "Preempted", PodTransition.EVICTED,
          "TaintManagerEviction", PodTransition.EVICTED);
  private static final Map<String, PodTransition> BY_MONITOR =
      Map.of(
          "Created", PodTransition.CREATED,
          "ContainerStart", PodTransition.STARTED,
          "Ready", PodTransition.READY,
          "NotReady", PodTransition.UNREADY,
          "GracefulDelete", PodTransition.LEAVING,
          "ForceDelete", PodTransition.LEAVING,
          "Deleted", PodTransition.GONE,
          "DeletedBeforeScheduling", PodTransition.GONE);
  private static final Set<String> FAULT_REASONS =
      Set.of("Failed", "BackOff", "FailedScheduling", "InspectFailed");
  private static final Pattern ASSIGNED = Pattern.compile("Successfully assigned \\S++ to (\\S++)");

  static boolean reads(String eventReason) {
    return BY_EVENT.containsKey(eventReason) || FAULT_REASONS.contains(eventReason);
  }

  /** The fault that a text names, if any. */
  public static Optional<String> fault(String text) {
    for (String part : FAULT_PARTS) {
      Matcher found = text.contains(part) ? FAULT.matcher(text) : null;
      if (found != null && found.find()) {
        return Optional.of(found.group());
      }
    }
    for (Map.Entry<String, String> phrase : FAULT_BY_PHRASE.entrySet()) {
      if (text.contains(phrase.getKey())) {
        return Optional.of(phrase.getValue());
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

  /** Parses an interval, which is either the monitor's own record or an event that it relays. */
  public static PodEvent inInterval(String reason, String cause, String text) {
    String fullText = cause.isEmpty() ? text : cause + " " + text;
    if (text.contains("missed real") || fullText.contains("Created container")) {
      return NOTHING;
    }
    boolean waits =
        reason.equals("ContainerWait")
            && (fullText.contains("ContainerCreating") || fullText.contains("PodInitializing"));
    PodTransition move = waits ? PodTransition.CREATED : BY_MONITOR.get(reason);
    if (move != null) {
      return new PodEvent(move, "", "", true);
    }
    boolean readsText = reason.startsWith("Container") || PodEventReader.reads(reason);
    PodEvent event = inEvent(reason, readsText ? fullText.strip() : reason);
    boolean evicted = event.transition == PodTransition.EVICTED;
    return evicted ? new PodEvent(event.transition, "", event.node, true) : event;
  }
}
