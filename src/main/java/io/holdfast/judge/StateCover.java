package io.holdfast.judge;

import com.google.re2j.Pattern;
import io.holdfast.judge.ExceptionMatcher.Leniency;
import io.holdfast.rules.Evaluator;
import io.holdfast.rules.Evaluator.SignalState;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Tally;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds when exceptions cover the states that give an expression its value, for one subject.
 *
 * @param exceptions those whose {@code shorterThan} the episode meets
 * @param used collects the exceptions that cover something
 */
record StateCover(
    Evaluator evaluator, List<Exemption> exceptions, Leniency leniency, Set<Exemption> used) {
  /** The parts of a span in which every deciding state is covered. */
  List<Span> covered(Expr expr, Span span) {
    List<Span> covered = new ArrayList<>();
    for (Span piece : Signal.split(span, evaluator.signals(expr))) {
      List<SignalState> states = evaluator.decidingStates(expr, piece.from());
      Truth all =
          Truth.during(
              states.isEmpty()
                  ? byExceptions(piece, one -> matches(one, new State("", "", "")))
                  : List.of(piece));
      for (SignalState one : states) {
        all =
            all.and(
                Truth.during(
                    one.tally() == null
                        ? byExceptions(piece, e -> matches(e, one.state()))
                        : ofCount(one.tally(), piece)));
      }
      covered.addAll(all.spans(Truth.SURE));
    }
    return covered;
  }

  /** The parts of a span that are covered whatever the state is. */
  List<Span> coveredInAnyState(Span span) {
    return byExceptions(span, one -> one.reason() == null && one.message() == null);
  }

  /** One exception may hold for the first part of a piece, and another for the rest. */
  private List<Span> byExceptions(Span piece, Predicate<Exemption> fits) {
    List<Exemption> matching =
        exceptions.stream()
            .filter(one -> one.isFor(evaluator.history().subject()) && fits.test(one))
            .toList();
    List<Span> covered = new ArrayList<>();
    long at = piece.from();
    while (at < piece.to()) {
      Span rest = new Span(at, piece.to());
      // Of those that begin first, one that lasts to the end is preferred.
      Optional<Map.Entry<Exemption, Span>> next =
          matching.stream()
              .flatMap(one -> holds(one, rest).limit(1).map(span -> Map.entry(one, span)))
              .min(
                  Comparator.comparingLong(
                          (Map.Entry<Exemption, Span> one) -> one.getValue().from())
                      .thenComparing(one -> one.getValue().to() < rest.to()));
      if (next.isEmpty()) {
        break;
      }
      used.add(next.get().getKey());
      covered.add(next.get().getValue());
      at = next.get().getValue().to();
    }
    return covered;
  }

  private Stream<Span> holds(Exemption exception, Span span) {
    return exception.during() == null
        ? Stream.of(span)
        : evaluator
            .truth(exception.during())
            .spans(leniency == Leniency.ALL ? Truth.POSSIBLE : Truth.SURE, span)
            .stream();
  }

  /**
   * A count is covered where it would not have its value without the subjects whose states are
   * covered.
   */
  private List<Span> ofCount(Tally tally, Span piece) {
    List<Span> whole = coveredInAnyState(piece);
    // In a rule on one subject, an exception names that subject and not those that are counted.
    if (Truth.during(whole).min(piece) > 0 || !evaluator.history().subject().isAll()) {
      return whole;
    }
    Tally.Cause cause = tally.causeAt(piece.from());
    int grade = leniency == Leniency.NONE ? Truth.POSSIBLE : Truth.SURE;

    List<Truth> excused = new ArrayList<>();
    for (Tally.Member member : tally.behind(cause, piece, grade, Integer.MAX_VALUE)) {
      if (exceptions.stream().noneMatch(one -> one.isFor(member.subject()))) {
        continue;
      }
      StateCover cover = new StateCover(member.evaluator(), exceptions, leniency, used);
      Truth side = cause.sign() > 0 ? member.counts() : member.counts().not();
      List<Span> spans = new ArrayList<>();
      side.spans(Truth.SURE, piece)
          .forEach(part -> spans.addAll(cover.covered(tally.count().counted(), part)));
      side.uncertain()
          .spans(Truth.SURE, piece)
          .forEach(part -> spans.addAll(cover.coveredInAnyState(part)));
      excused.add(Truth.during(spans));
    }
    List<Span> covered = new ArrayList<>(whole);
    covered.addAll(tally.stillCaused(cause, piece, grade, excused).not().spans(Truth.SURE, piece));
    return covered;
  }

  private boolean matches(Exemption exception, State state) {
    return matches(exception.reason(), Expr.Field.REASON.of(state), true)
        && matches(exception.message(), Expr.Field.MESSAGE.of(state), false);
  }

  private boolean matches(@Nullable Pattern pattern, @Nullable String text, boolean whole) {
    if (pattern == null || text == null) {
      return pattern == null || leniency == Leniency.ALL;
    }
    return whole ? pattern.matches(text) : pattern.matcher(text).find();
  }
}
