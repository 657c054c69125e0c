package io.holdfast.explain;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.explain.Explanation.Pool;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds broken and updating nodes, from Node objects and from pools' and operators' messages. */
final class NodeProblems {
  static final String NOT_READY = "not ready";
  static final String CORDONED = "cordoned";
  static final String CANNOT_UPDATE = "cannot update";

  private static final Pattern NOT_READY_MESSAGE =
      Pattern.compile(
          "node \"([^\"\\s]++)\" not ready since (\\d{4}-\\d\\d-\\d\\d) (\\S++) \\+0000 UTC because"
              + " (\\S++) \\((.*?)\\)(?=, node \"|\\n|$)");
  private static final Pattern ERROR_MESSAGE =
      Pattern.compile("Node (\\S++) is reporting: \\\\*+\"");
  private static final Pattern POOL_OF_CONFIG = Pattern.compile("rendered-(.+)-[0-9a-f]++");

  private final ClusterState now;
  private final OpenShiftKnowledge.Nodes knowledge;
  private final Map<String, Problem> problems = new TreeMap<>();

  /**
   * One node's problem.
   *
   * @param pool empty if it is unknown
   * @param broken false if the node only updates
   * @param blockers the pods and budgets that keep it from being drained
   */
  record Problem(Symptom node, String pool, boolean broken, List<Symptom> blockers) {
    Problem with(Symptom other) {
      return new Problem(other, pool, broken, blockers);
    }
  }

  /** A node keeps the first problem found: errors come before NotReady, and that before updates. */
  NodeProblems(ClusterState now, List<Pool> pools, List<Symptom> operators) {
    this.now = now;
    this.knowledge = now.nodeKnowledge();
    List<Subject> nodes = now.subjects(Kind.NODE);
    nodes.forEach(node -> readErrorAnnotation(node, pools));
    pools.forEach(pool -> readErrorMessages(pool.message(), pool.name(), pool.source()));
    operators.forEach(operator -> readErrorMessages(operator.message(), "", operator.source()));
    for (Subject node : nodes) {
      now.symptom(node, "Ready", Names.FALSE, Names.UNKNOWN).ifPresent(this::addNotReady);
    }
    operators.forEach(this::readNotReadyMessages);
    nodes.forEach(this::readUpdateStep);
    pools.forEach(pool -> addCordoned(pool, nodes));
    new NodeLogs(now).addTo(problems);
  }

  /** The problems, in groups that have the same pool, state and reason. */
  Collection<List<Problem>> grouped() {
    Map<List<String>, List<Problem>> groups = new LinkedHashMap<>();
    for (Problem problem : problems.values()) {
      String says = now.diagnose(problem.node()).says();
      Problem named = says.isEmpty() ? problem : problem.with(problem.node().withState(says));
      groups
          .computeIfAbsent(
              List.of(problem.pool(), named.node().state(), named.node().reason()),
              unused -> new ArrayList<>())
          .add(named);
    }
    return groups.values();
  }

  /** Whether a message reports that the node is not ready or has an error. */
  static boolean blames(String message, Subject node) {
    return Stream.of(NOT_READY_MESSAGE, ERROR_MESSAGE)
        .flatMap(pattern -> pattern.matcher(message).results())
        .anyMatch(found -> found.group(1).equals(node.name()));
  }

  private void readErrorAnnotation(Subject node, List<Pool> pools) {
    Map<String, String> details = now.details(node);
    if (knowledge.errorStates().contains(details.getOrDefault(DetailKeys.STATE, ""))) {
      Optional<Pool> pool = pools.stream().filter(one -> blames(one.message(), node)).findFirst();
      String error = details.getOrDefault(DetailKeys.REASON, "");
      addError(node, error, pool.map(Pool::name).orElse(""), now.source(node, Names.UPDATE));
    }
  }

