package io.holdfast.explain;

import static java.util.Objects.requireNonNull;

import io.holdfast.explain.Explanation.Stage;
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
    stages.sort(Comparator.comparing(TimeSpent::millis).reversed().thenComparingLong(Stage::to));
    return List.copyOf(stages);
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
    boolean startKnown = busy.at(span.from() - 1) < 0 || span.from() == within.from();
    boolean lengthKnown = busy.max(span) >= Truth.SURE && (startKnown || !span.length().isZero());
    boolean open = busy.at(span.to()) >= Truth.UNKNOWN;
    return Optional.of(new Stage(subject, "", lengthKnown ? span.from() : null, span.to(), open));
  }
}
