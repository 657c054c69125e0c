package io.holdfast.judge;

import io.holdfast.evidence.DetailKeys;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Unused;
import io.holdfast.judge.Outcome.Answer;
import io.holdfast.recording.Recording;
import io.holdfast.rules.Glob;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What it takes for a check to succeed.
 *
 * @param failOn the mildest verdict that fails it: fail, warn or unknown
 * @param required the rules whose whole scope the evidence must cover
 */
public record Gate(Verdict failOn, List<Glob> required) {
  private static final String NO_EVIDENCE = "the inputs hold no evidence";

  public static final Gate DEFAULT = new Gate(Verdict.FAIL, List.of());

  public boolean fails(Verdict verdict) {
    return verdict != Verdict.EXCEPTED && verdict.compareTo(failOn) <= 0;
  }

  /** {@code time} is the selected time. */
  public Outcome decide(Recording recording, List<Result> results, Span time) {
    if (results.stream().anyMatch(result -> fails(result.verdict()))) {
      return new Outcome(Answer.FAIL, "");
    }
    if (recording.isDamaged()) {
      return new Outcome(
          Answer.ERROR, "an input is damaged, and only what could be read was judged");
    }
    boolean warns = results.stream().anyMatch(result -> result.verdict() == Verdict.WARN);
    return unrecordedUpgrade(recording, results, time)
        .or(() -> notUnderstood(recording))
        .or(() -> fragment(recording, results))
        .or(() -> undecidedRequiredCase(results))
        .or(() -> nothingJudged(recording, results))
        .or(() -> required.stream().flatMap(rule -> unmet(rule, results).stream()).findFirst())
        .map(reason -> new Outcome(Answer.UNKNOWN, reason))
        .orElse(new Outcome(warns ? Answer.WARN : Answer.PASS, ""));
  }

  private static Optional<String> unrecordedUpgrade(
      Recording recording, List<Result> results, Span time) {
    boolean judgesOperators =
        results.stream()
            .anyMatch(
                result ->
                    result.subject() != null
                        ? result.subject().isOperator()
                        : result.decidingCase().selector().kinds().contains(Kind.CLUSTER_OPERATOR));
    return judgesOperators
            && recording.unrecordedUpgrades().stream().anyMatch(one -> one.span().overlaps(time))
        ? Optional.of(
            "an upgrade took place, and "
                + (recording.inputs().stream()
                        .anyMatch(input -> input.format() == InputFormat.METRICS)
                    ? "Prometheus's samples show the operators' Available for at most half of it"
                    : "nothing records the operators during it"))
        : Optional.empty();
  }

  private static Optional<String> notUnderstood(Recording recording) {
    List<Unused> parts = recording.accounting().notUnderstood();
    if (parts.isEmpty()) {
      return Optional.empty();
    }
    Unused first = parts.get(0);
    boolean noSubjects = recording.subjects().isEmpty();
    String reason =
        switch (first.reason()) {
          case CUT_LOG -> "a log is cut, and what is left of it shows no failure";
          case LOST_ROW -> "a row that was not understood may show a failure";
          case CONTRADICTED -> "two inputs disagree";
          case EMPTY, REDACTED ->
              noSubjects ? NO_EVIDENCE : first.source() + " should hold evidence, and holds none";
          case CLIENT_ERROR -> first.source() + " holds an error of oc where evidence should be";
          default -> first.source() + " was not understood, and may show a failure";
        };
    int more = noSubjects ? 0 : parts.size() - 1;
    return Optional.of(more == 0 ? reason : reason + " (and " + more + " more below)");
  }

  private static Optional<String> fragment(Recording recording, List<Result> results) {
    return recording.subjects().values().stream()
        .filter(one -> !one.detail(DetailKeys.FRAGMENT).isEmpty())
        .findFirst()
        .map(
            one ->
                one.subject()
                    + ": "
                    + one.detail(DetailKeys.FRAGMENT)
                    + (one.subject().is(Kind.NODE)
                            && results.stream()
                                .noneMatch(
                                    result ->
                                        one.subject().equals(result.subject())
                                            && !result.decidingCase().selector().ifPresent())
                        ? "; to fail a check on that, give --rules kubernetes"
                        : "; give the whole object, with -o yaml"));
  }

  private static Optional<String> undecidedRequiredCase(List<Result> results) {
    return results.stream()
        .filter(result -> result.verdict() == Verdict.UNKNOWN && result.decidingCase().required())
        .findFirst()
        .map(
            result ->
                result.rule().id()
                    + " could not be decided"
                    + (result.subject() == null ? "" : " for " + result.subject()));
  }

  /** A rule with {@code ifPresent} earns no pass for a subject that a rule without it is for. */
  private static List<Result> earningPass(List<Result> results) {
    Set<@Nullable Subject> withMainRule = new HashSet<>();
    results.stream()
        .filter(result -> !result.decidingCase().selector().ifPresent())
        .forEach(result -> withMainRule.add(result.subject()));
    return results.stream()
        .filter(
            result ->
                !result.decidingCase().selector().ifPresent()
                    || !withMainRule.contains(result.subject()))
        .toList();
  }

  private static Optional<String> nothingJudged(Recording recording, List<Result> results) {
    List<Result> earning = earningPass(results);
    if (anyDecided(
        earning.stream()
            .filter(result -> !result.decidingCase().selector().isForOtherKinds())
            .toList())) {
      return Optional.empty();
    }
    if (anyDecided(earning)) {
      return Optional.of(
          "no rule on OpenShift's or OLM's own objects could be decided; to judge the other objects"
              + " alone, give --rules kubernetes");
    }
    if (recording.subjects().isEmpty()) {
      return Optional.of(NO_EVIDENCE);
    }
    return Optional.of(
        results.isEmpty() ? "no rule and subject match the selection" : "no rule could be decided");
  }

  /** A required rule must judge some subject, and have evidence for all its scope on each. */
  private static Optional<String> unmet(Glob rule, List<Result> all) {
    List<Result> results = all.stream().filter(result -> rule.matches(result.rule().id())).toList();
    String reason = "the required rule " + rule.text() + " could not be decided";
    for (Result result : results) {
      if (result.uncertainty().partlyUnseen()) {
        return Optional.of(
            reason + ": the evidence on " + result.subject() + " covers only a part of its scope");
      }
    }
    return anyDecided(results) ? Optional.empty() : Optional.of(reason);
  }

  private static boolean anyDecided(List<Result> results) {
    return results.stream().anyMatch(result -> result.verdict().opensGate());
  }
}
