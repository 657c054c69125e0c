package io.holdfast.explain;

import io.holdfast.diagnosis.KnownCauses;
import io.holdfast.evidence.Observation.LoggedError;
import io.holdfast.explain.Explanation.Operators;
import io.holdfast.explain.Explanation.Pool;
import io.holdfast.explain.Explanation.Status;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.explain.Explanation.Wait;
import io.holdfast.recording.CvoMessage;
import io.holdfast.recording.Facts;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Upgrade;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what an upgrade waits on, since when and why, and where it spent its time. */
public final class Explainer {
  private final ClusterState now;
  private final @Nullable Upgrade upgrade;

  private Explainer(ClusterState now, @Nullable Upgrade upgrade) {
    this.now = now;
    this.upgrade = upgrade;
  }

  /** Explains the last upgrade in a span, as of the span's end or of the upgrade's failure. */
  public static Explanation explain(Recording recording, Span time, KnownCauses knownCauses) {
    Upgrade upgrade =
        recording.upgrades().stream()
            .filter(one -> one.span().overlaps(time))
            .reduce((earlier, later) -> later)
            .orElse(null);
    long end =
        upgrade != null && upgrade.result() == Upgrade.Result.FAILED
            ? upgrade.span().to()
            : recording.end();
    long at = Math.max(Ticks.BEGINNING, Math.min(end, time.to()) - 1);
    return new Explainer(new ClusterState(recording, at, knownCauses), upgrade).explanation();
  }

  private Explanation explanation() {
    List<Pool> pools = new Pools(now).find();
    Status status = status(pools);
    boolean running = status == Status.UPGRADING || status == Status.FAILED;
    // A move to another architecture keeps the version, which then shows no progress.
    boolean sameVersion =
        upgrade != null
            && upgrade.toVersion() != null
            && upgrade.toVersion().equals(upgrade.fromVersion());
    Operators operators = operators(!(running && sameVersion));
    List<Symptom> cvo = cvoConditions();
    List<Wait> named = waits(cvo);
    List<Wait> waits = named.stream().filter(wait -> !hasRecovered(wait, running)).toList();
    Set<Subject> awaited =
        waits.stream().map(Wait::operator).collect(Collectors.toCollection(TreeSet::new));
    // If the CVO names no operator, it waits on all that are progressing. It always waits on nodes.
    operators.behind().stream()
        .filter(operator -> named.isEmpty() || operator.equals(now.nodeKnowledge().operator()))
        .filter(operator -> running && now.is(operator, Names.PROGRESSING, Names.TRUE))
        .forEach(awaited::add);
    Map<String, String> facts = now.recording().facts().overall();
    boolean single = now.recording().upgrades().size() == 1;
    return new Explanation(
        now.recording(),
        status,
        upgrade,
        upgrade == null ? null : single ? facts.get(Facts.FROM_VERSION) : upgrade.fromVersion(),
        upgrade == null || single
            ? facts.getOrDefault(Facts.TO_VERSION, facts.get(Facts.RELEASE))
            : upgrade.toVersion(),
        now.at(),
        operators,
        waits,
        named.stream().filter(wait -> !waits.contains(wait)).map(Wait::operator).toList(),
        cvo.stream().findFirst().orElse(null),
        new CauseFinder(now, awaited, pools, status).find(),
        pools,
        upgrade == null ? List.of() : new TimeSpent(now, upgrade.span()).stages());
  }

  private Status status(List<Pool> pools) {
    if (upgrade == null) {
      return !now.recording().subjects().isEmpty()
              && now.recording().window(Names.UPGRADE).truth().at(now.at()) < 0
          ? Status.NO_UPGRADE
          : Status.UNKNOWN;
    }
    if (upgrade.span().to() > now.at() + 1 || upgrade.result() == Upgrade.Result.RUNNING) {
      return Status.UPGRADING;
    }
    if (upgrade.result() == Upgrade.Result.COMPLETED) {
      return pools.stream().anyMatch(Pool::isPending) ? Status.NODES_PENDING : Status.FINISHED;
    }
    return upgrade.result() == Upgrade.Result.FAILED
        ? Status.FAILED
        : upgrade.open() ? Status.UPGRADING : Status.UNKNOWN;
  }

  private Operators operators(boolean versionChanges) {
    Function<Subject, String> updated =
        operator -> now.state(operator, Names.UPDATED).map(Segment::value).orElse(Names.UNKNOWN);
    Map<String, List<Subject>> byValue =
        now.subjects(Kind.CLUSTER_OPERATOR).stream()
            .collect(Collectors.groupingBy(versionChanges ? updated : any -> Names.UNKNOWN));
    return new Operators(
        byValue.getOrDefault(Names.TRUE, List.of()),
        byValue.getOrDefault(Names.FALSE, List.of()),
        byValue.getOrDefault(Names.UNKNOWN, List.of()));
  }

  private List<Symptom> cvoConditions() {
    return Stream.of(
            now.symptom(Subject.CLUSTER_VERSION, Names.FAILING, Names.TRUE, Names.UNKNOWN),
            now.symptom(Subject.CLUSTER_VERSION, Names.PROGRESSING, Names.TRUE))
        .flatMap(Optional::stream)
        .toList();
  }

  /**
   * The operators that the CVO names. An old monitor keeps only the CVO's first message, so an
   * operator that has since finished is left out.
   */
  private List<Wait> waits(List<Symptom> cvo) {
    Stream<String> logged =
        now.loggedErrors(Kind.CLUSTER_VERSION).stream()
            .filter(error -> !error.gathered())
            .map(LoggedError::message);
    return CvoMessage.operatorStates(
            Stream.concat(cvo.stream().map(Symptom::message), logged).toList())
        .entrySet()
        .stream()
        .map(named -> waitOn(Subject.operator(named.getKey()), named.getValue()))
        .filter(wait -> !isStale(wait))
        .sorted(Comparator.comparing(Wait::operator))
        .toList();
  }

  private Wait waitOn(Subject operator, String cvoState) {
    return new Wait(operator, cvoState, now.since(operator, Names.CVO));
  }

  /**
   * The CVO rewrites its message only every few minutes, so it may still blame a healthy operator.
   */
  private boolean hasRecovered(Wait wait, boolean running) {
    Subject operator = wait.operator();
    return wait.cvoState().equals(CvoMessage.BLOCKED)
        && now.is(operator, Names.AVAILABLE, Names.TRUE)
        && now.is(operator, Names.DEGRADED, Names.FALSE)
        && (!running || now.is(operator, Names.UPDATED, Names.TRUE));
  }

  private boolean isStale(Wait wait) {
    return wait.since() != null
        && wait.cvoState().equals(CvoMessage.WAITING)
        && now.is(wait.operator(), Names.UPDATED, Names.TRUE);
  }
}
