package io.holdfast.explain;

import io.holdfast.explain.Explanation.Cause;
import io.holdfast.explain.Explanation.Pool;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.explain.NodeProblems.Problem;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.CvoMessage;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Traces each operator's failure to its root cause, so that a shared cause is reported once. */
final class CauseFinder {
  private final ClusterState now;
  private final OpenShiftKnowledge.Nodes knowledge;
  private final Set<Subject> awaited;
  private final List<Pool> pools;
  private final boolean controlPlaneDone;
  private final List<Symptom> faults = new ArrayList<>();
  private final Set<Subject> explained = new HashSet<>();
  private final List<Cause> causes = new ArrayList<>();

  /** {@code awaited} holds the operators that the upgrade waits on. */
  CauseFinder(ClusterState now, Set<Subject> awaited, List<Pool> pools, boolean controlPlaneDone) {
    this.now = now;
    this.knowledge = now.nodeKnowledge();
    this.awaited = awaited;
    this.pools = pools;
    this.controlPlaneDone = controlPlaneDone;
    now.subjects(Kind.CLUSTER_OPERATOR).forEach(operator -> fault(operator).ifPresent(faults::add));
  }

  /** Works upwards from nodes to pools, operators and the CVO. Blocking causes come first. */
  List<Cause> find() {
    Collection<List<Problem>> groups = new NodeProblems(now, pools, faults).grouped();
    groups.stream().filter(group -> group.get(0).broken()).forEach(this::addNodeCause);
    pools.stream().filter(this::isUnexplainedDelay).forEach(pool -> addPoolCause(pool, groups));
    addOperatorCauses();
    addClusterVersionCauses();
    causes.sort(Comparator.comparing(cause -> !cause.blocking()));
    return List.copyOf(causes);
  }

  private void addNodeCause(List<Problem> group) {
    List<Symptom> nodes = group.stream().map(Problem::node).toList();
    String poolName = group.get(0).pool();
    Optional<Pool> pending =
        pools.stream().filter(pool -> pool.name().equals(poolName) && pool.isPending()).findFirst();
    List<Symptom> operators = new ArrayList<>(faults);
    operators.removeIf(
        fault ->
            nodes.stream().noneMatch(node -> NodeProblems.blames(fault.message(), node.subject())));
    pending
        .flatMap(this::owner)
        .filter(
            owner -> operators.stream().map(Symptom::subject).noneMatch(owner.subject()::equals))
        .ifPresent(operators::add);
    String state = nodes.get(0).state();
    String predicate =
        state.equals(NodeProblems.NOT_READY) ? (nodes.size() == 1 ? "is " : "are ") + state : state;
    String which =
        nodes.size() == 1
            ? nodes.get(0).subject().displayName()
            : nodes.size() + (poolName.isEmpty() ? "" : " " + poolName) + " nodes";
    addChain(which + " " + predicate, operators, poolName, pending.stream().toList(), nodes);
  }

  private boolean isUnexplainedDelay(Pool pool) {
    boolean awaitedPool =
        controlPlaneDone || (isControlPlane(pool.name()) && awaited.contains(knowledge.operator()));
    return (pool.degraded() || (pool.isPending() && awaitedPool))
        && causes.stream().noneMatch(cause -> cause.pools().contains(pool.symptom()));
  }

  private void addPoolCause(Pool pool, Collection<List<Problem>> groups) {
    List<Symptom> nodes =
        groups.stream()
            .flatMap(List::stream)
            .filter(problem -> problem.pool().equals(pool.name()))
            .map(Problem::node)
            .toList();
    String summary = "pool " + pool.name() + " is " + pool.state();
    addChain(summary, owner(pool).stream().toList(), pool.name(), List.of(pool), nodes);
  }

