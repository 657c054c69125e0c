package io.holdfast.read.objects;

import io.holdfast.evidence.Observation.Occurrence;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.PodStepCollector;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Timestamps;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Reads the restarts of a pod's containers. A Pod counts them all, but has the exit code of the
 * last alone.
 */
record PodContainers(DocumentNode pod, EvidenceBuilder builder) {
  void read() {
    DocumentNode meta = pod.get("metadata");
    if (!PodStepCollector.isTrackedNamespace(meta.text("namespace"))) {
      return;
    }
    for (String field : List.of("initContainerStatuses", "containerStatuses")) {
      pod.get("status", field).elements().forEach(container -> read(meta, container));
    }
  }

  private void read(DocumentNode meta, DocumentNode container) {
    int restarts = NumberUtils.toInt(container.text("restartCount"));
    boolean stopped = container.get("state").has("terminated");
    DocumentNode last = container.get(stopped ? "state" : "lastState", "terminated");
    String code = last.text("exitCode");
    boolean crashing =
        !code.isEmpty()
            && !code.equals("0")
            && (stopped
                || container.get("state", "waiting").text("reason").equals("CrashLoopBackOff"));
    if (restarts <= 0 || !(crashing || builder.kinds().names(Kind.CONTAINER))) {
      return;
    }
    // A container that is not running has exited once more than it has been restarted.
    int exits =
        restarts + (container.get("state").has("running") || restarts == Integer.MAX_VALUE ? 0 : 1);
    Instant at =
        Timestamps.later(
            last.get("finishedAt").time(builder),
            container.get("state", "running", "startedAt").time(builder));
    Subject subject =
        new Subject(
            Kind.CONTAINER,
            meta.text("namespace"),
            container.text("name") + ":" + meta.text("name"));
    Map<String, String> labels =
        new TreeMap<>(
            Map.of(
                "pod",
                meta.text("name"),
                "container",
                container.text("name"),
                "uid",
                meta.text("uid")));
    State state =
        new State(
            String.valueOf(exits), last.text("reason"), code.isEmpty() ? "" : "exit code " + code);
    builder.add(
        new Occurrence(
            subject,
            crashing ? Names.EXITS : Names.TERMINATIONS,
            state,
            at,
            null,
            labels,
            false,
            builder.source(container.line())));
  }
}