  private void readErrorMessages(String message, String pool, @Nullable FileLocation source) {
    List<MatchResult> reports = ERROR_MESSAGE.matcher(message).results().toList();
    for (int i = 0; i < reports.size(); i++) {
      int end = i + 1 < reports.size() ? reports.get(i + 1).start() : message.length();
      String rest = message.substring(reports.get(i).end(), end);
      // The error is quoted once more by each object that passes it up.
      String error =
          rest.replaceFirst("\\\\*+\"[\\\\\"),\\] ]*+$", "")
              .replaceAll("\\\\++\"", "\"")
              .replaceAll("\\\\++n", "\n");
      addError(Subject.of(Kind.NODE, reports.get(i).group(1)), error, pool, source);
    }
  }

  private void addError(Subject node, String error, String pool, @Nullable FileLocation source) {
    add(new Symptom(node, CANNOT_UPDATE, null, "", error, source), pool, true);
  }

  private void readNotReadyMessages(Symptom operator) {
    for (MatchResult found : NOT_READY_MESSAGE.matcher(operator.message()).results().toList()) {
      Subject node = Subject.of(Kind.NODE, found.group(1));
      Long since = tick(found.group(2) + "T" + found.group(3) + "Z");
      Symptom symptom =
          new Symptom(node, NOT_READY, since, found.group(4), found.group(5), operator.source());
      add(symptom, knowledge.controlPlanePool(), true);
    }
  }

  /** A node that has only just gone down in its update is rebooting. */
  private void addNotReady(Symptom ready) {
    boolean updating =
        now.state(ready.subject(), Names.UPDATE).filter(step -> !step.is(Names.NONE)).isPresent();
    boolean recent =
        ready.since() != null
            && now.recording().captureTimeKnown()
            && !new Span(ready.since(), now.at()).longerThan(knowledge.rebootTakesUpTo());
    add(
        updating && recent
            ? new Symptom(ready.subject(), "rebooting", ready.since(), "", "", ready.source())
            : ready.withState(NOT_READY),
        "",
        !(updating && recent));
  }

  /**
   * If a pool is behind and none of its nodes is being updated, a node that was cordoned by hand
   * holds it.
   */
  private void addCordoned(Pool pool, List<Subject> nodes) {
    if (pool.isPending()
        && !pool.paused()
        && problems.values().stream().noneMatch(problem -> problem.pool().equals(pool.name()))) {
      nodes.stream()
          .filter(
              node ->
                  now.details(node).containsKey(DetailKeys.CORDONED)
                      && now.is(node, Names.UPDATE, Names.NONE)
                      && poolOf(node).equals(pool.name()))
          .forEach(
              node ->
                  add(
                      new Symptom(node, CORDONED, null, "", "", now.source(node, Names.UPDATE)),
                      pool.name(),
                      true));
    }
  }

  private void readUpdateStep(Subject node) {
    Segment step = now.state(node, Names.UPDATE).orElse(null);
    if (step != null && !step.is(Names.NONE)) {
      String state = knowledge.stepLabels().getOrDefault(step.value(), "updating");
      add(
          new Symptom(node, state, now.since(node, Names.UPDATE), "", "", step.source()),
          "",
          false);
    }
  }

  private void add(Symptom node, String pool, boolean broken) {
    String poolName = pool.isEmpty() ? poolOf(node.subject()) : pool;
    problems.putIfAbsent(node.subject().name(), new Problem(node, poolName, broken, List.of()));
  }

  private String poolOf(Subject node) {
    Matcher config =
        POOL_OF_CONFIG.matcher(now.details(node).getOrDefault(DetailKeys.DESIRED_CONFIG, ""));
    return config.matches() ? config.group(1) : poolByRoles(node);
  }

  /**
   * A pasted table shows a node's roles and not its configuration. Of several roles, that of the
   * control plane decides.
   */
  private String poolByRoles(Subject node) {
    List<String> roles =
        List.of(now.details(node).getOrDefault(DetailKeys.ROLES, "").split(",", -1));
    return roles.contains(knowledge.controlPlanePool())
        ? knowledge.controlPlanePool()
        : roles.size() == 1 ? roles.get(0) : "";
  }

  private static @Nullable Long tick(String time) {
    try {
      return Optional.of(Instant.parse(time)).filter(Ticks::fits).map(Ticks::of).orElse(null);
    } catch (DateTimeException e) {
      return null;
    }
  }
}
