package io.holdfast.explain;

import io.holdfast.explain.Explanation.Cause;
import io.holdfast.explain.Explanation.Pool;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.CvoMessage;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Follows each operator's trouble down to its root, so that a root that many share is told once.
 */
final class CauseFinder {
  private final ClusterState now;
  private final OpenShiftKnowledge.Nodes knowledge;
  private final Set<Subject> awaited;
  private final boolean finished;
  private final Map<String, Pool> pools = new TreeMap<>();
  private final List<Symptom> faults = new ArrayList<>();
  private final Set<Subject> explained = new HashSet<>();
  private final List<Cause> causes = new ArrayList<>();

  /**
   * Sets up the search.
   *
   * @param awaited the operators that the upgrade waits on
   * @param finished whether the control plane is done, so that only pools are left to wait on
   */
  CauseFinder(ClusterState now, Set<Subject> awaited, List<Pool> pools, boolean finished) {
    this.now = now;
    this.knowledge = now.recording().knowledge().nodes();
    this.awaited = awaited;
    this.finished = finished;
    pools.forEach(pool -> this.pools.put(pool.name(), pool));
    now.all(Kind.CLUSTER_OPERATOR)
        .forEach(operator -> fault(operator.subject()).ifPresent(faults::add));
  }

  List<Cause> find() {
    Map<List<Object>, List<NodeProblems.Problem>> alike =
        new NodeProblems(now, List.copyOf(pools.values()), faults)
            .all().stream()
                .collect(
                    Collectors.groupingBy(
                        CauseFinder::likeness, LinkedHashMap::new, Collectors.toList()));
    alike.values().stream().filter(group -> group.get(0).broken()).forEach(this::ofNodes);
    for (Pool pool : pools.values()) {
      boolean told =
          causes.stream()
              .flatMap(cause -> cause.pools().stream())
              .anyMatch(known -> known.subject().name().equals(pool.name()));
      if (!told && (pool.degraded() || (pool.isPending() && (finished || isAwaited(pool))))) {
        ofPool(
            pool,
            alike.values().stream()
                .flatMap(List::stream)
                .filter(trouble -> trouble.pool().equals(pool.name()))
                .map(NodeProblems.Problem::node)
                .toList());
      }
    }
    faults.stream()
        .filter(fault -> !explained.contains(fault.subject()))
        .toList()
        .forEach(this::ofOperator);
    awaited.stream()
        .filter(operator -> !explained.contains(operator))
        .map(this::progress)
        .toList()
        .forEach(this::ofOperator);
    ofClusterVersion();
    causes.sort(Comparator.comparing(cause -> !cause.blocking()));
    return List.copyOf(causes);
  }

  private static List<Object> likeness(NodeProblems.Problem trouble) {
    Symptom node = trouble.node();
    return List.of(trouble.pool(), node.state(), node.reason());
  }

  private void ofNodes(List<NodeProblems.Problem> group) {
    List<Symptom> nodes = group.stream().map(NodeProblems.Problem::node).toList();
    String poolName = group.get(0).pool();
    Optional<Pool> pool = Optional.ofNullable(pools.get(poolName)).filter(Pool::isPending);
    List<Symptom> operators =
        new ArrayList<>(
            faults.stream()
                .filter(
                    fault ->
                        nodes.stream()
                            .anyMatch(node -> NodeProblems.blames(fault.message(), node.subject())))
                .toList());
    pool.flatMap(this::owner)
        .filter(
            owner -> operators.stream().noneMatch(known -> known.subject().equals(owner.subject())))
        .ifPresent(operators::add);
    String state = nodes.get(0).state();
    String verb =
        state.equals(NodeProblems.NOT_READY) ? (nodes.size() == 1 ? "is " : "are ") + state : state;
    String who =
        nodes.size() == 1
            ? "node " + nodes.get(0).subject().name()
            : nodes.size() + (poolName.isEmpty() ? "" : " " + poolName) + " nodes";
    add(who + " " + verb, operators, poolName, pool.stream().toList(), nodes);
  }

  private void ofPool(Pool pool, List<Symptom> busy) {
    add(
        "pool " + pool.name() + " is " + pool.state(),
        owner(pool).stream().toList(),
        pool.name(),
        List.of(pool),
        busy);
  }

