package io.holdfast.judge;

import io.holdfast.rules.Evaluator.SignalState;
import io.holdfast.rules.Expr;
import io.holdfast.rules.RuleText;
import io.holdfast.rules.Tally;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * The subjects that give a count its value in the episodes of a violation, and the words for them.
 */
record CountedSubjects(
    Tally tally, Tally.Cause cause, List<Span> episodes, List<Tally.Member> members) {
  private static final int LISTED = 100;
  private static final int NAMED = 6;

  static CountedSubjects of(Tally tally, List<Span> episodes) {
    Tally.Cause cause = tally.causeAt(episodes.get(0).from());
    return new CountedSubjects(
        tally,
        cause,
        episodes,
        episodes.stream()
            .flatMap(episode -> tally.behind(cause, episode, Truth.HINT, LISTED).stream())
            .distinct()
            .limit(LISTED)
            .sorted(Comparator.comparing(Tally.Member::subject))
            .toList());
  }

  /** What a member is or is not in, such as {@code Ready=True}. */
  String state() {
    return tally.count().counted() instanceof Expr.Not not && cause.sign() < 0
        ? RuleText.of(not.inner())
        : RuleText.inWords(tally.count().counted());
  }

  /** Such as "on 4 operators at once (dns, etcd, ingress, network)". */
  String where() {
    String names =
        members.stream()
                .limit(NAMED)
                .map(member -> name(member.subject()))
                .collect(Collectors.joining(", "))
            + (members.size() > NAMED ? ", ..." : "");
    if (cause.sign() > 0) {
      int most =
          episodes.stream()
              .mapToInt(episode -> tally.highest(episode, Truth.HINT))
              .max()
              .orElseThrow();
      boolean steady =
          episodes.stream().allMatch(episode -> tally.lowest(episode, Truth.HINT) == most);
      return (steady || most == 1 ? "on " : "on up to ")
          + number(most)
          + (most > 1 ? " at once (" : members.size() > 1 ? " at a time (" : " (")
          + names
          + ")";
    }
    if (tally.count().counted() instanceof Expr.Not) {
      return "on " + number(members.size()) + (members.isEmpty() ? "" : " (" + names + ")");
    }
    int fewest =
        episodes.stream()
            .mapToInt(episode -> tally.lowest(episode, Truth.UNKNOWN))
            .min()
            .orElseThrow();
    return "on "
        + (fewest == 0 ? "" : "only ")
        + number(fewest)
        + (members.isEmpty() ? "" : " (not on " + names + ")");
  }

  /**
   * Such as ", over the 3 allowed"; empty unless the count is compared with a bound on one side.
   */
  String bound() {
    if (tally.count().function() != Expr.Count.Function.COUNT
        || tally.count().operator().equates()
        || (cause.sign() < 0 && tally.count().counted() instanceof Expr.Not)) {
      return "";
    }
    return cause.sign() > 0
        ? ", over the " + (cause.needed() - 1) + " allowed"
        : ", under the " + (tally.members().size() - cause.needed() + 1) + " required";
  }

  /** The recorded state of each of the first members, with its reason and its place. */
  List<Coincidence> states() {
    List<Coincidence> lines = new ArrayList<>();
    for (Tally.Member member : members.subList(0, Math.min(NAMED, members.size()))) {
      Truth side = cause.sign() > 0 ? member.counts() : member.counts().not();
      episodes.stream()
          .flatMap(episode -> side.spans(Truth.HINT, episode).stream())
          .limit(1)
          .flatMap(
              part ->
                  member.evaluator().decidingStates(tally.count().counted(), part.from()).stream())
          .filter(one -> one.tally() == null)
          .findFirst()
          .ifPresent(one -> lines.add(line(one)));
    }
    return lines;
  }

  private static Coincidence line(SignalState one) {
    String reason = one.state().reasonOrEmpty();
    return new Coincidence(
        name(one.subject())
            + " had "
            + one.signal()
            + "="
            + one.state().value()
            + (reason.isEmpty() ? "" : " (" + reason + ")"),
        one.segment().source());
  }

  private static String name(Subject subject) {
    return (subject.namespace().isEmpty() ? "" : subject.namespace() + "/") + subject.name();
  }

  private String number(int count) {
    List<KindPattern> kinds = tally.selector().patterns();
    Kind kind = kinds.get(0).kind();
    String noun =
        kinds.size() > 1 || kinds.get(0).isWildcard() || kind.apiName().matches(".*[syx]")
            ? "object"
            : kind.equals(Kind.CLUSTER_OPERATOR)
                ? "operator"
                : Objects.toString(kind.info().label(), kind.apiName());
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
