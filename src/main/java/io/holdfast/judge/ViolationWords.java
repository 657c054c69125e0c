package io.holdfast.judge;

import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Evaluator.SignalState;
import io.holdfast.rules.Expr;
import io.holdfast.rules.RawViolation;
import io.holdfast.rules.Tally;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says what a violation was.
 *
 * @param states those that contribute to it at its start
 * @param counts the counts among those states
 */
record ViolationWords(
    CaseContext context,
    RawViolation raw,
    List<SignalState> states,
    Map<Tally, CountedSubjects> counts) {
  static ViolationWords of(CaseContext context, RawViolation raw) {
    List<SignalState> states =
        context.evaluator().contributingStates(context.form().expr(), raw.span().from());
    Map<Tally, CountedSubjects> counts = new LinkedHashMap<>();
    states.stream()
        .flatMap(one -> Stream.ofNullable(one.tally()))
        .forEach(tally -> counts.put(tally, CountedSubjects.of(tally, raw.episodes())));
    return new ViolationWords(context, raw, states, counts);
  }

  /** {@code open} is whether it may have been longer than it is known to be. */
  String what(boolean open) {
    if (isOneCount()) {
      CountedSubjects count = counts.values().iterator().next();
      return "%s for %s%s %s%s"
          .formatted(
              count.state(),
              open ? "at least " : "",
              Durations.format(raw.span().length()),
              count.where(),
              count.bound());
    }
    String given = raw.what() != null ? raw.what() : context.ruleCase().violationText();
    String state = states.stream().map(this::text).distinct().collect(Collectors.joining(" and "));
    String text =
        given != null
            ? given
            : state.isEmpty() ? "violated" : context.form().describe(state, raw.episodes().size());
    return raw.overrun() == null ? text : (text + " " + raw.overrun().words()).strip();
  }

  /** The length that {@link #what} says, if it says one. */
  @Nullable Duration measured() {
    return raw.overrun() != null
        ? raw.overrun().length()
        : isOneCount() ? raw.span().length() : null;
  }

  List<Subject> countedSubjects() {
    return counts.values().stream()
        .flatMap(count -> count.members().stream())
        .map(Tally.Member::subject)
        .distinct()
        .toList();
  }

  List<Coincidence> countedStates() {
    return counts.values().stream().flatMap(count -> count.states().stream()).toList();
  }

  /** Whether it is one episode, with a length, of an expression that is nothing but a count. */
  private boolean isOneCount() {
    return !counts.isEmpty()
        && context.form().violationIsEpisode()
        && raw.overrun() == null
        && raw.episodes().size() == 1
        && !raw.span().length().isZero()
        && context.ruleCase().violationText() == null
        && context
            .form()
            .expr()
            .ownParts()
            .allMatch(part -> part instanceof Expr.Count || part instanceof Expr.Not);
  }

  private String text(SignalState one) {
    CountedSubjects count = counts.get(one.tally());
    if (count != null) {
      return count.state() + " " + count.where();
    }
    String owner = one.subject().equals(context.subject()) ? "" : one.subject().name() + " ";
    return owner + one.signal() + "=" + one.state().value();
  }
}
