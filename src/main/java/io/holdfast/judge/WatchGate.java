package io.holdfast.judge;

import io.holdfast.evidence.Observation.WatchGap;
import io.holdfast.evidence.Observation.WatchStop;
import io.holdfast.recording.Recording;
import io.holdfast.rules.Evaluation;
import io.holdfast.rules.Evaluator;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Keeps a recording of {@code holdfast watch} from passing if its command failed, or if it has a
 * gap that matters.
 */
public record WatchGate(Recording recording, RuleSet rules, Selection selection) {
  /** Returns the outcome of the check, given the one that the results alone have. */
  public Outcome decide(Outcome ofResults) {
    for (WatchStop stop : recording.watch().stops()) {
      if (stop.failed()) {
        return new Outcome(Outcome.Answer.FAIL, stop.reason());
      }
    }
    if (ofResults.answer() == Outcome.Answer.FAIL || ofResults.answer() == Outcome.Answer.ERROR) {
      return ofResults;
    }
    if (!recording.watch().stops().isEmpty()) {
      return new Outcome(Outcome.Answer.UNKNOWN, recording.watch().stops().get(0).reason());
    }

    List<WatchGap> gaps = recording.watch().gaps().stream().filter(this::matters).toList();
    if (gaps.isEmpty()) {
      return ofResults;
    }
    WatchGap first = gaps.get(0);
    String more = gaps.size() == 1 ? "" : " (and " + (gaps.size() - 1) + " more below)";
    return new Outcome(
        Outcome.Answer.UNKNOWN,
        "the record of "
            + first.resource()
            + (first.open() ? " is incomplete: " : " has a gap: ")
            + first.cause()
            + more);
  }

  /** A gap that was never closed hides even which objects there are, so it matters to any rule. */
  private boolean matters(WatchGap gap) {
    Span time = selection.time(recording);
    Span span = Span.closed(gap.from(), gap.to()).intersect(time);
    Optional<Kind> kind = Kind.parse(gap.kind());
    if (span.isEmpty() || gap.open() || kind.isEmpty()) {
      return !span.isEmpty();
    }
    Evaluation evaluation = new Evaluation(recording, time);
    return rules.rules().stream()
        .filter(selection::keeps)
        .flatMap(rule -> rule.cases().stream())
        .anyMatch(
            one ->
                needs(one, kind.get())
                    && mayApply(one, evaluation.withoutSubject(one.selector()), span));
  }

  private boolean needs(Rule.Case ruleCase, Kind kind) {
    NeededKinds needed = NeededKinds.of(ruleCase);
    Predicate<Subject> judged =
        subject -> selection.keeps(subject) && ruleCase.selector().matches(subject);
    Set<Subject> subjects = recording.subjects().keySet();
    if (needed.consults(kind) && subjects.stream().anyMatch(judged)) {
      return true;
    }
    // An object may have come and gone in the gap, so the kind need not have a known subject.
    return needed.judged().stream().anyMatch(pattern -> pattern.matches(kind))
        && (selection.subjects().isEmpty()
            || subjects.stream()
                .filter(judged)
                .anyMatch(subject -> subject.kind().apiName().equals(kind.apiName())));
  }

  /** Without a subject, what the scope says of its own signals is unknown, and so possible. */
  private static boolean mayApply(Rule.Case ruleCase, Evaluator general, Span span) {
    Truth scope =
        ruleCase.scope() == null ? Truth.constant(Truth.TRUE) : general.truth(ruleCase.scope());
    if (ruleCase.skipWhen() != null) {
      scope = scope.and(general.truth(ruleCase.skipWhen()).atLeast(Truth.SURE).not());
    }
    return scope.max(span) >= Truth.POSSIBLE;
  }
}
