package io.holdfast.report.model;

import io.holdfast.knowledge.HealthKnowledge;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Trouble;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Chooses the signals of one subject that a chart shows, and the style of each of their states. */
public final class SignalStyles {
  /** The signals of the kinds that have a reader of their own, from top to bottom. */
  private static final List<String> OF_OWN_KINDS =
      List.of(
          Names.AVAILABLE,
          Names.READY,
          "Installed",
          Names.PHASE,
          Names.DEGRADED,
          Names.FAILING,
          Names.PROGRESSING,
          "Updating",
          Names.UPDATE);

  private static final List<String> OF_EXTRA_KINDS =
      List.of(
          Names.AVAILABLE,
          Names.FIRING,
          Names.ALERT_ACTIVE,
          Names.REPEATS,
          Names.MISSING,
          Names.EXITS);

  private static final List<String> FLAGS = List.of(Names.FAULT, Names.STALE, Names.TERMINATING);

  private final Recording recording;
  private final History history;
  private final boolean ownKind;

  public SignalStyles(Recording recording, Subject subject) {
    this.recording = recording;
    this.history = recording.history(subject);
    this.ownKind = subject.kind().info().ownReader();
  }

  /** The signals that the subject's lane always shows, from top to bottom. */
  public List<String> drawn() {
    return (ownKind
            ? Stream.concat(OF_OWN_KINDS.stream(), pressures())
            : isExtra() ? OF_EXTRA_KINDS.stream() : ofAnyKind())
        .filter(
            name ->
                recording.normal(history.subject(), name) != null
                    || history.signal(name).segments().stream()
                        .anyMatch(one -> !one.is(Names.ABSENT)))
        .toList();
  }

  private boolean isExtra() {
    return history.subject().kind().info().extra();
  }

  /** A node's pressures are drawn only if it had them. */
  private Stream<String> pressures() {
    return history.signals().keySet().stream()
        .filter(
            name ->
                name.endsWith(Names.PRESSURE)
                    && history.signal(name).is(Names.TRUE).max() >= Truth.SURE);
  }

  private StateStyle ofExtraKind(String signal, Segment segment) {
    return switch (signal) {
      case Names.AVAILABLE -> unless(segment.is(Names.TRUE), StateStyle.DOWN);
      case Names.FIRING ->
          unless(
              segment.is(Names.FALSE),
              Trouble.isSerious(history) ? StateStyle.FAULT : StateStyle.BUSY);
      case Names.MISSING -> unless(segment.is(Names.FALSE), StateStyle.FAULT);
      case Names.EXITS ->
          unless(
              segment.is("0"),
              NumberUtils.toInt(segment.value()) < Trouble.CRASHING_FROM
                  ? StateStyle.BUSY
                  : StateStyle.FAULT);
      case Names.ALERT_ACTIVE, Names.REPEATS ->
          unless(segment.is(Names.FALSE) || segment.is("0"), StateStyle.BUSY);
      default -> StateStyle.QUIET;
    };
  }

  private Stream<String> ofAnyKind() {
    HealthKnowledge knowledge = HealthKnowledge.builtIn();
    Stream<String> conditions =
        history.signals().keySet().stream()
            .filter(history.subject()::hasAsCondition)
            .filter(type -> knowledge.meaningOf(type) != HealthKnowledge.Meaning.NONE)
            .sorted(
                Comparator.comparing(
                    type -> knowledge.meaningOf(type) != HealthKnowledge.Meaning.SUMMARY));
    return Stream.of(
            Stream.of(Names.HEALTH),
            knowledge.stateSignals().stream(),
            conditions,
            FLAGS.stream()
                .filter(
                    flag ->
                        history.signal(flag).segments().stream()
                            .anyMatch(one -> !one.is(Names.FALSE) && !one.is(Names.ABSENT))))
        .flatMap(names -> names);
  }

