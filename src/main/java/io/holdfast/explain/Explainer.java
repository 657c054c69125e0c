package io.holdfast.explain;

import io.holdfast.explain.Explanation.Operators;
import io.holdfast.explain.Explanation.Pool;
import io.holdfast.explain.Explanation.Status;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.explain.Explanation.Wait;
import io.holdfast.recording.CvoMessage;
import io.holdfast.recording.Facts;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Upgrade;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells what an upgrade waits on, since when and why, or else where its time went. */
public final class Explainer {
  private final ClusterState now;
  private final @Nullable Upgrade upgrade;

  private Explainer(ClusterState now, @Nullable Upgrade upgrade) {
    this.now = now;
    this.upgrade = upgrade;
  }

  /** Explains the last upgrade in the time, as of that time's end or of the upgrade's failure. */
  public static Explanation explain(Recording recording, Span time) {
    Upgrade upgrade =
        recording.upgrades().stream()
            .filter(one -> one.span().overlaps(time))
            .reduce((earlier, later) -> later)
            .orElse(null);
    long end =
        upgrade != null && upgrade.result() == Upgrade.Result.FAILED
            ? upgrade.span().to()
            : recording.end();
    return new Explainer(
            new ClusterState(recording, Math.max(Ticks.BEGINNING, Math.min(end, time.to()) - 1)),
            upgrade)
        .explanation();
  }

  private Explanation explanation() {
    List<Pool> pools = new Pools(now).find();
    Status status = status(pools);
    boolean running = status == Status.UPGRADING || status == Status.FAILED;
    // A move to another architecture keeps the version, which then shows no progress.
    Operators operators =
        operators(
            !running
                || upgrade == null
                || upgrade.toVersion() == null
                || !upgrade.toVersion().equals(upgrade.fromVersion()));
    List<Wait> waits = waits();
    Set<Subject> awaited =
        waits.stream().map(Wait::operator).collect(Collectors.toCollection(TreeSet::new));
    // Where the CVO names nobody, it waits on those that are under way. Nodes it always waits for.
    operators.behind().stream()
        .filter(
            operator ->
                waits.isEmpty() || operator.equals(now.recording().knowledge().nodes().operator()))
        .filter(operator -> running && now.is(operator, Names.PROGRESSING, Names.TRUE))
        .forEach(awaited::add);
    Map<String, String> facts = now.recording().facts().overall();
    boolean only = upgrade == null || now.recording().upgrades().size() == 1;
    return new Explanation(
        now.recording(),
        status,
        upgrade,
        upgrade == null ? null : only ? facts.get(Facts.FROM_VERSION) : upgrade.fromVersion(),
        upgrade == null || only
            ? facts.getOrDefault(Facts.TO_VERSION, facts.get(Facts.RELEASE))
            : upgrade.toVersion(),
        now.at(),
        operators,
        waits,
        ownWords().stream().findFirst().orElse(null),
        new CauseFinder(now, awaited, pools, status == Status.NODES_PENDING).find(),
        pools,
        upgrade == null
            ? List.of()
            : new TimeSpent(now, upgrade.span().intersect(new Span(Ticks.BEGINNING, now.at() + 1)))
                .stages());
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

  private Operators operators(boolean versionsTell) {
    Map<String, List<Subject>> byValue =
        now.all(Kind.CLUSTER_OPERATOR).stream()
            .map(History::subject)
            .collect(
                Collectors.groupingBy(
                    operator ->
                        now.state(operator, Names.UPDATED)
                            .filter(segment -> versionsTell)
                            .map(Segment::value)
                            .orElse(Names.UNKNOWN)));
    return new Operators(
        byValue.getOrDefault(Names.TRUE, List.of()),
        byValue.getOrDefault(Names.FALSE, List.of()),
        byValue.getOrDefault(Names.UNKNOWN, List.of()));
  }

  private List<Symptom> ownWords() {
    return Stream.of(
            now.symptom(Subject.CLUSTER_VERSION, Names.FAILING, Names.TRUE, Names.UNKNOWN),
            now.symptom(Subject.CLUSTER_VERSION, Names.PROGRESSING, Names.TRUE))
        .flatMap(Optional::stream)
        .toList();
  }

  /** An old monitor keeps the CVO's first message, which may name an operator that is long done. */
  private List<Wait> waits() {
    List<Symptom> words = ownWords();
    List<Wait> waits = new ArrayList<>();
    CvoMessage.named(words.stream().map(Symptom::message).toList())
        .forEach(
            (name, word) -> {
              Subject operator = Subject.operator(name);
              Long since = now.since(operator, Names.CVO);
              boolean stale =
                  since != null
                      && word.equals(CvoMessage.WAITING)
                      && now.is(operator, Names.UPDATED, Names.TRUE);
              if (!stale) {
                waits.add(new Wait(operator, word, since));
              }
            });
    waits.sort(Comparator.comparing(Wait::operator));
    return List.copyOf(waits);
  }
}
