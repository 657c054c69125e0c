package io.holdfast.health;

import io.holdfast.knowledge.HealthKnowledge;
import io.holdfast.knowledge.HealthKnowledge.Meaning;
import io.holdfast.rules.KindDeclaration.Level;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Judges one instant of an object of any kind by the conventions of {@code health.yaml}. */
final class Conventions {
  /** The built-in fields that are read here, besides the states. */
  private static final String READY_FIELD = "ready";

  private static final String PAUSED_FIELD = "paused";
  private static final String REPLICAS_FIELD = "replicas";

  private final HealthKnowledge knowledge;
  private final HealthKnowledge.Words words;
  private final Map<String, Meaning> meanings = new HashMap<>();

  Conventions(HealthKnowledge knowledge) {
    this.knowledge = knowledge;
    this.words = knowledge.words();
  }

  Duration unreadyForAtMost() {
    return knowledge.unreadyForAtMost();
  }

  /** Whether health cannot be told while this signal is unknown. */
  boolean dependsOn(String signal) {
    return isState(signal)
        || meaning(signal) != Meaning.NONE
        || List.of(READY_FIELD, PAUSED_FIELD, Names.STALE, Names.FAULT, Names.TERMINATING)
            .contains(signal);
  }

  /** Empty if the object does not say. {@code now} has the state of each signal that is known. */
  Optional<Assessment> assess(Map<String, State> now) {
    boolean summedUp =
        first(now, (signal, state) -> meaning(signal) == Meaning.SUMMARY && is(state, Names.TRUE))
            .isPresent();
    Optional<String> stale = isTrue(now, Names.STALE);
    Optional<String> failure = first(now, (signal, state) -> isFailure(signal, state, summedUp));
    if (failure.isPresent()) {
      return as(stale.isPresent() ? Level.NOT_READY : Level.UNHEALTHY, failure);
    }

    Optional<String> unready = first(now, (signal, state) -> isUnready(signal, state, summedUp));
    Optional<String> stopped =
        first(
            now,
            (signal, state) ->
                isState(signal)
                    ? has(words.stopped(), state.value())
                    : (isUnready(signal, state, summedUp) && has(words.stopped(), state.reason()))
                        || (is(state, Names.TRUE) && has(words.asleep(), signal)));
    boolean scaledToZero = now.containsKey(REPLICAS_FIELD) && is(now.get(REPLICAS_FIELD), "0");
    if (stopped.isPresent() || (unready.isPresent() && scaledToZero)) {
      return as(Level.SUSPENDED, stopped.or(() -> unready));
    }

    Optional<String> paused =
        first(
            now,
            (signal, state) ->
                (meaning(signal) == Meaning.PAUSED || signal.equals(PAUSED_FIELD))
                    && is(state, Names.TRUE));
    Optional<String> progress =
        first(now, (signal, state) -> showsProgress(signal, state, summedUp))
            .or(() -> stale)
            .or(() -> isTrue(now, Names.TERMINATING));
    if (unready.isPresent()) {
      return as(
          progress.isPresent() || paused.isPresent() ? Level.NOT_READY : Level.UNHEALTHY, unready);
    }
    return as(Level.SUSPENDED, paused)
        .or(() -> as(Level.PROGRESSING, progress))
        .or(
            () ->
                first(now, this::leavesDoubt).isPresent()
                    ? Optional.empty()
                    : as(Level.HEALTHY, first(now, this::showsHealth)));
  }

  private boolean isFailure(String signal, State state, boolean summedUp) {
    if (signal.equals(Names.FAULT) || isState(signal)) {
      return !is(state, Names.ABSENT)
          && (signal.equals(Names.FAULT) || knowledge.isFailedState(state.value()));
    }
    Meaning meaning = meaning(signal);
    if (is(state, Names.TRUE)) {
      // Some kinds say NotReady=True while they are being created, or Complete=True when they fail.
      return meaning == Meaning.BAD
          ? !hasProgressReason(state)
          : meaning.shouldBeTrue()
              && state.reasonOrEmpty().endsWith("Failed")
              && has(words.failure(), state.reason());
    }
    boolean counts =
        meaning == Meaning.SUMMARY
            || meaning == Meaning.REQUIRED
            || signal.equals(Names.PROGRESSING)
            || (!summedUp && (meaning == Meaning.GOOD || meaning == Meaning.ACTIVE));
    return counts && !is(state, Names.ABSENT) && has(words.failure(), state.reason());
  }

  private boolean isUnready(String signal, State state, boolean summedUp) {
    Meaning meaning = meaning(signal);
    if (meaning == Meaning.BAD) {
      return is(state, Names.TRUE);
    }
    return is(state, Names.FALSE)
        && (meaning == Meaning.SUMMARY
            || meaning == Meaning.REQUIRED
            || (!summedUp && (meaning == Meaning.GOOD || signal.equals(READY_FIELD))));
  }

  private boolean showsProgress(String signal, State state, boolean summedUp) {
    if (isState(signal)) {
      return has(words.progress(), state.value());
    }
    Meaning meaning = meaning(signal);
    if (meaning == Meaning.PROGRESS) {
      return is(state, Names.TRUE) && !has(words.done(), state.reason());
    }
    return (isUnready(signal, state, summedUp)
            || (meaning.shouldBeTrue() && is(state, Names.UNKNOWN)))
        && hasProgressReason(state);
  }

  private boolean hasProgressReason(State state) {
    return has(words.progress(), state.reason()) && !has(words.failure(), state.reason());
  }

  /** Something that is no failure by the conventions, and does not fit a healthy object either. */
  private boolean leavesDoubt(String signal, State state) {
    Meaning meaning = meaning(signal);
    if (is(state, Names.UNKNOWN)) {
      return meaning == Meaning.SUMMARY
          || meaning == Meaning.REQUIRED
          || meaning == Meaning.BAD
          || isState(signal);
    }
    return meaning != Meaning.BAD && is(state, Names.FALSE) && has(words.failure(), state.reason());
  }

  private boolean showsHealth(String signal, State state) {
    Meaning meaning = meaning(signal);
    return isState(signal)
        ? has(words.goodState(), state.value())
        : is(state, Names.TRUE)
            && (meaning.shouldBeTrue() || meaning == Meaning.ACTIVE || signal.equals(READY_FIELD));
  }

  /** A summary such as Ready comes before the other conditions, and those before the fields. */
  private Optional<String> first(Map<String, State> now, BiPredicate<String, State> test) {
    return now.entrySet().stream()
        .filter(one -> test.test(one.getKey(), one.getValue()))
        .map(Map.Entry::getKey)
        .min(
            Comparator.comparing((String signal) -> meaning(signal) != Meaning.SUMMARY)
                .thenComparing(Comparator.naturalOrder()));
  }

  private static Optional<String> isTrue(Map<String, State> now, String signal) {
    return Optional.ofNullable(now.get(signal))
        .filter(state -> is(state, Names.TRUE))
        .map(any -> signal);
  }

  private static Optional<Assessment> as(Level level, Optional<String> signal) {
    return signal.map(name -> new Assessment(level, name));
  }

  private Meaning meaning(String signal) {
    return meanings.computeIfAbsent(
        signal, type -> Names.isField(type) ? Meaning.NONE : knowledge.meaningOf(type));
  }

  private boolean isState(String signal) {
    return knowledge.stateSignals().contains(signal);
  }

  private static boolean is(State state, String value) {
    return state.value().equals(value);
  }

  private static boolean has(Pattern word, @Nullable String text) {
    return text != null && !text.isEmpty() && word.matcher(text).find();
  }
}
