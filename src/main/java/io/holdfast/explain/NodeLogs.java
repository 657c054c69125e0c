package io.holdfast.explain;

import io.holdfast.evidence.Observation.LoggedError;
import io.holdfast.evidence.Observation.NodeStep;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.explain.NodeProblems.Problem;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Subject;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Adds to the nodes' problems what the machine-config logs show: the pod that blocks a drain, and
 * its budget.
 */
record NodeLogs(ClusterState now) {
  private static final String UNNAMED = "(unnamed)";

  /** A line of the daemon's log does not name its node. */
  static String nameOf(Subject node) {
    return node.name().equals(UNNAMED) ? "a node" : node.displayName();
  }

  /** {@code problems} has each node's problem under its name. */
  void addTo(Map<String, Problem> problems) {
    for (LoggedError error : now.loggedErrors(Kind.NODE)) {
      // A dump's Node objects have the same message, with the node's name.
      if (!error.gathered()
          && problems.values().stream()
              .noneMatch(known -> known.node().message().contains(error.message()))) {
        Subject node = nodeOf(error, problems, Problem::broken);
        put(
            problems,
            new Symptom(
                node, NodeProblems.CANNOT_UPDATE, null, "", error.message(), error.source()),
            List.of());
      }
    }
    Map<Subject, List<LoggedError>> byNode =
        now.loggedErrors(Kind.POD).stream()
            .collect(
                Collectors.groupingBy(
                    error -> nodeOf(error, problems, this::isDraining),
                    TreeMap::new,
                    Collectors.toList()));
    byNode.forEach((node, errors) -> addEvictions(node, errors, problems));
    problems.replaceAll(
        (name, problem) ->
            problem.broken() && problem.blockers().isEmpty() && isDraining(problem)
                ? new Problem(problem.node(), problem.pool(), true, suspectBudgets())
                : problem);
  }

  /** The node that the line names, or else the first that fits. */
  private static Subject nodeOf(
      LoggedError error, Map<String, Problem> problems, Predicate<Problem> fits) {
    return !error.node().isEmpty()
        ? Subject.of(Kind.NODE, error.node())
        : problems.values().stream()
            .filter(fits)
            .map(problem -> problem.node().subject())
            .findFirst()
            .orElse(Subject.of(Kind.NODE, UNNAMED));
  }

  private boolean isDraining(Problem problem) {
    return problem.broken()
        ? problem.node().message().contains("drain")
        : now.is(problem.node().subject(), Names.UPDATE, NodeStep.DRAIN);
  }

  private void addEvictions(Subject node, List<LoggedError> errors, Map<String, Problem> problems) {
    Problem known = problems.get(node.name());
    boolean draining = known != null && isDraining(known);
    List<LoggedError> counted =
        errors.stream()
            .filter(
                error ->
                    (known != null && draining && known.broken())
                        || (error.lasting() && (draining || !error.gathered())))
            .toList();
    if (!counted.isEmpty()) {
      List<Symptom> blockers =
          counted.stream()
              .flatMap(
                  error ->
                      Stream.concat(
                          Stream.of(
                              new Symptom(
                                  error.subject(),
                                  "does not leave the node",
                                  null,
                                  "",
                                  error.message(),
                                  error.source())),
                          budgetsOf(error)))
              .distinct()
              .toList();
      LoggedError first = counted.get(0);
      put(
          problems,
          new Symptom(
              node,
              NodeProblems.CANNOT_UPDATE,
              known == null ? null : known.node().since(),
              "",
              first.message(),
              first.source()),
          blockers);
    }
  }

  /**
   * Pods' labels are not known, so a budget is sure only if it is the only one that allows no
   * eviction.
   */
  private Stream<Symptom> budgetsOf(LoggedError error) {
    List<Symptom> budgets =
        exhaustedBudgets()
            .filter(
                budget ->
                    error.message().contains("when evicting")
                        && budget.subject().namespace().equals(error.subject().namespace()))
            .toList();
    return budgets.stream().map(budget -> budgets.size() == 1 ? budget : asSuspect(budget));
  }

  private static Symptom asSuspect(Symptom budget) {
    return budget.withState("may be the cause: it " + budget.state());
  }

  private static void put(Map<String, Problem> problems, Symptom node, List<Symptom> blockers) {
    Problem known = problems.get(node.subject().name());
    problems.put(
        node.subject().name(),
        new Problem(node, known == null ? "" : known.pool(), true, blockers));
  }

  /**
   * With no log, the suspects are the budgets that allow no eviction though all their pods are
   * healthy.
   */
  private List<Symptom> suspectBudgets() {
    return exhaustedBudgets()
        .filter(
            budget ->
                count(budget.subject(), "currentHealthy")
                    .equals(count(budget.subject(), "expectedPods")))
        .map(NodeLogs::asSuspect)
        .toList();
  }

  private Stream<Symptom> exhaustedBudgets() {
    return now.subjects(Kind.POD_DISRUPTION_BUDGET).stream()
        .filter(budget -> !count(budget, "expectedPods").equals("0"))
        .flatMap(budget -> now.symptom(budget, "disruptionsAllowed", "0").stream())
        .map(
            budget ->
                new Symptom(
                    budget.subject(),
                    "allows no eviction, with %s of %s pods healthy and %s needed"
                        .formatted(
                            count(budget.subject(), "currentHealthy"),
                            count(budget.subject(), "expectedPods"),
                            count(budget.subject(), "desiredHealthy")),
                    null,
                    "",
                    "",
                    budget.source()));
  }

  private String count(Subject budget, String field) {
    return now.state(budget, field)
        .map(Segment::value)
        .filter(value -> !value.equals(Names.ABSENT))
        .orElse("?");
  }
}
