package io.holdfast.explain;

import io.holdfast.diagnosis.Diagnosis;
import io.holdfast.explain.Explanation.Cause;
import io.holdfast.explain.Explanation.Pool;
import io.holdfast.explain.Explanation.Status;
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
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Traces each operator's failure to its root cause, so that a shared cause is reported once. */
final class CauseFinder {
  private final ClusterState now;
  private final OpenShiftKnowledge.Nodes knowledge;
  private final Set<Subject> awaited;
  private final List<Pool> pools;
  private final boolean controlPlaneDone;
  private final boolean running;
  private final List<Symptom> faults = new ArrayList<>();
  private final Set<Subject> explained = new HashSet<>();
  private final List<Cause> causes = new ArrayList<>();

  /** {@code awaited} holds the operators that the upgrade waits on. */
  CauseFinder(ClusterState now, Set<Subject> awaited, List<Pool> pools, Status status) {
    this.now = now;
    this.knowledge = now.nodeKnowledge();
    this.awaited = awaited;
    this.running = status == Status.UPGRADING || status == Status.FAILED;
    this.pools = pools;
    this.controlPlaneDone = status == Status.NODES_PENDING;
    now.subjects(Kind.CLUSTER_OPERATOR).forEach(operator -> fault(operator).ifPresent(faults::add));
  }

  /** Works upwards from nodes to pools, operators and the CVO. Blocking causes come first. */
  List<Cause> find() {
    Collection<List<Problem>> groups = new NodeProblems(now, pools, faults).grouped();
    groups.stream()
        .filter(group -> group.get(0).broken())
        .sorted(Comparator.comparing(group -> urgency(group.get(0))))
        .forEach(this::addNodeCause);
    pools.stream().filter(this::isUnexplainedDelay).forEach(pool -> addPoolCause(pool, groups));
    addOperatorCauses();
    foldConsequences();
    causes.addAll(
        new ReleaseCauses(now, running)
            .find(causes.stream().anyMatch(Cause::blocking), !awaited.isEmpty()));
    causes.addAll(new ObjectCauses(now).find());
    causes.sort(Comparator.comparing(cause -> !cause.blocking()));
    return List.copyOf(causes);
  }

  /**
   * A control-plane node that is down comes first. A worker that is down matters less than an
   * error.
   */
  private int urgency(Problem problem) {
    return !problem.node().state().equals(NodeProblems.NOT_READY)
        ? 1
        : isControlPlane(problem.pool()) ? 0 : 2;
  }

  private void addNodeCause(List<Problem> group) {
    List<Symptom> nodes = group.stream().map(Problem::node).toList();
    String poolName = group.get(0).pool();
    Optional<Pool> pending =
        pools.stream().filter(pool -> pool.name().equals(poolName) && pool.isPending()).findFirst();
    List<Symptom> operators = new ArrayList<>(faults);
    operators.removeIf(fault -> nodes.stream().noneMatch(node -> blames(fault, node)));
    pending
        .flatMap(this::owner)
        .or(() -> presumedOwner(poolName))
        .filter(
            owner -> operators.stream().map(Symptom::subject).noneMatch(owner.subject()::equals))
        .ifPresent(operators::add);
    String state = nodes.get(0).state();
    String predicate =
        List.of(NodeProblems.NOT_READY, NodeProblems.CORDONED).contains(state)
            ? (nodes.size() == 1 ? "is " : "are ") + state
            : state;
    String which =
        nodes.size() == 1
            ? NodeLogs.nameOf(nodes.get(0).subject())
            : nodes.size() + (poolName.isEmpty() ? "" : " " + poolName) + " nodes";
    // The node of which most is known stands for the group.
    Symptom root =
        group.stream()
            .max(Comparator.comparing(problem -> problem.blockers().size()))
            .orElseThrow()
            .node();
    Diagnosis diagnosis = now.diagnose(root);
    addChain(
        Cause.of(Cause.summary(which, predicate, "", diagnosis), false, root, diagnosis)
            .withLinks(
                operators,
                group.stream().flatMap(problem -> problem.blockers().stream()).distinct().toList()),
        poolName,
        pending.stream().toList(),
        nodes);
  }

  /** An operator that names a node which is down is taken to suffer from that. */
  private static boolean blames(Symptom fault, Symptom node) {
    return NodeProblems.blames(fault.message(), node.subject())
        || (node.state().equals(NodeProblems.NOT_READY)
            && Pattern.compile("(?<![\\w.])" + Pattern.quote(node.subject().name()) + "(?![\\w-])")
                .matcher(fault.message())
                .find());
  }

  /**
   * If no pool is on record, a broken node that may be of the control plane explains a wait on the
   * pools' operator.
   */
  private Optional<Symptom> presumedOwner(String poolName) {
    Subject operator = knowledge.operator();
    return pools.isEmpty()
            && awaited.contains(operator)
            && (poolName.isEmpty() || isControlPlane(poolName))
        ? fault(operator).or(() -> Optional.of(progress(operator)))
        : Optional.empty();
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
    Diagnosis diagnosis = now.diagnose(pool.symptom());
    String summary = Cause.summary("pool " + pool.name(), "is " + pool.state(), "", diagnosis);
    addChain(
        Cause.of(summary, false, pool.symptom(), diagnosis)
            .withLinks(owner(pool).stream().toList(), List.of()),
        pool.name(),
        List.of(pool),
        nodes);
  }

