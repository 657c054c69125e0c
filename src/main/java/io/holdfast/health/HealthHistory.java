package io.holdfast.health;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.rules.Evaluator;
import io.holdfast.rules.Expr;
import io.holdfast.rules.KindDeclaration.Level;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Ticks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Goes through one object's history, and builds {@code health}, {@code down} and {@code
 * unreadyTooLong}.
 */
final class HealthHistory {
  private final Recording recording;
  private final History history;
  private final Conventions conventions;
  private final DeclaredHealth declared;
  private final Evaluator evaluator;
  private final Map<String, Signal> recorded = new TreeMap<>();

  /** The signals without which health cannot be told. */
  private final Set<String> needed = new HashSet<>();

  /** For each signal, when each of its values began. */
  private final Map<String, NavigableSet<Long>> valueStarts = new HashMap<>();

  private final List<Segment> health = new ArrayList<>();
  private final List<Segment> down = new ArrayList<>();
  private final List<Segment> unreadyTooLong = new ArrayList<>();
  private boolean wasHealthy;

  HealthHistory(
      Recording recording, History history, Conventions conventions, DeclaredHealth declared) {
    this.recording = recording;
    this.history = history;
    this.conventions = conventions;
    this.declared = declared;
    this.evaluator = new Evaluator(recording, history, Span.ALWAYS);
    Set<String> inDeclaration =
        declared
            .expressions()
            .flatMap(Expr::signalTests)
            .map(Expr.OfSignal::signal)
            .collect(Collectors.toSet());
    history
        .signals()
        .forEach(
            (name, signal) -> {
              if (!Names.isDerived(name) && !signal.segments().isEmpty()) {
                recorded.put(name, signal);
                if (conventions.dependsOn(name) || inDeclaration.contains(name)) {
                  needed.add(name);
                }
              }
            });
  }

  History withHealth() {
    List<Signal> inputs =
        Stream.concat(
                recorded.values().stream(),
                declared.expressions().flatMap(expr -> evaluator.signals(expr).stream()))
            .toList();
    // A new object has no status at first.
    Long blankSince = null;
    for (Span piece : Signal.split(Span.before(recording.end()), inputs)) {
      Map<String, State> now = statesAt(piece.from());
      if (now.isEmpty()) {
        continue;
      }
      List<String> unknown = needed.stream().filter(name -> !now.containsKey(name)).toList();
      Assessment found =
          declared.assess(evaluator, piece.from(), conventions.assess(now)).orElse(null);
      if (found == null) {
        boolean blank =
            health.isEmpty()
                && unknown.isEmpty()
                && now.entrySet().stream()
                    .allMatch(
                        one ->
                            one.getValue().value().equals(Names.ABSENT)
                                || !conventions.dependsOn(one.getKey()));
        blankSince = blank ? Objects.requireNonNullElse(blankSince, piece.from()) : null;
      } else if (unknown.isEmpty()
          || (found.level() == Level.UNHEALTHY && unknown.stream().noneMatch(Names::isField))) {
        Segment cause = causeOf(found, piece);
        if (blankSince != null) {
          add(
              new Segment(
                  new Span(blankSince, piece.from()),
                  new State(Names.PROGRESSING, "", "it has no status yet"),
                  Basis.INFERRED,
                  cause.source()),
              false,
              false);
          blankSince = null;
        }
        addEarlier(found, cause, piece.from());
        addPiece(found, cause, piece, cause.basis());
      }
    }
    if (health.isEmpty() && needed.stream().allMatch(Names.STALE::equals)) {
      // An object that says nothing of its health is not unready.
      unreadyTooLong.add(
          new Segment(
              Span.before(recording.end()),
              State.of(Names.FALSE),
              Basis.INFERRED,
              FileLocation.of("")));
    }
    if (!history
        .detail(DetailKeys.FRAGMENT)
        .isEmpty()) { // What the paste leaves out may show a failure.
      long capture = recording.end() - 1;
      health.removeIf(one -> one.is(Names.HEALTHY) && one.span().contains(capture));
      unreadyTooLong.removeIf(one -> one.is(Names.FALSE) && one.span().contains(capture));
    }
    return history
        .withSignal(Names.HEALTH, new Signal(health).merged())
        .withSignal(Names.DOWN, new Signal(down).merged())
        .withSignal(Names.UNREADY_TOO_LONG, new Signal(unreadyTooLong).merged());
  }

  private Map<String, State> statesAt(long tick) {
    Map<String, State> now = new HashMap<>();
    recorded.forEach(
        (name, signal) -> {
          Segment segment = signal.at(tick);
          if (segment != null && segment.basis() != Basis.HINTED) {
            now.put(name, segment.state());
          }
        });
    return now;
  }

  private Segment causeOf(Assessment found, Span piece) {
    Segment cause = history.signal(found.signal()).at(piece.from());
    return cause != null
        ? cause
        : recorded.values().stream()
            .flatMap(signal -> Stream.ofNullable(signal.at(piece.from())))
            .findFirst()
            .orElseThrow();
  }

