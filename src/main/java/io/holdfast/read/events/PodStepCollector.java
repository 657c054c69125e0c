package io.holdfast.read.events;

import io.holdfast.evidence.Observation.PodHistory;
import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.evidence.PackedPodSteps;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.State;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Collects what happens to pods and their workloads: from objects, from events and from monitors.
 */
public final class PodStepCollector {
  private static final Set<String> OF_WORKLOADS =
      Set.of("ScalingReplicaSet", "SuccessfulDelete", "SuccessfulCreate");
  private static final Pattern CREATED_POD = Pattern.compile("Created pod: (\\S++)");
  private static final int ENTRIES_KEPT = 1 << 10;

  private final EvidenceBuilder findings;

  /** By namespace, and then by name. */
  private final Map<String, Map<String, PackedPodSteps>> logs = new HashMap<>();

  /** Monitors say the same few things again and again. */
  private final @Nullable Known[] known = new Known[ENTRIES_KEPT];

  private record Known(String reason, String cause, String text, PodEvent news) {}

  /** Which pod or workload a record is about. Parts that are not known are empty. */
  public record Who(String namespace, String name, String node) {}

  public PodStepCollector(EvidenceBuilder findings) {
    this.findings = findings;
  }

  /** A test run makes pods by the ten thousand, and they are no operator's. */
  public static boolean matters(String namespace) {
    return !namespace.isEmpty() && !namespace.startsWith("e2e-");
  }

  static boolean tells(String eventReason) {
    return PodEvent.tells(eventReason) || OF_WORKLOADS.contains(eventReason);
  }

  /** What a monitor's entry says. */
  public PodEvent news(String reason, String cause, String text) {
    int slot = (31 * reason.hashCode() + text.hashCode()) & (ENTRIES_KEPT - 1);
    Known before = known[slot];
    if (before == null
        || !before.text.equals(text)
        || !before.reason.equals(reason)
        || !before.cause.equals(cause)) {
      before =
          new Known(reason, cause, State.shortened(text), PodEvent.inEntry(reason, cause, text));
      known[slot] = before.text.length() == text.length() ? before : null;
    }
    return before.news;
  }

  /** An event on a Deployment, a ReplicaSet or a DaemonSet. These delete no pod to replace one. */
  public void ofWorkload(
      Who workload, String reason, String text, Instant first, Instant last, int line) {
    Matcher created = CREATED_POD.matcher(text);
    if (created.find()) {
      add(
          new Who(workload.namespace(), created.group(1), ""),
          PodTransition.CREATED,
          "",
          last,
          last,
          line);
    } else if (OF_WORKLOADS.contains(reason) && !reason.equals("SuccessfulCreate")) {
      for (Instant at : List.of(first, last)) {
        add(
            new Who(workload.namespace(), workload.name(), ""),
            PodTransition.ROLLOUT,
            "",
            at,
            at,
            line);
      }
    }
  }

  /** News of a pod that was told from one time to another. */
  public void add(Who pod, PodEvent news, Instant first, Instant last, int line) {
    PodTransition move = news.move();
    if (move != null) {
      add(
          news.node().isEmpty() ? pod : new Who(pod.namespace(), pod.name(), news.node()),
          move,
          news.cause(),
          first,
          move == PodTransition.FAULT ? last : first,
          line);
    }
  }

  public void add(
      Who who,
      PodTransition move,
      String cause,
      @Nullable Instant at,
      @Nullable Instant last,
      int line) {
    if (at != null && matters(who.namespace()) && !who.name().isEmpty()) {
      FileLocation source = findings.source(line);
      if (log(who, source).append(move, cause, who.node(), at, last, source.line())) {
        findings.budget().changes(1, source.path());
      }
    }
  }

  private PackedPodSteps log(Who who, FileLocation first) {
    Map<String, PackedPodSteps> byName = logs.get(who.namespace());
    PackedPodSteps log = byName == null ? null : byName.get(who.name());
    if (log == null) {
      log = new PackedPodSteps(first.path());
      logs.computeIfAbsent(who.namespace(), namespace -> new HashMap<>()).put(who.name(), log);
      findings.add(new PodHistory(who.namespace(), who.name(), log, first));
    }
    return log;
  }
}
