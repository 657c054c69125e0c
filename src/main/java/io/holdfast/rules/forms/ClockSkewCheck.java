package io.holdfast.rules.forms;

import io.holdfast.recording.Window;
import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Expr;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds violations that skew between two files' clocks could explain: the episode barely overlaps
 * the scope, and the edge of the scope comes from another file.
 */
record ClockSkewCheck(CaseContext context) {
  /** Why the overlap can only warn; null if clock skew cannot explain it. */
  @Nullable String warningReason(Span episode) {
    Expr scope = context.ruleCase().scope();
    if (scope == null) {
      return null;
    }
    Expr expr = context.form().expr();
    Duration skew = context.clockSkew();
    Truth during = context.evaluator().truth(scope);
    long margin = 2 * Ticks.of(skew);
    Span around =
        new Span(Math.max(Ticks.BEGINNING, episode.from() - margin), episode.to() + margin);
    for (Span span : during.spans(Truth.SURE, around)) {
      if (context.scope().max(span.intersect(episode)) >= Truth.SURE) {
        boolean barelyAtStart =
            !new Span(span.from(), episode.to()).longerThan(skew)
                && context.truth().at(episode.to()) <= -Truth.SURE
                && differ(files(scope, span.from()), files(expr, episode.to()));
        boolean barelyAtEnd =
            !new Span(episode.from(), span.to()).longerThan(skew)
                && during.at(span.to()) <= -Truth.SURE
                && differ(files(scope, span.to()), files(expr, episode.from()));
        if (!barelyAtStart && !barelyAtEnd) {
          return null;
        }
      }
    }
    return "the overlap is "
        + Durations.format(skew)
        + " or less, and rests on the clocks of two files";
  }

  private static boolean differ(Set<String> some, Set<String> others) {
    return !some.isEmpty() && !others.isEmpty() && Collections.disjoint(some, others);
  }

  /** The files behind the parts of an expression that change at a tick. */
  private Set<String> files(Expr expr, long edge) {
    Set<String> files = new HashSet<>();
    for (Expr part : expr.ownParts().toList()) {
      Truth truth = context.evaluator().truth(part);
      if ((truth.at(edge) >= Truth.SURE) == (truth.at(edge - 1) >= Truth.SURE)) {
        continue;
      }
      if (part instanceof Expr.OfSignal test) {
        Optional.ofNullable(context.evaluator().signal(test).at(edge))
            .ifPresent(segment -> files.add(segment.source().path()));
      } else if (part instanceof Expr.InWindow window) {
        for (Window.Part period : context.recording().window(window.name()).parts()) {
          if (period.span().from() == edge || period.span().to() == edge) {
            files.add(period.source().path());
          }
        }
      }
    }
    return files;
  }
}