  /** Adds a cause that leads from operators through a pool to nodes. */
  private void addChain(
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
            .filter(fault -> isControlPlane(poolName) && !nodes.isEmpty())
            .filter(fault -> !explained.contains(fault.subject()))
            .filter(fault -> knowledge.missedBy().stream().anyMatch(fault.message()::contains))
            .toList();
    probable.forEach(operator -> explained.add(operator.subject()));
    boolean blocking =
        (controlPlaneDone && !pending.isEmpty())
            || Stream.concat(operators.stream(), probable.stream())
                .anyMatch(operator -> awaited.contains(operator.subject()));
    List<Symptom> poolSymptoms = pending.stream().map(Pool::symptom).toList();
    causes.add(new Cause(summary, blocking, List.copyOf(operators), probable, poolSymptoms, nodes));
  }

  private boolean isControlPlane(String poolName) {
    return poolName.equals(knowledge.controlPlanePool());
  }

  /** The operator that manages pools, if this pool is why it is degraded or has not finished. */
  private Optional<Symptom> owner(Pool pool) {
    Subject operator = knowledge.operator();
    boolean waits = awaited.contains(operator) && (pool.degraded() || isControlPlane(pool.name()));
    // The message contains either "pool NAME" or "MachineConfigPool NAME".
    return fault(operator)
        .filter(fault -> fault.message().contains("ool " + pool.name() + " "))
        .or(() -> waits ? Optional.of(progress(operator)) : Optional.empty());
  }

  /** Each failing or awaited operator that no node or pool explains is a cause of its own. */
  private void addOperatorCauses() {
    for (Symptom fault : faults) {
      String state = fault.state().startsWith(Names.AVAILABLE) ? "is unavailable" : "is degraded";
      addIfUnexplained(fault, state + (fault.reason().isEmpty() ? "" : ": " + fault.reason()));
    }
    for (Subject operator : awaited) {
      Symptom progress = progress(operator);
      String state = progress.state();
      addIfUnexplained(progress, state.startsWith(Names.PROGRESSING) ? "is rolling out" : state);
    }
  }

  private void addIfUnexplained(Symptom symptom, String predicate) {
    Subject operator = symptom.subject();
    if (explained.add(operator)) {
      causes.add(new Cause(operator.name() + " " + predicate, awaited.contains(operator), symptom));
    }
  }

  /** Adds the CVO's failures whose messages name no operator. */
  private void addClusterVersionCauses() {
    now.symptom(Subject.CLUSTER_VERSION, Names.FAILING, Names.TRUE)
        .filter(failing -> CvoMessage.operatorStates(List.of(failing.message())).isEmpty())
        .map(failing -> new Cause("the CVO cannot apply the release", !controlPlaneDone, failing))
        .ifPresent(causes::add);
    String notAccepted = "the CVO has not accepted the release that was asked for";
    now.symptom(Subject.CLUSTER_VERSION, "ReleaseAccepted", Names.FALSE)
        .ifPresent(refusal -> causes.add(new Cause(notAccepted, true, refusal)));
  }

  /** An operator's bad Available and Degraded conditions, as one symptom. */
  private Optional<Symptom> fault(Subject operator) {
    return Stream.concat(
            now.symptom(operator, Names.AVAILABLE, Names.FALSE, Names.UNKNOWN).stream(),
            now.symptom(operator, Names.DEGRADED, Names.TRUE).stream())
        .reduce(CauseFinder::combine);
  }

  private static Symptom combine(Symptom a, Symptom b) {
    String state = a.state() + " and " + b.state();
    String message = a.message() + (a.message().contains(b.message()) ? "" : "\n" + b.message());
    return new Symptom(a.subject(), state, a.since(), a.reason(), message, a.source());
  }

  /** An awaited operator's Progressing=True, or else a description of its lack of progress. */
  private Symptom progress(Subject operator) {
    FileLocation source = now.source(operator, Names.AVAILABLE);
    String state =
        source == null
            ? "has no state on record"
            : now.is(operator, Names.UPDATED, Names.TRUE)
                ? "is still named by the CVO, though it is at the new version and reports no fault"
                : "has not reported the new version, and reports no progress and no fault";
    return now.symptom(operator, Names.PROGRESSING, Names.TRUE)
        .orElse(new Symptom(operator, state, null, "", "", source));
  }
}
