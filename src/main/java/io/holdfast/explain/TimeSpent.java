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
import java.util.Objects;
import java.util.Optional;

/** Finds where an upgrade's time went. Operators roll out side by side, so the parts overlap. */
record TimeSpent(ClusterState now, Span upgrade) {
  /** The longest first, and then those of which only the end is known, in order. */
  List<Stage> stages() {
    List<Stage> stages = new ArrayList<>();
    now.all(Kind.CLUSTER_OPERATOR).forEach(operator -> rollout(operator).ifPresent(stages::add));
    // Workers go on after the upgrade is called complete.
    Span andAfter = new Span(upgrade.from(), now.at() + 1);
    now.all(Kind.MACHINE_CONFIG_POOL)
        .forEach(pool -> firstSpell(pool, "Updating", andAfter).ifPresent(stages::add));
    Signal failing = now.recording().signal(Subject.CLUSTER_VERSION, Names.FAILING);
    for (Span spell : failing.is(Names.TRUE).spans(Truth.SURE, upgrade)) {
      String message =
          Objects.toString(requireNonNull(failing.at(spell.from())).state().message(), "");
      if (!spell.length().isZero()) {
        stages.add(
            new Stage(
                Subject.CLUSTER_VERSION,
                "Failing: " + message,
                spell.from(),
                spell.to(),
                spell.to() > now.at()));
      }
    }
    stages.sort(
        Comparator.comparing(
                (Stage stage) -> stage.length().map(Duration::negated).orElse(Duration.ofDays(1)))
            .thenComparingLong(Stage::to));
    return List.copyOf(stages);
  }

  /**
   * From an operator's first progress to its new version; without that, its first spell of
   * progress.
   */
  private Optional<Stage> rollout(History operator) {
    Signal version = operator.signal(Names.VERSION);
    Optional<Long> reached =
        operator
            .signal(Names.UPDATED)
            .is(Names.TRUE)
            .spans(
                Truth.SURE,
                new Span(upgrade.from(), upgrade.to() + Ticks.of(Duration.ofSeconds(1))))
            .stream()
            .map(Span::from)
            .findFirst()
            .filter(at -> at > upgrade.from() && version.at(at - 1) != null);
    Optional<Stage> spell = firstSpell(operator, Names.PROGRESSING, upgrade);
    if (reached.isEmpty()) {
      return spell;
    }
    Long from = spell.map(Stage::from).filter(start -> start <= reached.get()).orElse(null);
    return Optional.of(new Stage(operator.subject(), "", from, reached.get(), false));
  }

  private Optional<Stage> firstSpell(History subject, String condition, Span within) {
    Truth busy = subject.signal(condition).is(Names.TRUE);
    return busy.spans(Truth.HINT, within).stream()
        .findFirst()
        .map(
            spell -> {
              boolean startKnown = busy.at(spell.from() - 1) < 0 || spell.from() == within.from();
              boolean lengthKnown =
                  busy.max(spell) >= Truth.SURE && (startKnown || !spell.length().isZero());
              return new Stage(
                  subject.subject(),
                  "",
                  lengthKnown ? spell.from() : null,
                  spell.to(),
                  busy.at(spell.to()) >= Truth.UNKNOWN);
            });
  }
}
