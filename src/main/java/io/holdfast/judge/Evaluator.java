package io.holdfast.judge;

import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.rules.Expr;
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
import java.util.Objects;
import java.util.Optional;

/** Evaluates expressions for one subject of a recording. */
final class Evaluator {
  private final Recording recording;
  private final History history;
  private final Truth capture;
  private final IdentityHashMap<Expr, Truth> cache = new IdentityHashMap<>();

  /** A signal's state that is part of why an expression has its value. */
  record SignalState(Subject subject, String signal, Segment segment) {
    State state() {
      return segment.state();
    }
  }

  /** {@code time} is what the user asks about. If it ends before the capture, so does that. */
  Evaluator(Recording recording, History history, Span time) {
    this.recording = recording;
    this.history = history;
    Truth own = history.windows().getOrDefault(Names.CAPTURE, Truth.constant(Truth.FALSE));
    int later = own.max(new Span(time.to(), Ticks.FOREVER));
    boolean known = later >= Truth.SURE || recording.watched().at(time.to() - 1) > 0;
    Truth moved =
        Truth.during(Span.tick(time.to() - 1))
            .and(history.alive())
            .atMost(known ? Truth.TRUE : Truth.UNKNOWN);
    boolean deletedSince =
        own.max() < Truth.POSSIBLE
            && time.to() < recording.end()
            && history.windows().containsKey(Names.CAPTURE);
    this.capture = later >= Truth.POSSIBLE || deletedSince ? moved : own;
  }

  Recording recording() {
    return recording;
  }

  History history() {
    return history;
  }

  Truth truth(Expr expr) {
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

  Signal signal(Expr.OfSignal test) {
    return test.subject() == null
        ? history.signal(test.signal())
        : recording.signal(test.subject(), test.signal());
  }

  List<Signal> signals(Expr expr) {
    return expr.signalTests().map(this::signal).toList();
  }

  /**
   * Why an expression has its value at a tick: one cause for each way in which it would have that
   * value without the others. An exception must cover them all.
   */
  List<SignalState> causes(Expr expr, long tick) {
    return causes(expr, tick, false);
  }

  /** Every state that has a share in an expression's value at a tick. */
  List<SignalState> contributors(Expr expr, long tick) {
    return causes(expr, tick, true);
  }

  private List<SignalState> causes(Expr expr, long tick, boolean all) {
    int grade = truth(expr).at(tick);
    if (expr instanceof Expr.OfSignal test) {
      Segment segment = signal(test).at(tick);
      Subject subject = Objects.requireNonNullElse(test.subject(), history.subject());
      return segment == null
          ? List.of()
          : List.of(new SignalState(subject, test.signal(), segment));
    }
    if (expr instanceof Expr.Not not) {
      return causes(not.inner(), tick, all);
    }
    if (expr instanceof Expr.Latch latch) {
      return lastOpening(latch, tick)
          .map(opened -> causes(latch.from(), opened, all))
          .orElse(List.of());
    }
    int needed = Math.min(Math.abs(grade), Truth.SURE);
    List<List<SignalState>> parts =
        expr.children().stream()
            .filter(part -> truth(part).at(tick) * Integer.signum(grade) >= needed)
            .map(part -> causes(part, tick, all))
            .filter(causes -> !causes.isEmpty())
            .toList();
    if (all || (expr instanceof Expr.Or) == (grade > 0)) {
      return parts.size() == 1
          ? parts.get(0)
          : parts.stream().flatMap(List::stream).distinct().toList();
    }
    // All parts are needed. The one that tells most stands for them.
    return parts.stream()
        .min(Comparator.comparingInt(causes -> -telling(causes.get(0))))
        .orElse(List.of());
  }

  private int telling(SignalState cause) {
    return (cause.subject().equals(history.subject()) ? 8 : 0)
        + (cause.state().message() == null ? 0 : 4)
        + (cause.state().value().equals(recording.normal(cause.subject(), cause.signal())) ? 0 : 2)
        + (Names.isCondition(cause.signal()) ? 1 : 0);
  }

  private Optional<Long> lastOpening(Expr.Latch latch, long tick) {
    Truth from = truth(latch.from());
    long at = tick;
    while (at > Ticks.BEGINNING && from.at(at) < Truth.HINT && truth(latch).at(at) >= Truth.HINT) {
      at = from.stepAt(at).from() - 1;
    }
    return from.at(at) >= Truth.HINT ? Optional.of(at) : Optional.empty();
  }

  private Truth compute(Expr expr) {
    if (expr instanceof Expr.OfSignal test) {
      return signal(test).test(state -> test.comparison().test(test.field().of(state)));
    }
    if (expr instanceof Expr.OfFact test) {
      return recording.facts().test(test.key(), test.comparison()::test);
    }
    if (expr instanceof Expr.InWindow window) {
      return window(window.name());
    }
    if (expr instanceof Expr.Latch latch) {
      // Nothing can have happened to a subject before it was created.
      boolean own =
          latch.from().signalTests().findAny().isPresent()
              && latch.from().signalTests().allMatch(test -> test.subject() == null);
      return (own ? truth(latch.from()).and(history.alive()) : truth(latch.from()))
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