  public StateStyle of(String signal, Segment segment) {
    String normal = recording.normal(history.subject(), signal);
    if (segment.is(Names.ABSENT)) {
      return StateStyle.ABSENT;
    }
    if (segment.is(Names.NONE) || segment.value().equals(normal) || signal.equals(Names.VERSION)) {
      return StateStyle.QUIET;
    }
    if (signal.equals(Names.HEALTH)) {
      return ofHealth(segment.value());
    }
    if (isExtra()) {
      return ofExtraKind(signal, segment);
    }
    if (ownKind && signal.endsWith(Names.PRESSURE)) {
      return unless(segment.is(Names.FALSE), StateStyle.FAULT);
    }
    if (ownKind) {
      return ofOwnKind(signal, segment.state(), normal);
    }
    // Health knows the exceptions, such as a completed pod, which is not Ready.
    List<Segment> health = history.signal(Names.HEALTH).within(segment.span());
    return !health.isEmpty() && health.stream().allMatch(one -> one.is(Names.HEALTHY))
        ? StateStyle.QUIET
        : byConvention(signal, segment.state());
  }

  private static StateStyle ofHealth(String value) {
    return switch (value) {
      case Names.HEALTHY -> StateStyle.QUIET;
      case Names.UNHEALTHY -> StateStyle.DOWN;
      case Names.SUSPENDED -> StateStyle.PAUSED;
      default -> StateStyle.BUSY;
    };
  }

  private static StateStyle ofOwnKind(String signal, State state, @Nullable String normal) {
    String value = state.value();
    return switch (signal) {
      case Names.AVAILABLE, Names.READY, "Installed" ->
          unless(value.equals(Names.TRUE), StateStyle.DOWN);
      case Names.PHASE ->
          unless(
              value.equals(Names.SUCCEEDED),
              value.equals(Names.FAILED) ? StateStyle.DOWN : StateStyle.BUSY);
      case Names.DEGRADED, Names.FAILING -> unless(value.equals(Names.FALSE), StateStyle.FAULT);
      // OLM v1 reports Progressing=True with this reason when it is idle.
      case Names.PROGRESSING ->
          unless(
              value.equals(Names.FALSE) || Names.SUCCEEDED.equals(state.reason()), StateStyle.BUSY);
      default -> unless(value.equals(Names.FALSE) && normal == null, StateStyle.BUSY);
    };
  }

  private StateStyle byConvention(String signal, State state) {
    HealthKnowledge knowledge = HealthKnowledge.builtIn();
    HealthKnowledge.Words words = knowledge.words();
    String value = state.value();
    if (FLAGS.contains(signal)) {
      return unless(
          value.equals(Names.FALSE),
          signal.equals(Names.FAULT) ? StateStyle.FAULT : StateStyle.BUSY);
    }
    if (knowledge.stateSignals().contains(signal)) {
      return ofPhase(value, knowledge);
    }
    if (!history.subject().hasAsCondition(signal)) {
      return StateStyle.QUIET;
    }
    boolean isTrue = value.equals(Names.TRUE);
    return switch (knowledge.meaningOf(signal)) {
      case BAD -> unless(value.equals(Names.FALSE), StateStyle.FAULT);
      case SUMMARY -> unless(isTrue, StateStyle.DOWN);
      case REQUIRED, GOOD -> unless(isTrue, StateStyle.FAULT);
      case PAUSED -> unless(!isTrue, StateStyle.PAUSED);
      case PROGRESS ->
          isTrue
              ? unless(words.done().matcher(state.reasonOrEmpty()).find(), StateStyle.BUSY)
              : unless(!words.failure().matcher(state.reasonOrEmpty()).find(), StateStyle.FAULT);
      case ACTIVE, NONE -> StateStyle.QUIET;
    };
  }

  private static StateStyle ofPhase(String value, HealthKnowledge knowledge) {
    if (knowledge.isFailedState(value)) {
      return StateStyle.DOWN;
    }
    if (value.equals(Names.UNKNOWN)) {
      return StateStyle.FAULT;
    }
    if (knowledge.words().stopped().matcher(value).find()) {
      return StateStyle.PAUSED;
    }
    return unless(!knowledge.words().progress().matcher(value).find(), StateStyle.BUSY);
  }

  private static StateStyle unless(boolean quiet, StateStyle style) {
    return quiet ? StateStyle.QUIET : style;
  }
}