  private void add(
      String summary,
      List<Symptom> operators,
      String poolName,
      List<Pool> pending,
      List<Symptom> nodes) {
    operators.stream()
        .filter(operator -> faults.contains(operator) || fault(operator.subject()).isEmpty())
        .forEach(operator -> explained.add(operator.subject()));
    List<Symptom> probable =
        faults.stream()
            .filter(
                fault ->
                    poolName.equals(knowledge.controlPlanePool())
                        && !nodes.isEmpty()
                        && !explained.contains(fault.subject())
                        && knowledge.missedBy().stream().anyMatch(fault.message()::contains))
            .toList();
    probable.forEach(operator -> explained.add(operator.subject()));
    boolean blocking =
        (finished && !pending.isEmpty())
            || Stream.concat(operators.stream(), probable.stream())
                .anyMatch(operator -> awaited.contains(operator.subject()));
    List<Symptom> ofPools =
        pending.stream()
            .map(
                pool ->
                    new Symptom(
                        Subject.of(Kind.MACHINE_CONFIG_POOL, pool.name()),
                        pool.state(),
                        pool.since(),
                        "",
                        pool.message(),
                        pool.source()))
            .toList();
    causes.add(new Cause(summary, blocking, List.copyOf(operators), probable, ofPools, nodes));
  }

  private boolean isAwaited(Pool pool) {
    return pool.name().equals(knowledge.controlPlanePool())
        && awaited.contains(knowledge.operator());
  }

  /** The pools' operator, if this pool is why it is degraded or has not finished. */
  private Optional<Symptom> owner(Pool pool) {
    Subject operator = knowledge.operator();
    boolean waits = pool.degraded() || pool.name().equals(knowledge.controlPlanePool());
    return fault(operator)
        .filter(fault -> fault.message().contains("ool " + pool.name() + " "))
        .or(
            () ->
                Optional.of(operator)
                    .filter(known -> waits && awaited.contains(known))
                    .map(this::progress));
  }

  private void ofOperator(Symptom operator) {
    boolean unavailable = operator.state().startsWith(Names.AVAILABLE);
    String state =
        !faults.contains(operator)
            ? operator.state().startsWith(Names.PROGRESSING) ? "is rolling out" : operator.state()
            : (unavailable ? "is unavailable" : "is degraded")
                + (operator.reason().isEmpty() ? "" : ": " + operator.reason());
    explained.add(operator.subject());
    causes.add(
        new Cause(
            operator.subject().name() + " " + state,
            awaited.contains(operator.subject()),
            List.of(operator),
            List.of(),
            List.of(),
            List.of()));
  }

  /** The CVO's own trouble, for which it blames no operator. */
  private void ofClusterVersion() {
    now.symptom(Subject.CLUSTER_VERSION, Names.FAILING, Names.TRUE)
        .filter(failing -> CvoMessage.named(List.of(failing.message())).isEmpty())
        .ifPresent(
            failing ->
                causes.add(
                    new Cause(
                        "the CVO cannot apply the release",
                        !finished,
                        List.of(failing),
                        List.of(),
                        List.of(),
                        List.of())));
    now.symptom(Subject.CLUSTER_VERSION, "ReleaseAccepted", Names.FALSE)
        .ifPresent(
            refused ->
                causes.add(
                    new Cause(
                        "the CVO has not accepted the release that was asked for",
                        true,
                        List.of(refused),
                        List.of(),
                        List.of(),
                        List.of())));
  }

  /** An operator's bad conditions as one, with the words of all. */
  private Optional<Symptom> fault(Subject operator) {
    return Stream.concat(
            now.symptom(operator, Names.AVAILABLE, Names.FALSE, Names.UNKNOWN).stream(),
            now.symptom(operator, Names.DEGRADED, Names.TRUE).stream())
        .reduce(
            (first, second) ->
                new Symptom(
                    operator,
                    first.state() + " and " + second.state(),
                    first.since(),
                    first.reason(),
                    first.message().contains(second.message())
                        ? first.message()
                        : first.message() + "\n" + second.message(),
                    first.source()));
  }

  private Symptom progress(Subject operator) {
    return now.symptom(operator, Names.PROGRESSING, Names.TRUE)
        .orElseGet(
            () -> {
              Optional<Segment> available = now.state(operator, Names.AVAILABLE);
              String state =
                  available.isEmpty()
                      ? "has no state on record"
                      : now.is(operator, Names.UPDATED, Names.TRUE)
                          ? "is still named by the CVO, though it is at the new version and reports"
                              + " no fault"
                          : "has not reported the new version, and reports no progress and no"
                              + " fault";
              return new Symptom(
                  operator, state, null, "", "", available.map(Segment::source).orElse(null));
            });
  }
}
