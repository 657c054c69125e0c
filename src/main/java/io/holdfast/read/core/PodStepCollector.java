package io.holdfast.read.core;

import io.holdfast.evidence.Observation.PodHistory;
import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.evidence.PackedPodSteps;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.timeline.FileLocation;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collects what happens to pods and their workloads: from objects, from events and from monitors.
 */
public final class PodStepCollector {
  /** A constant, because it is compared with nearly every item of an interval file. */
  private static final String TEST_NAMESPACE_PREFIX =
      OpenShiftKnowledge.builtIn().evidence().testNamespacePrefix();

  private final EvidenceBuilder findings;

  /** By namespace, and then by name. */
  private final Map<String, Map<String, PackedPodSteps>> logs = new HashMap<>();

  /** Which pod or workload a record is about. Parts that are not known are empty. */
  public record Who(String namespace, String name, String node) {}

  public PodStepCollector(EvidenceBuilder findings) {
    this.findings = findings;
  }

  /** A test run makes pods by the ten thousand, and they are no operator's. */
  public static boolean matters(String namespace) {
    return !namespace.isEmpty() && !namespace.startsWith(TEST_NAMESPACE_PREFIX);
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
