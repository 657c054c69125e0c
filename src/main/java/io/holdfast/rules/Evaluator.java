package io.holdfast.rules;

import static java.util.Comparator.comparing;

import io.holdfast.recording.ContextIndex;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions for one subject of a recording. */
public final class Evaluator {
  private final Evaluation evaluation;
  private final Selector selector;
  private final Recording recording;
  private final History history;
  private final Truth capture;
  private final IdentityHashMap<Expr, Truth> cache = new IdentityHashMap<>();

  /**
   * A signal's state that is part of why an expression has its value.
   *
   * @param tally present if the state is that of a count, and not of a recorded signal
   */
  public record SignalState(
      Subject subject, String signal, Segment segment, @Nullable Tally tally) {
    public State state() {
      return segment.state();
    }
  }

  /** For expressions that have no count. */
  public Evaluator(Recording recording, History history, Span time) {
    this(new Evaluation(recording, time), history, Selector.EVERY_OPERATOR);
  }

  /** If the selected time ends before the capture, its last instant counts as the capture. */
  Evaluator(Evaluation evaluation, History history, Selector selector) {
    Span time = evaluation.time();
    this.evaluation = evaluation;
    this.selector = selector;
    this.recording = evaluation.recording();
    this.history = history;
    Truth own = history.windows().getOrDefault(Names.CAPTURE, Truth.constant(Truth.FALSE));
    int later = own.max(new Span(time.to(), Ticks.FOREVER));
    boolean known = later >= Truth.SURE || recording.watched().at(time.to() - 1) > 0;
    Truth moved =
        Truth.during(Span.tick(time.to() - 1))
            .and(history.exists())
            .atMost(known ? Truth.TRUE : Truth.UNKNOWN);
    boolean deletedSince =
        own.max() < Truth.POSSIBLE
            && time.to() < recording.end()
            && history.windows().containsKey(Names.CAPTURE);
    this.capture = later >= Truth.POSSIBLE || deletedSince ? moved : own;
  }

  public Tally tally(Expr.Count count) {
    return evaluation.tally(count, selector);
  }

  public Recording recording() {
    return recording;
  }

  public ContextIndex context() {
    return evaluation.context();
  }

  public History history() {
    return history;
  }

  public Truth truth(Expr expr) {
    Truth known = cache.get(expr);
    if (known == null) {
      known = compute(expr);
      cache.put(expr, known);
    }
    return known;
  }

  Truth window(String name) {
    return name.equals(Names.CAPTURE)
        ? capture
        : history.windows().getOrDefault(name, recording.window(name).truth());
  }

  public Signal signal(Expr.OfSignal test) {
    return test.subject() == null
        ? history.signal(test.signal())
        : recording.signal(test.subject(), test.signal());
  }

  /** The signals that an expression tests. A count is one signal. */
  public List<Signal> signals(Expr expr) {
    return expr.ownParts()
        .<Signal>mapMulti(
            (part, signals) -> {
              if (part instanceof Expr.OfSignal test) {
                signals.accept(signal(test));
              } else if (part instanceof Expr.Count count) {
                signals.accept(tally(count).signal());
              }
            })
        .toList();
  }

  /**
   * The states that decide an expression's value at a tick: one for each part that would give that
   * value by itself. An exception must cover them all.
   */
  public List<SignalState> decidingStates(Expr expr, long tick) {
    return states(expr, tick, false);
  }

  /** Every state that contributes to an expression's value at a tick. */
  public List<SignalState> contributingStates(Expr expr, long tick) {
    return states(expr, tick, true);
  }

  private List<SignalState> states(Expr expr, long tick, boolean all) {
    int grade = truth(expr).at(tick);
    if (expr instanceof Expr.OfSignal test) {
      Segment segment = signal(test).at(tick);
      Subject subject = test.subjectOr(history.subject());
      return segment == null
          ? List.of()
          : List.of(new SignalState(subject, test.signal(), segment, null));
    }
    if (expr instanceof Expr.Count count) {
      Segment segment = tally(count).signal().at(tick);
      return segment == null
          ? List.of()
          : List.of(
              new SignalState(history.subject(), count.function().label(), segment, tally(count)));
    }
    if (expr instanceof Expr.Not not) {
      return states(not.inner(), tick, all);
    }
    if (expr instanceof Expr.Compare compare) {
      return compare.children().stream()
          .flatMap(side -> states(side, tick, all).stream())
          .limit(all ? 2 : 1)
          .toList();
    }
    if (expr instanceof Expr.Latch latch) {
      return lastOpening(latch, tick)
          .map(opened -> states(latch.from(), opened, all))
          .orElse(List.of());
    }
    int needed = Math.min(Math.abs(grade), Truth.SURE);
    List<List<SignalState>> parts =
        expr.children().stream()
            .filter(part -> truth(part).at(tick) * Integer.signum(grade) >= needed)
            .map(part -> states(part, tick, all))
            .filter(states -> !states.isEmpty())
            .toList();
    if (all || (expr instanceof Expr.Or) == (grade > 0)) {
      return parts.size() == 1
          ? parts.get(0)
          : parts.stream().flatMap(List::stream).distinct().toList();
    }
    // All parts are needed, so the most informative one represents them.
    return parts.stream()
        .max(comparing(states -> states.get(0), byInformation()))
        .orElse(List.of());
  }

  private Comparator<SignalState> byInformation() {
    return comparing(
            (SignalState one) ->
                one.tally() == null
                    ? one.subject().equals(history.subject())
                    : history.subject().isAll())
        .thenComparing(one -> one.state().message() != null)
        .thenComparing(
            one -> !one.state().value().equals(recording.normal(one.subject(), one.signal())))
        .thenComparing(one -> Names.isCondition(one.signal()));
  }

  private Optional<Long> lastOpening(Expr.Latch latch, long tick) {
    Truth from = truth(latch.from());
    long at = tick;
    while (at > Ticks.BEGINNING && from.at(at) < Truth.HINT && truth(latch).at(at) >= Truth.HINT) {
      at = from.stepAt(at).from() - 1;
    }
    return from.at(at) >= Truth.HINT ? Optional.of(at) : Optional.empty();
  }

  private Signal values(Expr.Test side) {
    return side instanceof Expr.OfSignal test
        ? signal(test)
        : recording.facts().asSignal(((Expr.OfFact) side).key());
  }

  private Truth compute(Expr expr) {
    if (expr instanceof Expr.OfSignal test) {
      return signal(test).test(state -> test.comparison().test(test.field().of(state)));
    }
    if (expr instanceof Expr.OfFact test) {
      return recording.facts().test(test.key(), test.comparison()::test);
    }
    if (expr instanceof Expr.Compare compare) {
      return new ValueComparison(compare, values(compare.left()), values(compare.right())).truth();
    }
    if (expr instanceof Expr.Count count) {
      return tally(count).truth();
    }
    if (expr instanceof Expr.InWindow window) {
      return window(window.name());
    }
    if (expr instanceof Expr.Latch latch) {
      // Nothing can have happened to a subject before it was created.
      boolean own =
          latch.from().ownParts().anyMatch(Expr.OfSignal.class::isInstance)
              && latch.from().namedSubjects().findAny().isEmpty();
      return (own ? truth(latch.from()).and(history.exists()) : truth(latch.from()))
          .latchedUntil(truth(latch.until()));
    }
    if (expr instanceof Expr.Not not) {
      return truth(not.inner()).not();
    }
    return expr.children().stream()
        .map(this::truth)
        .reduce(expr instanceof Expr.And ? Truth::and : Truth::or)
        .orElseThrow();
  }
}
