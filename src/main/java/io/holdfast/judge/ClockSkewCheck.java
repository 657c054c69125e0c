package io.holdfast.judge;

import io.holdfast.rules.Expr;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds violations that two files' clocks could have made up: the episode only just reaches into
 * the scope, and the edge that it crosses comes from another file.
 */
record ClockSkewCheck(CaseContext frame) {
  /** Why the overlap is weak; null if it is firm. */
  @Nullable String weakness(Span episode) {
    Expr scope = frame.ruleCase().scope();
    if (scope == null) {
      return null;
    }
    Truth during = frame.evaluator().truth(scope);
    long slack = Ticks.of(frame.slack());
    Span around =
        new Span(Math.max(Ticks.BEGINNING, episode.from() - 2 * slack), episode.to() + 2 * slack);
    for (Span stretch : during.spans(Truth.SURE, around)) {
      if (frame.scope().max(stretch.intersect(episode)) >= Truth.SURE) {
        boolean thinAtStart =
            !new Span(stretch.from(), episode.to()).longerThan(frame.slack())
                && frame.truth().at(episode.to()) <= -Truth.SURE
                && differ(files(scope, stretch.from()), files(frame.expr(), episode.to()));
        boolean thinAtEnd =
            !new Span(episode.from(), stretch.to()).longerThan(frame.slack())
                && during.at(stretch.to()) <= -Truth.SURE
                && differ(files(scope, stretch.to()), files(frame.expr(), episode.from()));
        if (!thinAtStart && !thinAtEnd) {
          return null;
        }
      }
    }
    return "the overlap is "
        + Durations.format(frame.slack())
        + " or less, and rests on the clocks of two files";
  }

  private static boolean differ(Set<String> some, Set<String> others) {
    return !some.isEmpty() && !others.isEmpty() && Collections.disjoint(some, others);
  }

  /** The files behind the parts of an expression that change at a tick. */
  private Set<String> files(Expr expr, long edge) {
    Set<String> files = new HashSet<>();
    for (Expr part : expr.all().toList()) {
      Truth truth = frame.evaluator().truth(part);
      if ((truth.at(edge) >= Truth.SURE) == (truth.at(edge - 1) >= Truth.SURE)) {
        continue;
      }
      if (part instanceof Expr.OfSignal test) {
        Optional.ofNullable(frame.evaluator().signal(test).at(edge))
            .ifPresent(segment -> files.add(segment.source().path()));
      } else if (part instanceof Expr.InWindow window) {
        frame.recording().window(window.name()).parts().stream()
            .filter(stretch -> stretch.span().from() == edge || stretch.span().to() == edge)
            .forEach(stretch -> files.add(stretch.source().path()));
      }
    }
    return files;
  }
}
