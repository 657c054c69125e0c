package io.holdfast.read.events;

import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.PodStepCollector.Who;
import io.holdfast.timeline.State;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns events and monitor entries about pods and workloads into steps. */
public final class PodEventReader {
  private static final Set<String> OF_WORKLOADS =
      Set.of("ScalingReplicaSet", "SuccessfulDelete", "SuccessfulCreate");
  private static final Pattern CREATED_POD = Pattern.compile("Created pod: (\\S++)");
  private static final int ENTRIES_KEPT = 1 << 10;

  private final EvidenceBuilder findings;

  /** Monitors say the same few things again and again. */
  private final @Nullable Known[] known = new Known[ENTRIES_KEPT];

  private record Known(String reason, String cause, String text, PodEvent news) {}

  public PodEventReader(EvidenceBuilder findings) {
    this.findings = findings;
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
      findings
          .pods()
          .add(
              new Who(workload.namespace(), created.group(1), ""),
              PodTransition.CREATED,
              "",
              last,
              last,
              line);
    } else if (OF_WORKLOADS.contains(reason) && !reason.equals("SuccessfulCreate")) {
      for (Instant at : List.of(first, last)) {
        findings
            .pods()
            .add(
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
      findings
          .pods()
          .add(
              news.node().isEmpty() ? pod : new Who(pod.namespace(), pod.name(), news.node()),
              move,
              news.cause(),
              first,
              move == PodTransition.FAULT ? last : first,
              line);
    }
  }
}
