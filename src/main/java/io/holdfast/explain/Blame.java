package io.holdfast.explain;

import io.holdfast.diagnosis.Diagnosis;
import io.holdfast.diagnosis.Fault;
import io.holdfast.diagnosis.KnownCauses;
import io.holdfast.explain.Explanation.Cause;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.judge.Result;
import io.holdfast.judge.Selection;
import io.holdfast.judge.Verdict;
import io.holdfast.judge.Violation;
import io.holdfast.recording.Recording;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The causes that bear on a check's results, in the order in which its report tells them.
 *
 * @param causes the first is the answer. It is a fault that is over, if only such faults broke a
 *     rule
 */
public record Blame(Explanation explanation, List<Cause> causes) {
  /** Explains the selected time, and keeps the causes that are faults and concern the selection. */
  public static Blame of(
      Recording recording, List<Result> results, Selection selection, KnownCauses knownCauses) {
    Explanation explanation = Explainer.explain(recording, selection.time(recording), knownCauses);
    Set<Subject> failing = stillBreaking(results, Verdict.FAIL, explanation.at());
    Set<Subject> warned = stillBreaking(results, Verdict.WARN, explanation.at());
    Set<Subject> excused = stillBreaking(results, Verdict.EXCEPTED, explanation.at());
    List<Cause> causes = new ArrayList<>(explanation.causes());
    causes.removeIf(
        cause ->
            !involves(cause, failing)
                && !involves(cause, warned)
                && (selection.narrows()
                    || cause.diagnosis().fix().isEmpty()
                    || involves(cause, excused)));
    causes.sort(Comparator.comparing((Cause cause) -> !involves(cause, failing)));
    if (causes.isEmpty() || !involves(causes.get(0), failing)) {
      worstFailure(results, knownCauses).ifPresent(cause -> causes.add(0, cause));
    }
    return new Blame(explanation, List.copyOf(causes));
  }

  /** The subjects with a violation of this verdict that has not ended. */
  private static Set<Subject> stillBreaking(List<Result> results, Verdict verdict, long at) {
    return results.stream()
        .filter(
            result ->
                result.verdict() == verdict
                    && result.violations().stream().anyMatch(violation -> isOpen(violation, at)))
        .flatMap(result -> Stream.ofNullable(result.subject()))
        .collect(Collectors.toSet());
  }

  private static boolean isOpen(Violation violation, long at) {
    return violation.openEnd() || violation.span().to() >= at;
  }

  private static boolean involves(Cause cause, Set<Subject> subjects) {
    return (cause.blocking() && subjects.contains(Subject.CLUSTER_VERSION))
        || cause.chain().stream().map(Symptom::subject).anyMatch(subjects::contains);
  }

  /**
   * The failure that origin reports, or else the longest, if it is over and a known cause is for
   * its rule.
   */
  private static Optional<Cause> worstFailure(List<Result> results, KnownCauses knownCauses) {
    return results.stream()
        .filter(result -> result.verdict() == Verdict.FAIL && result.subject() != null)
        .flatMap(
            result ->
                result.violations().stream()
                    .filter(violation -> !violation.isExcepted() && !violation.weak())
                    .map(violation -> Map.entry(result, violation)))
        .max(
            Map.Entry.comparingByValue(
                Comparator.comparing(Violation::reported)
                    .thenComparing(violation -> violation.span().length())))
        .filter(failure -> !failure.getValue().openEnd())
        .map(failure -> pastFault(failure.getKey(), failure.getValue(), knownCauses))
        .filter(cause -> !cause.diagnosis().equals(Diagnosis.NONE));
  }

  private static Cause pastFault(Result result, Violation violation, KnownCauses knownCauses) {
    Subject subject = Objects.requireNonNull(result.subject());
    Symptom root =
        new Symptom(
            subject,
            violation.what(),
            null,
            Objects.toString(violation.reason(), ""),
            Objects.toString(violation.message(), ""),
            violation.source());
    Diagnosis diagnosis =
        knownCauses.diagnose(
            new Fault(
                subject,
                root.state(),
                root.reason(),
                root.message(),
                violation.span().length(),
                result.rule().id()));
    String length =
        violation
                .length()
                .filter(known -> !known.isZero())
                .map(known -> " for " + Durations.format(known))
                .orElse("")
            + (result.violations().size() > 1
                ? ", in the longest of " + result.violations().size() + " episodes"
                : "");
    return Cause.of(
        Cause.summary(
            subject.qualifiedName(), "was " + violation.what() + length, root.reason(), diagnosis),
        false,
        root,
        diagnosis);
  }

  /** Whether a cause is a fault that is over. */
  public boolean isPast(Cause cause) {
    return cause.equals(causes.get(0)) && !explanation.causes().contains(cause);
  }

  /**
   * The subjects of each cause: first those nearest to its root, and last those that only wait on
   * it.
   */
  public List<Subject> subjectsOf(Cause cause) {
    Stream<Subject> chain =
        Stream.of(
                List.of(cause.root()),
                cause.nodes(),
                cause.pools(),
                cause.operators(),
                cause.objects(),
                cause.probable())
            .flatMap(List::stream)
            .map(Symptom::subject);
    return Stream.concat(
            chain, cause.blocking() ? Stream.of(Subject.CLUSTER_VERSION) : Stream.empty())
        .distinct()
        .toList();
  }

  /** Whether a violation still lasts at the moment that the causes describe. */
  public boolean isCurrent(Violation violation) {
    return isOpen(violation, explanation.at());
  }
}