  /** Adds a cause that leads from operators through a pool to nodes. */
  private void addChain(Cause found, String poolName, List<Pool> pending, List<Symptom> nodes) {
    List<Symptom> operators = found.operators();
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
                .anyMatch(operator -> holdsUp(operator.subject()));
    List<Symptom> poolSymptoms = pending.stream().map(Pool::symptom).toList();
    causes.add(
        new Cause(
            found.summary(),
            blocking,
            List.copyOf(operators),
            probable,
            poolSymptoms,
            nodes,
            found.objects(),
            found.root(),
            found.diagnosis()));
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
      addIfUnexplained(fault, state, fault.reason());
    }
    for (Subject operator : awaited) {
      Symptom progress = progress(operator);
      String state = progress.state();
      addIfUnexplained(
          progress, state.startsWith(Names.PROGRESSING) ? "is rolling out" : state, "");
    }
  }

  private void addIfUnexplained(Symptom symptom, String says, String detail) {
    Subject operator = symptom.subject();
    if (!explained.add(operator)) {
      return;
    }
    Diagnosis diagnosis = now.diagnose(symptom);
    // An operator that only says that pods are missing is explained by the pod that cannot run.
    Optional<Symptom> pod =
        now.failingPod(operator)
            .filter(
                any ->
                    diagnosis.detail().isEmpty()
                        || !diagnosis.says().isEmpty()
                        || diagnosis.follows().contains(Diagnosis.ANY_NODE));
    if (pod.isPresent()
        && (!diagnosis.follows().contains(Diagnosis.ANY_NODE)
            || causes.stream().noneMatch(CauseFinder::isNodeDown))) {
      Diagnosis ofPod = now.diagnose(pod.get());
      String summary =
          Cause.summary(
              operator.name() + " " + says + ": its pod " + pod.get().subject().name(),
              "cannot run",
              pod.get().reason(),
              ofPod);
      causes.add(
          Cause.of(summary, holdsUp(operator), pod.get(), ofPod)
              .withLinks(List.of(symptom), List.of(pod.get())));
    } else {
      causes.add(
          Cause.of(
              Cause.summary(operator.name(), says, detail, diagnosis),
              holdsUp(operator),
              symptom,
              diagnosis));
    }
  }

  /** Outside an upgrade the CVO names faulty operators too, and nothing waits on them. */
  private boolean holdsUp(Subject operator) {
    return awaited.contains(operator) && (running || controlPlaneDone);
  }

  /** Moves each cause that usually follows from another one that is there under that one. */
  private void foldConsequences() {
    Set<Symptom> faulty = new HashSet<>(faults);
    Set<String> present =
        causes.stream().flatMap(cause -> namesOf(cause, faulty)).collect(Collectors.toSet());
    for (int i = causes.size() - 1; i >= 0; i--) {
      Cause consequence = causes.get(i);
      List<String> follows = consequence.diagnosis().follows();
      if (follows.stream().noneMatch(present::contains)) {
        continue;
      }
      causes.stream()
          .filter(
              other ->
                  !other.equals(consequence) && namesOf(other, faulty).anyMatch(follows::contains))
          .findFirst()
          .ifPresent(
              cause -> {
                causes.set(causes.indexOf(cause), cause.withConsequence(consequence));
                causes.remove(consequence);
              });
    }
  }

  /** The names by which another cause may say that it follows from this one. */
  private static Stream<String> namesOf(Cause cause, Set<Symptom> faulty) {
    return Stream.of(
            isNodeDown(cause) ? Stream.of(Diagnosis.ANY_NODE) : Stream.<String>empty(),
            Stream.ofNullable(cause.diagnosis().id()),
            cause.chain().stream().filter(faulty::contains).map(link -> link.subject().name()))
        .flatMap(names -> names);
  }

  private static boolean isNodeDown(Cause cause) {
    return cause.root().state().equals(NodeProblems.NOT_READY);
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
    Optional<Symptom> reported = source != null ? Optional.empty() : reportedByCvo(operator);
    if (reported.isPresent()) {
      return reported.get();
    }
    String state =
        source == null
            ? "has no state on record"
            : now.is(operator, Names.UPDATED, Names.TRUE)
                ? "is still named by the CVO, though it is at the new version and reports no fault"
                : "has not reported the new version, and reports no progress and no fault";
    return now.symptom(operator, Names.PROGRESSING, Names.TRUE)
        .orElse(new Symptom(operator, state, now.since(operator, Names.CVO), "", "", source));
  }

  /** What the CVO's conditions or its log say of an operator. */
  private Optional<Symptom> reportedByCvo(Subject operator) {
    Stream<Symptom> conditions =
        Stream.of(Names.FAILING, Names.PROGRESSING)
            .flatMap(type -> now.symptom(Subject.CLUSTER_VERSION, type, Names.TRUE).stream());
    Stream<Symptom> logged =
        now.loggedErrors(Kind.CLUSTER_VERSION).stream()
            .map(
                error ->
                    new Symptom(error.subject(), "", null, "", error.message(), error.source()));
    return Stream.concat(conditions, logged)
        .flatMap(
            cvo ->
                CvoMessage.faultOf(operator.name(), cvo.message())
                    .map(
                        fault ->
                            new Symptom(
                                operator,
                                "is " + fault + ", the CVO says",
                                null,
                                "",
                                cvo.message(),
                                cvo.source()))
                    .stream())
        .findFirst();
  }
}
