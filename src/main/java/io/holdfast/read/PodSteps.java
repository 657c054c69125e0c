package io.holdfast.read;

import io.holdfast.timeline.Observation.PodMove;
import io.holdfast.timeline.Observation.PodTrack;
import io.holdfast.timeline.PodLog;
import io.holdfast.timeline.Source;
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
final class PodSteps {
  private static final Set<String> OF_WORKLOADS =
      Set.of("ScalingReplicaSet", "SuccessfulDelete", "SuccessfulCreate");
  private static final Pattern CREATED_POD = Pattern.compile("Created pod: (\\S++)");
  private static final int ENTRIES_KEPT = 1 << 10;

  private final Findings findings;

  /** By namespace, and then by name. */
  private final Map<String, Map<String, PodLog>> logs = new HashMap<>();

  /** Monitors say the same few things again and again. */
  private final @Nullable Known[] known = new Known[ENTRIES_KEPT];

  private record Known(String reason, String cause, String text, PodNews news) {}

  /** Which pod or workload a record is about. Parts that are not known are empty. */
  record Who(String namespace, String name, String node) {}

  PodSteps(Findings findings) {
    this.findings = findings;
  }

  /** A test run makes pods by the ten thousand, and they are no operator's. */
  static boolean matters(String namespace) {
    return !namespace.isEmpty() && !namespace.startsWith("e2e-");
  }

  static boolean tells(String eventReason) {
    return PodNews.tells(eventReason) || OF_WORKLOADS.contains(eventReason);
  }

  /** What a monitor's entry says. */
  PodNews news(String reason, String cause, String text) {
    int slot = (31 * reason.hashCode() + text.hashCode()) & (ENTRIES_KEPT - 1);
    Known before = known[slot];
    if (before == null
        || !before.text.equals(text)
        || !before.reason.equals(reason)
        || !before.cause.equals(cause)) {
      before =
          new Known(reason, cause, State.shortened(text), PodNews.inEntry(reason, cause, text));
      known[slot] = before.text.length() == text.length() ? before : null;
    }
    return before.news;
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
      for (Instant at : List.of(first, last)) {
        add(new Who(workload.namespace(), workload.name(), ""), PodMove.ROLLOUT, "", at, at, line);
      }
    }
  }

  /** News of a pod that was told from one time to another. */
  void add(Who pod, PodNews news, Instant first, Instant last, int line) {
    PodMove move = news.move();
    if (move != null) {
      add(
          news.node().isEmpty() ? pod : new Who(pod.namespace(), pod.name(), news.node()),
          move,
          news.cause(),
          first,
          move == PodMove.FAULT ? last : first,
          line);
    }
  }

  void add(
      Who who, PodMove move, String cause, @Nullable Instant at, @Nullable Instant last, int line) {
    if (at != null && matters(who.namespace()) && !who.name().isEmpty()) {
      Source source = findings.source(line);
      if (log(who, source).append(move, cause, who.node(), at, last, source.line())) {
        findings.budget().changes(1, source.path());
      }
    }
  }

  private PodLog log(Who who, Source first) {
    Map<String, PodLog> byName = logs.get(who.namespace());
    PodLog log = byName == null ? null : byName.get(who.name());
    if (log == null) {
      log = new PodLog(first.path());
      logs.computeIfAbsent(who.namespace(), namespace -> new HashMap<>()).put(who.name(), log);
      findings.add(new PodTrack(who.namespace(), who.name(), log, first));
    }
    return log;
  }
}