  /**
   * A snapshot shows its fields only at the capture, and a condition since its transition. What a
   * condition decides is taken to have held since then. A workload's Progressing has no such date.
   */
  private void addEarlier(Assessment found, Segment cause, long until) {
    boolean dated =
        found.level() == Level.UNHEALTHY
            || found.level() == Level.NOT_READY
            || (found.level() == Level.PROGRESSING && declared.cases().isEmpty());
    long from =
        Math.max(
            valueStart(found.signal(), until),
            health.isEmpty() ? Ticks.BEGINNING : health.get(health.size() - 1).span().to());
    if (dated && from < until) {
      addPiece(found, cause, new Span(from, until), cause.basis().weaker(Basis.INFERRED));
    }
  }

  private void addPiece(Assessment found, Segment cause, Span piece, Basis basis) {
    String shown = found.signal() + "=" + cause.value();
    if (found.level() != Level.NOT_READY) {
      wasHealthy |= found.level() == Level.HEALTHY;
      add(
          segment(piece, found.level().label(), shown, cause, basis),
          found.level() == Level.UNHEALTHY && isDown(piece),
          false);
      return;
    }
    long since = unreadySince(found.signal(), piece.from());
    long bound = Ticks.of(conventions.unreadyForAtMost());
    long deadline = Ticks.lastOf(Ticks.instant(since + bound)) + 1;
    Span early = piece.intersect(Span.before(deadline));
    boolean startKnown =
        history.signal(found.signal()).at(since - 1) != null
            || history.exists().at(early.to() - bound) < 0;
    add(
        segment(early, Names.PROGRESSING, shown, cause, basis),
        isDown(piece),
        startKnown ? Boolean.FALSE : null);
    if (startKnown
        && !recording.captureTimeKnown()
        && !early.isEmpty()
        && early.to() >= recording.end()) {
      // The capture may have been much later than the newest time in the evidence.
      Segment last = unreadyTooLong.remove(unreadyTooLong.size() - 1);
      addIfAny(unreadyTooLong, last.over(early.intersect(Span.before(recording.end() - 1))));
    }
    add(
        segment(
            new Span(Math.max(deadline, piece.from()), piece.to()),
            Names.UNHEALTHY,
            shown + " for over " + Durations.format(conventions.unreadyForAtMost()),
            cause,
            basis),
        isDown(piece),
        true);
  }

  /** A workload that lacks replicas gets more time with each change in its counts. */
  private long unreadySince(String signal, long tick) {
    return Names.isField(signal)
        ? needed.stream()
            .filter(Names::isField)
            .mapToLong(name -> valueStart(name, tick))
            .max()
            .orElse(tick)
        : valueStart(signal, tick);
  }

  /** The tick since which a signal has had the value that it has at this one. */
  private long valueStart(String signal, long tick) {
    return Objects.requireNonNullElse(
        valueStarts.computeIfAbsent(signal, this::findValueStarts).floor(tick), tick);
  }

  private NavigableSet<Long> findValueStarts(String signal) {
    NavigableSet<Long> starts = new TreeSet<>();
    Segment before = null;
    for (Segment next : recorded.getOrDefault(signal, Signal.UNKNOWN).segments()) {
      if (before == null || before.span().to() != next.span().from() || !before.is(next.value())) {
        starts.add(next.span().from());
      }
      before = next;
    }
    return starts;
  }

  private boolean isDown(Span piece) {
    Map<String, State> now = statesAt(piece.from());
    Predicate<String> isFalse =
        type -> now.containsKey(type) && now.get(type).value().equals(Names.FALSE);
    boolean leaving =
        now.containsKey(Names.TERMINATING) && now.get(Names.TERMINATING).value().equals(Names.TRUE);
    return wasHealthy
        && !leaving
        && (isFalse.test(Names.READY)
            || isFalse.test(Names.AVAILABLE)
            || (now.containsKey(Names.NOT_READY)
                && now.get(Names.NOT_READY).value().equals(Names.TRUE)));
  }

  private static Segment segment(
      Span span, String value, String shown, Segment cause, Basis basis) {
    String message = cause.state().messageOrEmpty();
    return new Segment(
        span,
        new State(
            value,
            cause.state().reasonOrEmpty(),
            shown + (message.isEmpty() ? "" : ": " + message)),
        basis,
        cause.source());
  }

  /** {@code tooLong} is null if it is unknown. */
  private void add(Segment segment, boolean isDown, @Nullable Boolean tooLong) {
    addIfAny(health, segment);
    addIfAny(down, withValue(segment, isDown));
    if (tooLong != null) {
      addIfAny(unreadyTooLong, withValue(segment, tooLong));
    }
  }

  private static Segment withValue(Segment segment, boolean value) {
    return new Segment(
        segment.span(),
        new State(
            value ? Names.TRUE : Names.FALSE, segment.state().reason(), segment.state().message()),
        segment.basis(),
        segment.source());
  }

  private static void addIfAny(List<Segment> segments, Segment segment) {
    if (!segment.span().isEmpty()) {
      segments.add(segment);
    }
  }
}
