package io.holdfast.explain;

import static java.util.Objects.requireNonNull;

import io.holdfast.explain.Explanation.Stage;
import io.holdfast.knowledge.ClusterKnowledge;
import io.holdfast.recording.CvoMessage;
import io.holdfast.recording.History;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the stages of an upgrade. Operators roll out in parallel, so the stages overlap. */
record TimeSpent(ClusterState now, Span upgrade) {
  /** Times are cut to seconds, so a new version can be recorded this long after the upgrade. */
  private static final long ROUNDING = Ticks.of(Duration.ofSeconds(1));

  TimeSpent {
    upgrade = upgrade.intersect(Span.before(now.at() + 1));
  }

  /**
   * The longest stages come first, and those of unknown length last, in the order of their ends.
   */
  List<Stage> stages() {
    List<Stage> stages = new ArrayList<>();
    now.subjects(Kind.CLUSTER_OPERATOR)
        .forEach(operator -> rollout(operator).ifPresent(stages::add));
    // Workers continue to update after the upgrade is reported as complete.
    Span untilNow = new Span(upgrade.from(), now.at() + 1);
    now.subjects(Kind.MACHINE_CONFIG_POOL)
        .forEach(pool -> firstTrue(pool, "Updating", untilNow).ifPresent(stages::add));
    Signal failing = now.recording().signal(Subject.CLUSTER_VERSION, Names.FAILING);
    for (Span span : failing.is(Names.TRUE).spans(Truth.SURE, upgrade)) {
      String note = "Failing: " + requireNonNull(failing.at(span.from())).state().messageOrEmpty();
      boolean open = span.to() > now.at();
      if (!span.length().isZero()) {
        stages.add(new Stage(Subject.CLUSTER_VERSION, note, span.from(), span.to(), open));
      }
    }
    stages.addAll(heldByDegraded());
    stages.sort(Comparator.comparing(TimeSpent::millis).reversed().thenComparingLong(Stage::to));
    return List.copyOf(stages);
  }

  /**
   * The spans in which the CVO waited only on operators that were at the new version and Degraded.
   */
  private List<Stage> heldByDegraded() {
    List<Subject> operators = now.subjects(Kind.CLUSTER_OPERATOR);
    List<Subject> degraded =
        operators.stream()
            .filter(
                operator -> is(operator, Names.CVO, CvoMessage.BLOCKED).max(upgrade) >= Truth.SURE)
            .toList();
    List<Stage> stages = new ArrayList<>();
    for (Subject operator : degraded) {
      Truth othersBusy =
          operators.stream()
              .filter(other -> !other.equals(operator))
              .map(
                  other ->
                      is(other, Names.PROGRESSING, Names.TRUE)
                          .and(is(other, Names.UPDATED, Names.FALSE))
                          .or(is(other, Names.AVAILABLE, Names.FALSE))
                          .or(is(other, Names.CVO, CvoMessage.WAITING))
                          .atLeast(Truth.SURE))
              .reduce(Truth.constant(Truth.FALSE), Truth::or);
      Truth alone =
          is(operator, Names.CVO, CvoMessage.BLOCKED)
              .and(is(operator, Names.DEGRADED, Names.TRUE))
              .and(is(operator, Names.UPDATED, Names.TRUE))
              .and(othersBusy.not());
      alone.spans(Truth.SURE, upgrade).stream()
          .filter(span -> !span.length().isZero())
          .forEach(
              span ->
                  stages.add(
                      new Stage(
                          operator,
                          "Degraded, and alone holding up the upgrade",
                          span.from(),
                          span.to(),
                          span.to() > now.at())));
    }
    return stages;
  }

  private Truth is(Subject subject, String signal, String value) {
    return now.recording().signal(subject, signal).is(value);
  }

  private static long millis(Stage stage) {
    return stage.length().map(Duration::toMillis).orElse(-1L);
  }

  /** The first Progressing=True, which ends instead at the new version if that is recorded. */
  private Optional<Stage> rollout(Subject operator) {
    History history = now.recording().history(operator);
    Truth updated = history.signal(Names.UPDATED).is(Names.TRUE);
    Optional<Long> reached =
        updated.spans(Truth.SURE, new Span(upgrade.from(), upgrade.to() + ROUNDING)).stream()
            .map(Span::from)
            .findFirst()
            .filter(at -> at > upgrade.from() && history.signal(Names.VERSION).at(at - 1) != null);
    Optional<Stage> progressing = firstTrue(operator, Names.PROGRESSING, upgrade);
    if (reached.isEmpty()) {
      return progressing;
    }
    Long from = progressing.map(Stage::from).filter(start -> start <= reached.get()).orElse(null);
    return Optional.of(new Stage(operator, "", from, reached.get(), false));
  }

  /** The first span in which a condition is True. */
  private Optional<Stage> firstTrue(Subject subject, String condition, Span within) {
    Truth busy = now.recording().signal(subject, condition).is(Names.TRUE);
    List<Span> spans = busy.spans(Truth.HINT, within);
    if (spans.isEmpty()) {
      return Optional.empty();
    }
    Span span = spans.get(0);
    // The CVO restarts in every upgrade, and is not scraped meanwhile.
    for (Span next : spans.subList(1, spans.size())) {
      Span gap = new Span(span.to(), next.from());
      if (busy.min(gap) < Truth.UNKNOWN
          || gap.longerThan(ClusterKnowledge.builtIn().samples().longestStep())) {
        break;
      }
      span = span.hull(next);
    }
    boolean startKnown = busy.at(span.from() - 1) < 0 || span.from() == within.from();
    boolean lengthKnown = busy.max(span) >= Truth.SURE && (startKnown || !span.length().isZero());
    // Between two samples that differ, nothing is known.
    boolean open =
        busy.min(
                new Span(
                    span.to(),
                    span.to() + Ticks.of(ClusterKnowledge.builtIn().samples().longestStep())))
            >= Truth.UNKNOWN;
    return Optional.of(new Stage(subject, "", lengthKnown ? span.from() : null, span.to(), open));
  }
}
