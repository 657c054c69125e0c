package io.holdfast.explain;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.Observation.NodeStep;
import io.holdfast.explain.Explanation.Pool;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.History;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the nodes that are broken or busy: in their own objects, and in what others say of them.
 */
final class NodeProblems {
  static final String NOT_READY = "not ready";

  private static final Pattern SAID_NOT_READY =
      Pattern.compile(
          "node \"([^\"\\s]++)\" not ready since (\\d{4}-\\d\\d-\\d\\d) (\\S++) \\+0000 UTC because"
              + " (\\S++) \\((.*?)\\)(?=, node \"|\\n"
              + "|$)");
  private static final Pattern SAID_FAILING =
      Pattern.compile("Node (\\S++) is reporting: \\\\*+\"");
  private static final Pattern POOL_OF_CONFIG = Pattern.compile("rendered-(.+)-[0-9a-f]++");
  private static final Map<String, String> STEPS =
      Map.of(NodeStep.DRAIN, "draining", "Reboot", "rebooting");

  private final ClusterState now;
  private final OpenShiftKnowledge.Nodes knowledge;
  private final Map<String, Problem> troubles = new TreeMap<>();

  /**
   * {@code pool} is empty if it is not known. {@code broken} is false for a node that only updates.
   */
  record Problem(Symptom node, String pool, boolean broken) {}

  /** A node's own object knows best, and what is broken counts for more than what is busy. */
  NodeProblems(ClusterState now, List<Pool> pools, List<Symptom> operators) {
    this.now = now;
    this.knowledge = now.recording().knowledge().nodes();
    List<Subject> nodes = now.all(Kind.NODE).stream().map(History::subject).toList();
    nodes.forEach(node -> ownError(node, pools));
    pools.forEach(pool -> saidFailing(pool.message(), pool.name(), pool.source()));
    operators.forEach(operator -> saidFailing(operator.message(), "", operator.source()));
    nodes.forEach(
        node ->
            now.symptom(node, "Ready", Names.FALSE, Names.UNKNOWN)
                .ifPresent(
                    ready ->
                        add(
                            new Symptom(
                                node,
                                NOT_READY,
                                ready.since(),
                                ready.reason(),
                                ready.message(),
                                ready.source()),
                            "",
                            true)));
    operators.forEach(this::saidNotReady);
    nodes.forEach(this::busy);
  }

  List<Problem> all() {
    return List.copyOf(troubles.values());
  }

  /** Whether a message blames a node, in one of the ways that are understood. */
  static boolean blames(String message, Subject node) {
    return Stream.of(SAID_NOT_READY, SAID_FAILING)
        .flatMap(pattern -> pattern.matcher(message).results())
        .anyMatch(found -> found.group(1).equals(node.name()));
  }

  private void ownError(Subject node, List<Pool> pools) {
    Map<String, String> details = now.details(node);
    if (List.of("Degraded", "Unreconcilable")
        .contains(details.getOrDefault(DetailKeys.STATE, ""))) {
      String pool =
          pools.stream()
              .filter(known -> blames(known.message(), node))
              .map(Pool::name)
              .findFirst()
              .orElse("");
      failing(
          node,
          details.getOrDefault(DetailKeys.REASON, ""),
          pool,
          now.state(node, Names.UPDATE).map(Segment::source).orElse(null));
    }
  }

  private void saidFailing(String message, String pool, @Nullable FileLocation source) {
    List<MatchResult> reports = SAID_FAILING.matcher(message).results().toList();
    for (int i = 0; i < reports.size(); i++) {
      String rest =
          message.substring(
              reports.get(i).end(),
              i + 1 < reports.size() ? reports.get(i + 1).start() : message.length());
      // The error is quoted once more by each object that passes it up.
      String error =
          rest.replaceFirst("\\\\*+\"[\\\\\"),\\] ]*+$", "")
              .replaceAll("\\\\++\"", "\"")
              .replaceAll("\\\\++n", "\n");
      failing(Subject.of(Kind.NODE, reports.get(i).group(1)), error, pool, source);
    }
  }

  private void failing(Subject node, String error, String pool, @Nullable FileLocation source) {
    String state =
        knowledge.faults().entrySet().stream()
            .filter(fault -> fault.getValue().stream().anyMatch(error::contains))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse("cannot update");
    add(new Symptom(node, state, null, "", error, source), pool, true);
  }

  private void saidNotReady(Symptom operator) {
    SAID_NOT_READY
        .matcher(operator.message())
        .results()
        .forEach(
            found ->
                add(
                    new Symptom(
                        Subject.of(Kind.NODE, found.group(1)),
                        NOT_READY,
                        tick(found.group(2) + "T" + found.group(3) + "Z"),
                        found.group(4),
                        found.group(5),
                        operator.source()),
                    knowledge.controlPlanePool(),
                    true));
  }

  private void busy(Subject node) {
    now.state(node, Names.UPDATE)
        .filter(step -> !step.is(Names.NONE))
        .ifPresent(
            step ->
                add(
                    new Symptom(
                        node,
                        STEPS.getOrDefault(step.value(), "updating"),
                        now.since(node, Names.UPDATE),
                        "",
                        "",
                        step.source()),
                    "",
                    false));
  }

  private void add(Symptom node, String pool, boolean broken) {
    Matcher config =
        POOL_OF_CONFIG.matcher(
            now.details(node.subject()).getOrDefault(DetailKeys.DESIRED_CONFIG, ""));
    troubles.putIfAbsent(
        node.subject().name(),
        new Problem(node, pool.isEmpty() && config.matches() ? config.group(1) : pool, broken));
  }

  private static @Nullable Long tick(String time) {
    try {
      return Optional.of(Instant.parse(time)).filter(Ticks::fits).map(Ticks::of).orElse(null);
    } catch (DateTimeException e) {
      return null;
    }
  }
}
